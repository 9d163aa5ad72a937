/* What a distribution is: its parameters, and its methods of turning words into values. */
#ifndef RNGD_CORE_DISTRIBUTION_H
#define RNGD_CORE_DISTRIBUTION_H

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/dtype.h"
#include "core/engine.h"

enum {
    PARAMS_MAX = 6,
    ALIASES_MAX = 6,
    PREPARED_BYTES = 1024,

    /* Values in a block: few enough for L1, and a whole number of Philox's batches. */
    BLOCK_VALUES = 384,
    /* A block's arrays are padded to a multiple of this, so kernels work on whole vectors. */
    BLOCK_PADDING = 8,
};

#define DTYPE_BIT(dtype) (1U << (dtype))
#define FLOAT_DTYPES                                                               \
    (DTYPE_BIT(RNGD_FLOAT64) | DTYPE_BIT(RNGD_FLOAT32) | DTYPE_BIT(RNGD_FLOAT16) | \
     DTYPE_BIT(RNGD_BFLOAT16))

/* Every integer up to this size is also a double. */
#define NARROW_INTEGER_MAX (INT64_C(1) << 53)

/* One value of a parameter. A choice is the integer that indexes it. */
union scalar {
    double real;
    int64_t integer;
};

/* ---- Parameters */

struct domain {
    rngd_param_kind kind;
    union scalar least, most;
    const char *text; /* follows "must be" */
};

#define REALS(low, high, text)                                   \
    {                                                            \
        RNGD_PARAM_REAL, {.real = (low)}, {.real = (high)}, text \
    }
#define INTEGERS(low, high, text)                                         \
    {                                                                     \
        RNGD_PARAM_INTEGER, {.integer = (low)}, {.integer = (high)}, text \
    }
#define FINITE_REALS REALS(-DBL_MAX, DBL_MAX, "a finite number")
#define POSITIVE_REALS REALS(DBL_TRUE_MIN, DBL_MAX, "a finite number above 0")
#define NONNEGATIVE_REALS REALS(0, DBL_MAX, "a finite number, 0 or more")
#define NONNEGATIVE_INTEGERS INTEGERS(0, INT64_MAX, "a whole number, 0 or more")
#define PROBABILITIES REALS(0, 1, "a number from 0 to 1")

#define DEFAULT_REAL(x) .fallback = {.real = (x)}, .fallback_text = #x
#define DEFAULT_INTEGER(x) .fallback = {.integer = (x)}, .fallback_text = #x

struct rngd_param {
    const char *name, *summary;
    struct domain domain;
    unsigned flags; /* RNGD_PARAM_* */
    union scalar fallback;
    const char *fallback_text, *example;
    const char *aliases[ALIASES_MAX];
    const char *const *choices; /* ends with NULL */
};

/* ---- Samplers */

struct argument {
    bool given, derived;
    size_t count;       /* 1 for a scalar */
    union scalar value; /* the scalar */
    const void *array;  /* borrowed doubles or int64_t, unless count is 1 */
};

static inline const void *argument_elements(const struct argument *argument)
{
    return argument->count == 1 ? &argument->value : argument->array;
}

struct rngd_sampler {
    const struct rngd_distribution *distribution;
    const struct method *method;
    narrowing *narrow; /* of the same back end */
    rngd_dtype dtype;
    bool dtype_given, finished;
    bool varies; /* some parameter has an element for each value */
    struct argument arguments[PARAMS_MAX];

    /* What prepare() left. It is copied in and out, as vectors need more alignment than it has. */
    unsigned char prepared[PREPARED_BYTES];
};

#define SAVE_PREPARED(sampler, object)                                            \
    do {                                                                          \
        _Static_assert(sizeof(object) <= PREPARED_BYTES, "raise PREPARED_BYTES"); \
        memcpy((sampler)->prepared, &(object), sizeof(object));                   \
    } while (0)
#define LOAD_PREPARED(object, sampler) memcpy(&(object), (sampler)->prepared, sizeof(object))

/* The elements of a parameter, one for each value of a block. */
union column {
    double reals[BLOCK_VALUES];
    int64_t integers[BLOCK_VALUES];
};

/* Up to BLOCK_VALUES values' worth of input. Padding repeats valid input. */
struct block {
    const rngd_sampler *sampler;
    size_t count;

