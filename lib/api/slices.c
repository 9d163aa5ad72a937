/* Slices: NumPy's notation without steps, as a box within a whole draw. */
#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/wording.h"

/* Beyond this, a number with a point or an exponent may have been rounded by its writer. */
#define EXACT_MAX (UINT64_C(1) << 53)

struct bound {
    bool is_given, is_negative;
    uint64_t size; /* UINT64_MAX stands for any that is larger, which no axis reaches */
};

struct term {
    rngd_text text;
    bool is_index;
    struct bound start, stop;
};

struct slice {
    size_t count, ellipsis; /* the terms before it, or SIZE_MAX if there is none */
    struct term terms[RNGD_AXES_MAX];
};

/* ---- The parser */

static bool is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static rngd_text trimmed(const char *at, const char *end)
{
    while (at < end && is_blank(*at))
        at++;
    while (at < end && is_blank(end[-1]))
        end--;
    return (rngd_text){at, (size_t)(end - at)};
}

/* Takes what precedes the separator off *rest, whose bytes become NULL with the last piece. */
static rngd_text take_piece(rngd_text *rest, char separator)
{
    if (!rest->bytes)
        return (rngd_text){"", 0};

    const char *at = rest->bytes, *end = at + rest->length;
    const char *found = memchr(at, separator, rest->length);

    *rest = found ? (rngd_text){found + 1, (size_t)(end - found - 1)} : (rngd_text){0};
    return trimmed(at, found ? found : end);
}

static bool take_sign(const char **at, const char *end)
{
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

static size_t skip_digits(const char **at, const char *end)
{
    const char *first = *at;

    while (*at < end && **at >= '0' && **at <= '9')
        ++*at;
    return (size_t)(*at - first);
}

static uint64_t with_digit(uint64_t number, char digit)
{
    const unsigned value = (unsigned)(digit - '0');
    return number > (UINT64_MAX - value) / 10 ? UINT64_MAX : number * 10 + value;
}

/* Nothing, or a whole number in any spelling: R writes 100000 as 1e+05. */
static bool read_bound(rngd_text text, struct bound *bound)
{
    const char *at = text.bytes, *end = at + text.length;
    uint64_t exponent = 0;

    *bound = (struct bound){.is_given = text.length > 0, .is_negative = take_sign(&at, end)};

    const char *digit = at;
    int64_t places = (int64_t)skip_digits(&at, end); /* before the point */
    const bool is_plain = at == end, has_point = at < end && *at == '.';
    at += has_point;
    if (skip_digits(&at, end) == 0 && places == 0)
        return !bound->is_given;

    const char *digits_end = at;
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        const int64_t sign = take_sign(&at, end) ? -1 : 1;
        const char *first = at;
        if (skip_digits(&at, end) == 0)
            return false;
        while (first < at)
            exponent = with_digit(exponent, *first++);
        places += sign * (int64_t)(exponent < INT32_MAX ? exponent : INT32_MAX);
    }
    for (; digit < digits_end; digit++) {
        if (*digit != '.' && places-- > 0)
            bound->size = with_digit(bound->size, *digit);
        else if (*digit > '0')
            return false;
    }
    for (; places > 0 && bound->size > 0 && bound->size <= EXACT_MAX; places--)
        bound->size *= 10;
    bound->is_negative &= bound->size > 0;
    return at == end && (is_plain || bound->size <= EXACT_MAX);
}

static rngd_status refuse_term(rngd_text term, const char *fault, rngd_error **error)
{
    return fail(error, RNGD_EINVAL, "slice", "slice: \"%.*s\" %s", quoted_length(term.length),
                term.bytes, fault);
}

