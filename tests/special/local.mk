# Tests of the special functions.
