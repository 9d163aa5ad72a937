/* A kernel for each special function, for device_functions.sh to compile. Nothing here is run. */
#include "special/all_functions.h"

/* A user's kernel may want the laws too, so no name may clash with one of theirs. */
#include "laws/beta_law.h"
#include "laws/categorical_law.h"
#include "laws/count_law.h"
#include "laws/integers_law.h"
#include "laws/lognormal_law.h"
#include "laws/truncated_normal_law.h"
#include "laws/uniform_law.h"
#include "math/sincos.h"

#define DEFINE_KERNELS(name)                                                    \
    __global__ void call_##name##_f64(struct sf_value *out, vf64 x, vf64 y)     \
    {                                                                           \
        *out = sf_##name##_f64(x, y);                                           \
    }                                                                           \
    __global__ void call_##name##_f32(struct sf_value_f32 *out, vf32 x, vf32 y) \
    {                                                                           \
        *out = sf_##name##_f32(x, y);                                           \
    }

SF_EACH(DEFINE_KERNELS)