    /* For each value, b if the sampler takes 64 bits and otherwise w. The other is NULL. */
    const uint64_t *b;
    const uint32_t *w;
    /* Instead of either, what the method's read_variates() gave. */
    const double *variates;
    /* Half the step between values of b's open uniform: 2^-53, or 2^-33 on a Sobol engine. */
    double half_step;

    /* Value i began at word position + i * stride. Outside words have no position, so both are 0.
     */
    uint64_t seed, position, stride;

    /* Indexed by parameter; there only if the sampler varies, for each RNGD_PARAM_PER_VALUE. */
    const union column *columns;

    void *workspace; /* the draw's */
};

/* Writes a block's values and their padding. For the 16-bit types, it writes float32. */
typedef void block_kernel(void *out, const struct block *block);

struct rngd_draw {
    rngd_gen *gen;
    const rngd_sampler *sampler;
    uint64_t count, done;
    bool prepared;
    void *workspace;
};

/* ---- Methods */

enum {
    METHOD_REJECTS = 1,     /* it rejects candidates, so a Sobol engine is refused */
    METHOD_ROUNDS_DOWN = 2, /* from float32 to the 16-bit types */
    METHOD_NO_NEXT = 4,     /* the number of words is not known in advance */
    METHOD_TAKES_B = 8,     /* whatever the type */
};

/* Most methods need only a name, prepare, fill and fill_varying. Every hook may be NULL. */
struct method {
    const char *name;
    unsigned flags;             /* METHOD_* */
    unsigned unused_params;     /* bit i is set if it refuses parameter i */
    const char *const *engines; /* ends with NULL; NULL for all */

    /*
     * Sets defaults that depend on other parameters. One that differs from value to value gets
     * `derived`, and the kernel works it out.
     */
    void (*resolve)(rngd_sampler *sampler);

    /* Checks one value's parameters together. Each is already in its domain. */
    rngd_status (*check)(const rngd_sampler *sampler, const union scalar *params,
                         rngd_error **error);

    /* Checks a whole draw against the sampler. */
    rngd_status (*check_draw)(const rngd_sampler *sampler, const rngd_gen *gen, uint64_t skip,
                              uint64_t count, rngd_error **error);

    /*
     * For a method that reads words its own way: turns them into one number for each of values
     * first, first + 1, ... of the draw. It may write up to BLOCK_PADDING more than `count`.
     */
    rngd_status (*read_variates)(rngd_draw *draw, uint64_t first, double *variates, size_t count);

    /* Unless the sampler varies, prepare() runs once and fill() on each block. */
    void (*prepare)(rngd_sampler *sampler);
    block_kernel *fill, *fill_varying;

    /* Replace advance_by_values() and generate_blocks(), for a method of another shape. */
    bool (*advance)(const rngd_sampler *sampler, const rngd_engine *engine, struct gen_state *state,
                    uint64_t count);
    rngd_status (*generate)(rngd_draw *draw, void *out, size_t count);

    /* Bytes that last for the whole draw, at draw->workspace: zeros, until begin() sets them up. */
    size_t (*workspace_size)(const rngd_sampler *sampler, uint64_t count);
    rngd_status (*begin)(rngd_draw *draw);
};

#define METHODS(...) ((const struct method *const[]){__VA_ARGS__, NULL})

struct rngd_distribution {
    const char *name, *summary, *log_density;
    const char *aliases[ALIASES_MAX];
    unsigned flags;  /* RNGD_DISTRIBUTION_* */
    unsigned dtypes; /* DTYPE_BIT()s; the lowest is the default */
    struct rngd_param params[PARAMS_MAX];
    const struct method *const *methods; /* METHODS(), the default first */

    /* Optional: see rngd_sampler_is_wide() and rngd_sampler_default_count(). */
    bool (*is_wide)(const rngd_sampler *sampler, const rngd_gen *gen);
    uint64_t (*default_count)(const rngd_sampler *sampler);
};

/* Moves a state past count * words_each words. False if that passes the engine's end. */
bool advance_by_words(const rngd_engine *engine, struct gen_state *state, uint64_t count,
                      uint64_t words_each);

/* The same, for values that each take one b or one w. */
bool advance_by_values(const rngd_sampler *sampler, const rngd_engine *engine,
                       struct gen_state *state, uint64_t count);

/* The same, for values of any method. */
bool advance_by_method(const rngd_sampler *sampler, const rngd_engine *engine,
                       struct gen_state *state, uint64_t count);

/* Writes values draw->done onwards, a block at a time, through the method's kernels. */
rngd_status generate_blocks(rngd_draw *draw, void *out, size_t count);

#endif
