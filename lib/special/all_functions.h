/*
 * Every special function as a pure function of one vector, for a CPU or a GPU. For each NAME that
 * SF_EACH lists there is
 *
 *     struct sf_value sf_NAME_f64(vf64 x, vf64 y);
 *     struct sf_value_f32 sf_NAME_f32(vf32 x, vf32 y);
 *
 * A function of one argument is given it twice. A real result is in `re`.
 */
#ifndef RNGD_SPECIAL_ALL_FUNCTIONS_H
#define RNGD_SPECIAL_ALL_FUNCTIONS_H

#include "special/bessel.h"
#include "special/csinc.h"
#include "special/erf.h"
#include "special/erfinv.h"
#include "special/float32/bessel_f32.h"
#include "special/float32/csinc_f32.h"
#include "special/float32/erf_f32.h"
#include "special/float32/erfinv_f32.h"
#include "special/float32/gamma_functions_f32.h"
#include "special/float32/logarithms_f32.h"
#include "special/float32/sinc_f32.h"
#include "special/float32/zeta_f32.h"
#include "special/function_list.h"
#include "special/gamma_functions.h"
#include "special/logarithms.h"
#include "special/sinc.h"
#include "special/zeta.h"

#endif
