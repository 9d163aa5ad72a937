# The table reader, which both programs link.
