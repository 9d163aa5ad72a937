/*
 * Checks that this build, on this machine, gives the published bits. tests/lib/self_test.c breaks
 * each engine, method and function in turn, and fails unless that is noticed here.
 */
#include <inttypes.h>
#include <stdio.h>

#include "api/backend.h"
#include "api/sampler_setup.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "special/function.h"

enum {
    VALUES = 500,
    POINTS = 64
};

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
static const struct known_words {
    uint64_t hash;
    const char *state;
} known_words[] = {
    {0x95CCBB70030EC511, "seed=42&position=1"},
    {0xBEEA2438E42AD00D, "engine=mrg32k3a&seed=42&subsequence=3&position=1"},
    {0x025D85F4A447385A, "engine=xorwow&seed=42&subsequence=3&position=1"},
    {0x95402444A5224E41, "engine=mtgp32&seed=42&subsequence=3&position=1"},
    {0x7419CD2D5AB2054D, "engine=sobol32&dimensions=20&position=1"},
    {0x3A500C6FF4D03098, "engine=scrambled-sobol32&seed=42&dimensions=20&position=1"},
    {0x2EBF15DC13CBFFF2, "engine=mt19937&seed=42&position=1"},
    {0xA6E84BD5F9A62317, "engine=mt19937-64&seed=42&position=1"},
    {0x96BD53A8308890F2, "engine=mt19937-64-seed-seq&seed=42&position=1"},
    {0x64FB14220EE0F7BB, "engine=pcg64&seed=42&subsequence=3&position=1"},
    {0x7AACE8D434296C88, "engine=ars5&seed=42&subsequence=3&position=1"},
    {0xBC7D04A0750F0B79, "engine=secure"},
};

/* These change whenever a function is improved. */
static const uint64_t known_functions[SF_ROWS] = {
    [SF_ROW_erf] = 0x7254CBF891F3EEB7,      [SF_ROW_erfc] = 0x79A298D26A0A7879,
    [SF_ROW_erfcx] = 0x44712AD1BAB2966B,    [SF_ROW_erfinv] = 0x6E799398FB1858A1,
    [SF_ROW_erfcinv] = 0x09855BA161835A64,  [SF_ROW_ndtr] = 0x9D39174319BDB333,
    [SF_ROW_log_ndtr] = 0xEE8D5172B0ADA034, [SF_ROW_ndtri] = 0x0390A0660396506B,
    [SF_ROW_i0] = 0x8393F81AEE51618F,       [SF_ROW_i1] = 0x6FE9F531E9C5F16A,
    [SF_ROW_i0e] = 0xD0C7A8DAEE5E663E,      [SF_ROW_i1e] = 0x81F3F0C196DC2238,
    [SF_ROW_gamma] = 0xA8EE06584098D0D9,    [SF_ROW_lgamma] = 0x867A67AE8D656516,
    [SF_ROW_digamma] = 0x5E72A948190858FA,  [SF_ROW_stirlerr] = 0x98406A28CC699363,
    [SF_ROW_sinc] = 0xE8BFAFEC989FCB17,     [SF_ROW_spherical_bessel_j0] = 0x2B8BD7B375699EDC,
    [SF_ROW_log1p] = 0x04C3179135A49F7D,    [SF_ROW_entr] = 0xDC5F07338185B752,
    [SF_ROW_xlog1py] = 0xD9C310B592155B17,  [SF_ROW_polygamma] = 0x92FF9D39A1251558,
    [SF_ROW_zeta] = 0xD28E195BFF6B6F25,     [SF_ROW_csinc] = 0x75265168ECF58E5F,
};

static const uint64_t known_functions_f32[SF_ROWS] = {
    [SF_ROW_erf] = 0xE28D2FC58BCD78C8,      [SF_ROW_erfc] = 0x299AA84368BACD7A,
    [SF_ROW_erfcx] = 0x0476D5B810874721,    [SF_ROW_erfinv] = 0xD33D31B951C1A5B7,
    [SF_ROW_erfcinv] = 0x66FA23153E696082,  [SF_ROW_ndtr] = 0x2354C9463C23F301,
    [SF_ROW_log_ndtr] = 0x3585748ECFB9326C, [SF_ROW_ndtri] = 0x9A6C141AFFBDC17C,
    [SF_ROW_i0] = 0x4E6DB0617F6A08F0,       [SF_ROW_i1] = 0xA443D0DA563E14D9,
    [SF_ROW_i0e] = 0x79266C0F46A58B9D,      [SF_ROW_i1e] = 0xAB25480E68C4934F,
    [SF_ROW_gamma] = 0x65AB550314B6F825,    [SF_ROW_lgamma] = 0x37C86AB14BB6E272,
    [SF_ROW_digamma] = 0xB76E60DB29DFBA20,  [SF_ROW_stirlerr] = 0x4777074A4B499C8B,
    [SF_ROW_sinc] = 0x8F0D62AF2BA97A00,     [SF_ROW_spherical_bessel_j0] = 0x25C06338EDAC307C,
    [SF_ROW_log1p] = 0x128149D1DFD49180,    [SF_ROW_entr] = 0xF8FA3D76176FC545,
    [SF_ROW_xlog1py] = 0x3285A6CB409B53EF,  [SF_ROW_polygamma] = 0x03F14EABE526E671,
    [SF_ROW_zeta] = 0xFC02F585A902B92F,     [SF_ROW_csinc] = 0xCD5BE77D52A0830C,
};

/* Compares the FNV-1a hash of some bytes with the known one. */
static rngd_status check_hash(const void *bytes, size_t size, uint64_t known, const char *what,
                              rngd_error **error)
{
    uint64_t hash = 0xCBF29CE484222325;

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3;
    if (hash == known)
        return RNGD_OK;
    return fail(error, RNGD_EBROKEN, NULL,
                "the %s back end gives %s values with hash 0x%016" PRIX64 ", not 0x%016" PRIX64
                "; build again without options that change floating-point results",
                rngd_backend(), what, hash, known);
}

