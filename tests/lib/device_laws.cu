/* A kernel that calls every law, for device_laws.sh to compile. Nothing here is run. */
#include "laws/bernoulli_law.h"
#include "laws/beta_law.h"
#include "laws/box_muller_law.h"
#include "laws/categorical_law.h"
#include "laws/count_law.h"
#include "laws/exponential_law.h"
#include "laws/gamma_law.h"
#include "laws/integers_law.h"
#include "laws/lognormal_law.h"
#include "laws/normal_law.h"
#include "laws/standard_gamma_law.h"
#include "laws/truncated_normal_law.h"
#include "laws/uniform_law.h"
#include "lib/student_t_law.h"

/* Every input is an argument, so that the compiler can work nothing out in advance. */
__global__ void call_every_law(vf64 *reals, vi64 *integers, struct bits bits, struct side side,
                               struct truncation given, struct float_format format, vi64 m, vi64 n,
                               struct categorical_law weights)
{
    const vf64 x = given.mean, y = given.std;
    const vf32 x32 = f32_from_f64(x), y32 = f32_from_f64(y);
    const struct truncated_normal_law truncated = truncated_normal_law_of(given, &format);
    const struct count_law binomial = binomial_law_of(n, x), poisson = poisson_law_of(x);

    *reals++ = uniform_value_f64(uniform_law_of_f64(x, y), bits.b);
    *reals++ = f64_from_f32(uniform_value_f32(uniform_law_of_f32(x32, y32), word_of(bits)));
    *reals++ = normal_value(x, y, bits);
    *reals++ = f64_from_f32(normal_value_f32(x32, y32, word_of(bits)));
    *reals++ = truncated_normal_value(&truncated, bits);
    *reals++ = box_muller_pair(polar_of_words(bits.b, side.b), true).sin;
    *reals++ = exponential_value(x, bits);
    *reals++ = lognormal_value(x, y, bits);
    *reals++ = lognormal_value_narrow(x, y, bits);
    *reals++ = gamma_value(x, y, bits.b, side);
    *reals++ = beta_value(x, y, bits.b, side);
    *reals++ = student_t_value(x, bits, side);
    *integers++ = bernoulli_value(x, bits);
    *integers++ = integers_value(integers_law_of(m, n), bits, side);
    *integers++ = count_value(&binomial, bits.b, side);
    *integers++ = count_value(&poisson, bits.b, side);
    *integers++ = categorical_value(weights, bits.b[0], bits.is_word);
}