static rngd_status add_term(struct slice *slice, rngd_text text, rngd_error **error)
{
    struct term term = {.text = text, .is_index = !memchr(text.bytes, ':', text.length)};
    rngd_text rest = text;
    struct bound step;

    if (text_is(text.bytes, text.length, "...")) {
        if (slice->ellipsis != SIZE_MAX)
            return refuse_term(text, "may stand only once", error);
        slice->ellipsis = slice->count;
        return RNGD_OK;
    }
    if (text.length == 0)
        return refuse_term(text, "is not START:STOP or an index; \":\" is a whole axis", error);
    if (!read_bound(take_piece(&rest, ':'), &term.start) ||
        !read_bound(take_piece(&rest, ':'), &term.stop) ||
        !read_bound(take_piece(&rest, ':'), &step) || rest.bytes)
        return refuse_term(
            text, "is not START:STOP or an index, in whole numbers, and in plain digits above 2^53",
            error);
    if (step.is_given && (step.is_negative || step.size != 1))
        return refuse_term(text, "has a step, which a slice cannot have here; give START:STOP",
                           error);
    if (slice->count == RNGD_AXES_MAX)
        return refuse_term(text, "is past the last axis", error);
    slice->terms[slice->count++] = term;
    return RNGD_OK;
}

static rngd_status parse(struct slice *slice, rngd_text text, rngd_error **error)
{
    rngd_text rest =
        text.length ? trimmed(text.bytes, text.bytes + text.length) : (rngd_text){"", 0};
    rngd_status status;

    slice->count = 0;
    slice->ellipsis = SIZE_MAX;
    if (rest.length >= 2 && rest.bytes[0] == '[' && rest.bytes[rest.length - 1] == ']')
        rest = trimmed(rest.bytes + 1, rest.bytes + rest.length - 1);
    do
        status = add_term(slice, take_piece(&rest, ','), error);
    while (status == RNGD_OK && rest.length > 0); /* so there may be a last comma, as in Python */
    return status;
}

/* ---- The resolver */

/* A negative bound counts from the end, and any is kept to the axis. */
static uint64_t place_of(struct bound bound, uint64_t length)
{
    const uint64_t size = bound.size < length ? bound.size : length;
    return bound.is_negative ? length - size : size;
}

static rngd_status narrow_axis(rngd_part *part, size_t axis, const struct term *term,
                               rngd_error **error)
{
    const uint64_t length = part->whole.axes[axis], start = place_of(term->start, length);
    const uint64_t stop = term->stop.is_given ? place_of(term->stop, length) : length;

    if (term->is_index && term->start.size - term->start.is_negative >= length)
        return fail(error, RNGD_ESHAPE, "slice",
                    "slice: index %.*s is outside axis %zu, which has %" PRIu64 " values",
                    quoted_length(term->text.length), term->text.bytes, axis, length);
    part->start[axis] = start;
    part->shape.axes[axis] = term->is_index ? 1 : stop > start ? stop - start : 0;
    return RNGD_OK;
}

rngd_status rngd_part_slice(rngd_part *part, rngd_text text, rngd_shape *result,
                            bool is_dropped[RNGD_AXES_MAX], rngd_error **error)
{
    static const struct term whole_axis = {0};
    const size_t rank = part->whole.rank;
    bool dropped[RNGD_AXES_MAX] = {0};
    rngd_part narrowed = *part;
    rngd_shape shape = {0};
    struct slice slice;

    rngd_status status = parse(&slice, text, error);
    if (status != RNGD_OK)
        return status;
    if (slice.count > rank || rank > RNGD_AXES_MAX)
        return fail(error, RNGD_ESHAPE, "slice",
                    "slice has %zu axes, but the result has %zu; give the whole's count or shape",
                    slice.count, rank);

    const size_t before = slice.ellipsis < slice.count ? slice.ellipsis : slice.count;
    const size_t passed = rank - slice.count;
    for (size_t axis = 0; axis < rank; axis++) {
        const struct term *term = axis < before            ? &slice.terms[axis]
                                  : axis < before + passed ? &whole_axis
                                                           : &slice.terms[axis - passed];
        status = narrow_axis(&narrowed, axis, term, error);
        if (status != RNGD_OK)
            return status;
        dropped[axis] = term->is_index;
        if (!term->is_index)
            shape.axes[shape.rank++] = narrowed.shape.axes[axis];
    }
    narrowed.shape.rank = rank;
    *part = narrowed;
    *result = shape;
    if (is_dropped)
        memcpy(is_dropped, dropped, sizeof dropped);
    return RNGD_OK;
}
