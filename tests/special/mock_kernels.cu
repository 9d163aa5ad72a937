/* The GPU's kernels, made from the mock functions in place of the catalogue's. */
#include "special/function_list.h"
#include "special/mock_functions.h"

#undef EACH_FUNCTION
#define EACH_FUNCTION EACH_MOCK_FUNCTION
#include "cuda/function_kernels.cu"
