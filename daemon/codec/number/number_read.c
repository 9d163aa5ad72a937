/*
 * Reals take the first of three routes that is sure to round correctly: one exact operation
 * (Clinger), a 128-bit product (Eisel and Lemire), or strtod().
 */
#include "codec/number/number_read.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "codec/number/powers_of_ten.h"

#define KEPT_DIGITS 19
#define EXPONENT_CAP INT64_C(1000000000000)

static const char not_a_number[] = "is not a number";

/* The text is digits * 10^exponent, plus a little if it is inexact. */
struct scanned {
    struct span mantissa;
    uint64_t digits;
    int64_t exponent;
    int kept;
    bool negative, inexact;
    bool plain; /* no point and no exponent */
};

/* If the next 8 bytes are all digits, gives their value. */
ALWAYS_INLINE bool eight_digits(const char *at, uint64_t *value)
{
    uint64_t x;

    memcpy(&x, at, sizeof x);
    x ^= 0x3030303030303030;
    if ((x | (x + 0x7676767676767676)) & 0x8080808080808080)
        return false;
    x = (x * 10 + (x >> 8)) & 0x00FF00FF00FF00FF;
    x = (x * 100 + (x >> 16)) & 0x0000FFFF0000FFFF;
    *value = (x * 10000 + (x >> 32)) & 0xFFFFFFFF;
    return true;
}

ALWAYS_INLINE const char *scan_digits(const char *at, const char *end, bool after_point,
                                      struct scanned *number)
{
    const char *start = at;
    uint64_t eight;

    while (number->kept == 0 && at < end && *at == '0')
        at++;
    for (; end - at >= 8 && number->kept + 8 <= KEPT_DIGITS && eight_digits(at, &eight); at += 8) {
        number->digits = number->digits * 100000000 + eight;
        number->kept += 8;
    }
    for (; at < end && is_digit(*at); at++) {
        if (number->kept < KEPT_DIGITS) {
            number->digits = number->digits * 10 + (uint64_t)(*at - '0');
            number->kept++;
        } else {
            number->exponent++;
            number->inexact |= *at != '0';
        }
    }
    if (after_point)
        number->exponent -= at - start;
    return at;
}

ALWAYS_INLINE const char *scan_sign(const char *at, const char *end, bool *negative)
{
    *negative = at < end && *at == '-';
    return at + (at < end && (*at == '-' || *at == '+'));
}

ALWAYS_INLINE bool scan(struct span text, struct scanned *number)
{
    const char *end = text.at + text.length;

    *number = (struct scanned){0};
    const char *start = scan_sign(text.at, end, &number->negative);
    const char *at = scan_digits(start, end, false, number);
    number->plain = at == end;
    bool has_point = at < end && *at == '.';
    if (has_point)
        at = scan_digits(at + 1, end, true, number);
    number->mantissa = span_between(start, at);
    if (at - start == has_point)
        return false;

    if (at < end && (*at == 'e' || *at == 'E')) {
        bool negative;
        int64_t exponent = 0;
        const char *first = at = scan_sign(at + 1, end, &negative);
        for (; at < end && is_digit(*at); at++)
            if (exponent < EXPONENT_CAP)
                exponent = exponent * 10 + (*at - '0');
        if (at == first)
            return false;
        number->exponent += negative ? -exponent : exponent;
    }
    return at == end;
}

ALWAYS_INLINE bool by_exact_operation(const struct scanned *number, double *value)
{
    static const double exact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

    /* 16 digits often fit too, but in a list of 16s and 17s that branch would be a coin toss. */
    if (number->kept > 15 || number->exponent < -22 || number->exponent > 22)
        return false;
    *value = number->exponent < 0 ? (double)number->digits / exact[-number->exponent]
                                  : (double)number->digits * exact[number->exponent];
    return true;
}

