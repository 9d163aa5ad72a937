/* Macros over the arguments of a row of function_list.h, such as (a, b, x). */
#ifndef RNGD_SPECIAL_ARGUMENTS_H
#define RNGD_SPECIAL_ARGUMENTS_H

/* Gives F(0, a), F(1, b), F(2, x). */
#define MAP_ARGUMENTS(F, arguments) MAP_COUNTED(ARITY_OF arguments, F, UNWRAPPED arguments)

/* `ARITY_OF (a, b, x)` is 3, and `UNWRAPPED (a, b, x)` is a, b, x. */
#define ARITY_OF(...) NINTH_OF(__VA_ARGS__, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define UNWRAPPED(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses): k is a sum of literals
#define NINTH_OF(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define MAP_COUNTED(count, F, ...) MAP_PICKED(count, F, __VA_ARGS__)
#define MAP_PICKED(count, F, ...) MAP_##count(F, 0, __VA_ARGS__)
#define MAP_1(F, k, name) F(k, name)
#define MAP_2(F, k, name, ...) F(k, name), MAP_1(F, k + 1, __VA_ARGS__)
#define MAP_3(F, k, name, ...) F(k, name), MAP_2(F, k + 1, __VA_ARGS__)
#define MAP_4(F, k, name, ...) F(k, name), MAP_3(F, k + 1, __VA_ARGS__)
#define MAP_5(F, k, name, ...) F(k, name), MAP_4(F, k + 1, __VA_ARGS__)
#define MAP_6(F, k, name, ...) F(k, name), MAP_5(F, k + 1, __VA_ARGS__)
#define MAP_7(F, k, name, ...) F(k, name), MAP_6(F, k + 1, __VA_ARGS__)
#define MAP_8(F, k, name, ...) F(k, name), MAP_7(F, k + 1, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

#endif
