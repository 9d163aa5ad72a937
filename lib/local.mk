# Generators, engines and samplers.
kernel_sources += lib/tables.c
