/* Checks that this build, on this machine, gives the published bits. */
#include <inttypes.h>

#include "base/error.h"
#include "catalogue/backend.h"
#include "core/distribution.h"

enum {
    VALUES = 500
};

/* Between them, these reach every kernel. tests/lib checks the same values against references. */
static const struct known_draw {
    const char *distribution;
    rngd_dtype dtype;
    size_t param_count;
    union scalar params[4];
    uint64_t hash;
} known_draws[] = {
    {"words", RNGD_UINT32, 0, {{0}}, 0x95CCBB70030EC511},
    {"uniform", RNGD_FLOAT64, 2, {{-3.7}, {11.1}}, 0x5E950331235E4319},
    {"uniform", RNGD_FLOAT32, 2, {{-3.7}, {11.1}}, 0x9BB0205FD0C83949},
    {"uniform", RNGD_BFLOAT16, 2, {{-3.7}, {11.1}}, 0x74B411FC31A543C4},
    {"normal", RNGD_FLOAT64, 2, {{0.3}, {1.7}}, 0xFBC4EE55EEF91417},
    {"normal", RNGD_FLOAT32, 2, {{0.3}, {1.7}}, 0xABB61BDFEB1074EF},
    {"normal", RNGD_FLOAT16, 2, {{0.3}, {1.7}}, 0xF1469D5B50E2A9EF},
    {"truncated-normal", RNGD_FLOAT64, 4, {{0.3}, {1.7}, {-1}, {9}}, 0x7382216D5B1B811C},
    {"truncated-normal", RNGD_FLOAT64, 4, {{-40}, {1.7}, {0}, {1}}, 0xB12472B4EA6D3C71},
    {"truncated-normal", RNGD_FLOAT64, 4, {{0.3}, {1.7}, {0}, {0.1}}, 0xFEF0004655712658},
    {"binomial", RNGD_INT64, 2, {{.integer = 20}, {0.3}}, 0xD0C70213303678A4},
    {"binomial", RNGD_INT64, 2, {{.integer = 100}, {0.7}}, 0x9FBF94710FE56ED1},
};

/* FNV-1a. */
static uint64_t hash_bytes(const unsigned char *bytes, size_t count)
{
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ bytes[i]) * 0x100000001B3;
    return hash;
}

static rngd_status check_known_draw(const struct known_draw *known, rngd_error **error)
{
    rngd_gen gen = {.engine = rngd_engine_at(0), .state = {.seed = 42, .position = 1}};
    union {
        double reals[VALUES];
        unsigned char bytes[VALUES * sizeof(double)];
    } values;

    rngd_status status = draw_with_scalars(&gen, &values, VALUES, known->distribution, known->dtype,
                                           known->params, known->param_count);
    uint64_t hash =
        status == RNGD_OK ? hash_bytes(values.bytes, VALUES * rngd_dtype_size(known->dtype)) : 0;
    if (hash == known->hash)
        return RNGD_OK;
    return fail(error, RNGD_EBROKEN, NULL,
                "the %s back end gives %s %s values with hash 0x%016" PRIX64 ", not 0x%016" PRIX64
                "; build again without options that change floating-point results",
                rngd_backend(), rngd_dtype_name(known->dtype), known->distribution, hash,
                known->hash);
}

rngd_status rngd_self_test(rngd_error **error)
{
    rngd_status status = backend_check_request(error);

    for (size_t i = 0; status == RNGD_OK && i < sizeof known_draws / sizeof known_draws[0]; i++)
        status = check_known_draw(&known_draws[i], error);
    return status;
}