/* Stands in for the source of an outside engine. */
static bool count_up(void *context, uint64_t *words, size_t count)
{
    (void)context;
    for (size_t i = 0; i < count; i++)
        words[i] = i;
    return true;
}

static rngd_status set_up(rngd_sampler *sampler, const char *distribution,
                          const struct method *method, const struct known_draw *known,
                          rngd_error **error)
{
    static const double list[] = {0.3, 0, 1.7, 1e-3};
    static const double matrix[] = {4, 1, -1, 0.3, 1, 3, 0, 1, -1, 0, 9, 2, 0.3, 1, 2, 1.7};

    rngd_status status = sampler_init(sampler, distribution, error);
    if (status != RNGD_OK)
        return status;

    const rngd_param *first = &sampler->distribution->params[0];
    sampler_set_scalars(sampler, known->dtype, known->params, known->param_count);
    sampler->method = method;
    if (first->flags & RNGD_PARAM_LIST)
        status = rngd_sampler_set_real(sampler, first->name, list, COUNT_OF(list), error);
    if (status == RNGD_OK && first[1].flags & RNGD_PARAM_MATRIX)
        status = rngd_sampler_set_real(sampler, first[1].name, matrix, COUNT_OF(matrix), error);
    return status == RNGD_OK ? rngd_sampler_finish(sampler, error) : status;
}

static rngd_status check_draw(const char *state, const char *distribution,
                              const struct method *method, const struct known_draw *known,
                              rngd_error **error)
{
    uint64_t values[VALUES];
    rngd_sampler sampler;
    rngd_gen *gen = NULL;

    rngd_status status = set_up(&sampler, distribution, method, known, error);
    if (status != RNGD_OK)
        return status;

    status = rngd_gen_parse(&gen, state, error);
    if (status == RNGD_OK && gen->engine->flags & RNGD_ENGINE_OUTSIDE)
        status = rngd_gen_set_source(gen, count_up, NULL);
    if (status == RNGD_OK)
        status = rngd_sample(gen, &sampler, values, VALUES, error);
    if (status == RNGD_OK) {
        rngd_dtype dtype = rngd_sampler_dtype(&sampler, gen);
        char what[RNGD_STATE_MAX];

        snprintf(what, sizeof what, "%s %s (method %s, on %s)", rngd_dtype_name(dtype),
                 distribution, method->name, gen->engine->name);
        status = check_hash(values, VALUES * rngd_dtype_size(dtype), known->hash, what, error);
    }
    sampler_drop_table(&sampler);
    rngd_gen_free(gen);
    return status;
}

static rngd_status check_words(const struct known_words *known, rngd_error **error)
{
    return check_draw(known->state, "words", rngd_distribution_by_name("words", 5)->methods[0],
                      &(struct known_draw){.hash = known->hash, .dtype = RNGD_UINT32}, error);
}

static rngd_status check_distribution(const rngd_distribution *distribution, rngd_error **error)
{
    const struct method *method;
    rngd_status status = RNGD_OK;

    for (size_t i = 0; (method = backend_method_at(distribution, i)); i++) {
        const char *state = method->known_state ? method->known_state : "seed=42&position=1";
        for (size_t j = 0; status == RNGD_OK && j < method->known_count; j++)
            status = check_draw(state, distribution->name, method, &method->known[j], error);
    }
    return status;
}

/* Across the example's range, and then at points that take most functions' rare paths. */
static void spread_points(double points[POINTS], float narrow[POINTS],
                          const struct sf_argument *argument)
{
    static const double rare[] = {1e-310, 1e-20, -2.5, -30.25, 150.5, 1e10};
    const size_t even = POINTS - COUNT_OF(rare);
    const double step = (argument->example_high - argument->example_low) / (double)(even - 1);

    for (size_t i = 0; i < POINTS; i++) {
        points[i] = i < even ? argument->example_low + step * (double)i : rare[i - even];
        narrow[i] = (float)points[i];
    }
}

static rngd_status check_function(enum sf_row row, rngd_error **error)
{
    const rngd_function *function = rngd_function_at(row);
    double x[POINTS], y[POINTS], results[2 * POINTS];
    float x32[POINTS], y32[POINTS], results32[2 * POINTS];
    char name32[RNGD_STATE_MAX];

    float_mode callers = float_mode_enter();
    spread_points(x, x32, &function->arguments[0]);
    spread_points(y, y32, &function->arguments[1]);
    float_mode_leave(callers);

    rngd_function_apply(function, results, (const double *[]){x, y}, POINTS);
    rngd_status status = check_hash(results, function->results * sizeof x, known_functions[row],
                                    function->name, error);
    if (status != RNGD_OK)
        return status;
    rngd_function_apply_f32(function, results32, (const float *[]){x32, y32}, POINTS);
    snprintf(name32, sizeof name32, "float32 %s", function->name);
    return check_hash(results32, function->results * sizeof x32, known_functions_f32[row], name32,
                      error);
}

rngd_status rngd_self_test(rngd_error **error)
{
    rngd_status status = backend_check_request(error);

    for (size_t i = 0; status == RNGD_OK && i < COUNT_OF(known_words); i++)
        status = check_words(&known_words[i], error);
    for (size_t i = 0; status == RNGD_OK && rngd_distribution_at(i); i++)
        status = check_distribution(rngd_distribution_at(i), error);
    for (enum sf_row row = 0; status == RNGD_OK && row < SF_ROWS; row++)
        status = check_function(row, error);
    return status;
}