ALWAYS_INLINE bool by_wide_product(const struct scanned *number, double *value)
{
    if (number->inexact || number->exponent < POWER_LEAST || number->exponent > POWER_GREATEST)
        return false;

    int zeros = __builtin_clzll(number->digits);
    uint64_t digits = number->digits << zeros;
    struct power_of_ten power = powers_of_ten[number->exponent - POWER_LEAST];
    uint128 product = (uint128)power.high * digits + (((uint128)power.low * digits) >> 64);

    /* The true product is less than 2 units above this one, which matters only next to a tie. */
    uint64_t high = (uint64_t)(product >> 64);
    int dropped = 10 + (int)(high >> 63);
    uint64_t half = UINT64_C(1) << (dropped - 1);
    uint64_t rest = high & (2 * half - 1);
    if ((rest == half && (uint64_t)product == 0) ||
        (rest == half - 1 && (uint64_t)product >= UINT64_MAX - 1))
        return false;

    int biased = log2_of_power((int)number->exponent) + dropped - zeros + 1076;
    if (biased < 1 || biased > 2046)
        return false;

    /* The leading bit, and any carry from rounding, add to the exponent. */
    uint64_t bits = ((uint64_t)(biased - 1) << 52) + (high >> dropped) + (rest >= half);
    memcpy(value, &bits, sizeof bits);
    return true;
}

/* No tie between doubles has over 768 digits, so one more digit can stand for all the rest. */
static double by_strtod(struct scanned number)
{
    enum {
        DECISIVE = 800
    };
    char copy[DECISIVE + 32];
    int length = 0;

    for (size_t i = 0; i < number.mantissa.length && length <= DECISIVE; i++) {
        char c = number.mantissa.at[i];
        if (c != '.' && (c != '0' || (length > 0 && length < DECISIVE)))
            copy[length++] = c;
    }
    snprintf(copy + length, sizeof copy - (size_t)length, "e%lld",
             (long long)number.exponent + number.kept - length);
    return strtod(copy, NULL);
}

static const char *read_word(struct span text, double *value)
{
    bool negative;
    const char *end = text.at + text.length;
    struct span word = span_between(scan_sign(text.at, end, &negative), end);

    if (span_is_any_case(word, "nan"))
        *value = NAN;
    else if (span_is_any_case(word, "inf") || span_is_any_case(word, "infinity"))
        *value = negative ? -INFINITY : INFINITY;
    else
        return not_a_number;
    return NULL;
}

const char *read_real(struct span text, double *value)
{
    struct scanned number;
    double size = 0;

    if (!scan(text, &number))
        return read_word(text, value);
    if (number.digits && !by_exact_operation(&number, &size) && !by_wide_product(&number, &size))
        size = by_strtod(number);
    if (isinf(size))
        return "is too large for a double; write Infinity if that is meant";
    *value = copysign(size, 0.5 - number.negative);
    return NULL;
}

static const char *read_whole(struct span text, bool *negative, uint64_t *size)
{
    struct scanned number;

    if (!scan(text, &number))
        return "is not a whole number";
    *negative = number.negative;
    *size = 0;

    if (number.plain) {
        for (size_t i = 0; i < number.mantissa.length; i++)
            if (__builtin_mul_overflow(*size, 10, size) ||
                __builtin_add_overflow(*size, (uint64_t)(number.mantissa.at[i] - '0'), size))
                return "does not fit 64 bits (JavaScript rounds large numbers: send a string)";
        return NULL;
    }

    const uint64_t limit = UINT64_C(1) << 53;
    uint64_t digits = number.digits;
    for (; digits && number.exponent < 0 && digits % 10 == 0; number.exponent++)
        digits /= 10;
    for (; digits && number.exponent > 0 && digits <= limit; number.exponent--)
        digits *= 10;
    if (digits && (number.exponent < 0 || (number.inexact && digits <= limit)))
        return "is not a whole number";
    if (digits > limit)
        return "is above 2^53, where it may have been rounded; write it as plain digits";
    *size = digits;
    return NULL;
}

const char *read_unsigned(struct span text, uint64_t *value)
{
    bool negative;
    const char *reason = read_whole(text, &negative, value);

    if (!reason && negative && *value)
        return "is negative; it must be 0 or more";
    return reason;
}

const char *read_signed(struct span text, int64_t *value)
{
    bool negative;
    uint64_t size;
    const char *reason = read_whole(text, &negative, &size);

    if (reason)
        return reason;
    if (size > (uint64_t)INT64_MAX + negative)
        return "is outside -2^63 to 2^63 - 1";
    *value = (int64_t)(negative ? -size : size);
    return NULL;
}
