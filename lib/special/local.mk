# Special functions.
kernel_sources += lib/special/table.c
