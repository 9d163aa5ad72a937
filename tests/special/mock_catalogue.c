/* A program that links this has the mock functions in place of the catalogue's. */
#include "api/backend.h"
#include "special/function_kernel.h"
#include "special/mock_functions.h"

EACH_MOCK_FUNCTION(DEFINE_FUNCTION)

__attribute__((constructor)) static void replace_the_catalogue(void)
{
    static const rngd_function *const functions[] = {EACH_MOCK_FUNCTION(FUNCTION_ADDRESS)};
    static struct backend backend;

    backend = *backend_at(0);
    backend.functions = functions;
    backend.function_count = sizeof functions / sizeof(const void *);
    backend_force(&backend);
}
