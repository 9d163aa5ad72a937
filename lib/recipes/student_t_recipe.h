/* The inputs of Student's t. */
#ifndef RNGD_RECIPES_STUDENT_T_RECIPE_H
#define RNGD_RECIPES_STUDENT_T_RECIPE_H

#include "laws/student_t_law.h"
#include "recipes/inputs.h"

enum {
    STUDENT_T_DF,
    STUDENT_T_LOC,
    STUDENT_T_SCALE
};

SIMD_LONG vf64 student_t_recipe(const struct inputs *in)
{
    return student_t_value(real_input(in, STUDENT_T_DF), real_input(in, STUDENT_T_LOC),
                           real_input(in, STUDENT_T_SCALE), in->bits, in->side);
}

#endif
