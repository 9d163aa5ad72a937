/* The one copy of the large tables, which every back end reads. */
#define SIMD_LARGE_TABLE VECTOR_ALIGNED const
#include "generated/special_tables.h"
#include "generated/special_tables_f32.h"
