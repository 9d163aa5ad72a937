/*
 * A reply of values. A proxy may hide that one was cut short, so only a count against Rngd-Shape
 * proves it whole. Another try sends the same bytes, and those already taken are passed over.
 */
#include "client.h"

static enum source source;
static bool is_json, is_npy, is_binary, shows_progress;
static struct delivery delivery;
static size_t delivered; /* bytes of all replies */

static const char *state, *shape; /* the headers of the first reply, or NULL before it */
static size_t received, taken;    /* bytes in this try, and in all */

/* In values; or for npy and raw, in bytes of values. */
static double expected, counted;
static bool has_newline; /* which ends a .npy header, and the whole of a JSON reply */

double values_in_shape(const char *axes)
{
    char *end;
    double count = strtod(axes + strspn(axes, "["), &end);

    while (*end == ',')
        count *= strtod(end + 1, &end);
    return count;
}

static double find_expected(void)
{
    const char *dtype = http_header("Rngd-Dtype"), *empty_axis = strstr(shape, ",0");
    double size = strtod(dtype + strcspn(dtype, "0123456789"), NULL) / 8;

    if (is_binary)
        return values_in_shape(shape) * (is_npy && same_name(dtype, "bfloat16") ? 4 : size);
    /* JSON writes [] in place of a value for each empty row. */
    if (is_json && *shape == '0')
        return 1;
    return values_in_shape(is_json && empty_axis ? text_of("%.*s", (int)(empty_axis - shape), shape)
                                                 : shape);
}

/* Makes any later try repeat the draw for which the daemon picked a seed. */
static void pin_seed(struct call *call)
{
    const char *seed = strstr(state, "&seed=");

    if (source != FROM_STATE || field("seed") || !seed)
        return;
    seed = text_of("%.*s", (int)strcspn(seed + 6, "&"), seed + 6);
    call->target = text_of("%s&seed=%s", call->target, seed);
    if (isatty(STDERR_FILENO))
        warn("picked a seed; --seed %s gives these values again", seed);
}

static void on_head(struct call *call)
{
    const char *new_state = http_header("Rngd-State"), *new_shape = http_header("Rngd-Shape");

    if (!*new_shape)
        die(EXIT_FAILURE, "the reply has no Rngd-Shape header; is it from rngd-server?");
    if (state && (strcmp(state, new_state) != 0 || strcmp(shape, new_shape) != 0))
        die(EXIT_FAILURE,
            "the reply was cut short, and the rest cannot be fetched: the stream has since been "
            "moved, or the retry key has expired. That draw began at %s, and the retry made "
            "another at %s",
            state, new_state);
    received = 0;
    if (state)
        return;
    state = new_state;
    shape = new_shape;
    expected = find_expected();
    pin_seed(call);
    if (*http_header("Rngd-Digest") && !is_json && isatty(STDERR_FILENO))
        warn("the receipt is %s:%s", http_header("Rngd-Entry"), http_header("Rngd-Digest"));
}

static void take_binary(const char *bytes, size_t length)
{
    const char *newline = is_npy && !has_newline ? memchr(bytes, '\n', length) : NULL;

    has_newline |= newline != NULL;
    if (!is_npy || has_newline)
        counted += (double)(newline ? (size_t)(bytes + length - newline - 1) : length);
    delivery.sink(bytes, length);
}

/* One separator follows each value. A part of a value is held back, as it would pass for one. */
static void take_text(const char *bytes, size_t length)
{
    static const bool is_separator[256] = {[' '] = true, [','] = true, ['\n'] = true};
    static struct buffer held;
    const char *colon = is_json ? memrchr(bytes, ':', length) : NULL; /* "values" comes last */
    size_t separators = 0, whole = length;

    for (const char *at = colon ? colon : bytes; at < bytes + length; at++)
        separators += is_separator[(unsigned char)*at];
    counted = (colon ? 0 : counted) + (double)separators;
    has_newline = bytes[length - 1] == '\n';

    while (whole > 0 && !is_separator[(unsigned char)bytes[whole - 1]])
        whole--;
    if (whole > 0) {
        buffer_add_bytes(&held, bytes, whole);
        delivery.sink(held.at, held.length);
        held.length = 0;
    }
    buffer_add_bytes(&held, bytes + whole, length - whole);
}

static void on_body(struct call *call, const char *bytes, size_t length)
{
    received += length;
    if (received <= taken)
        return;

    size_t fresh = received - taken;
    (is_binary ? take_binary : take_text)(bytes + length - fresh, fresh);
    taken = received;
    delivered += fresh;
    call->failures = 0;

    double share = 1 - delivery.part_done - delivery.part_left;
    if (shows_progress)
        progress_show(delivery.part_done + share * counted / expected, delivered);
}

static bool fetch_whole(struct call *call)
{
    do {
        bool ended_well = http_try(call);
        if (state && counted == expected && (has_newline || !(is_json || is_npy)))
            return true;
        if (ended_well)
            http_failure = text_of("the reply was cut short after %zu bytes", received);
        /* The engine `secure` has no state from which to make the same values again. */
        call->may_pass &= source == FROM_FUNCTION || taken == 0 || (state && *state);
    } while (http_wait_to_retry(call));
    return false;
}

bool values_fetch(struct call *call, struct delivery wanted)
{
    const char *target = call->target;

    delivery = wanted;
    is_json = same_name(delivery.format, "json");
    is_npy = same_name(delivery.format, "npy");
    is_binary = format_is_binary(delivery.format);
    state = NULL;
    taken = 0;
    counted = 0;
    has_newline = false;

    call->target = text_of("%sformat=%s", target, http_escape(delivery.format));
    call->on_head = on_head;
    call->on_body = on_body;
    call->failures = 0;
    bool is_whole = fetch_whole(call);
    call->target = target;
    return is_whole;
}

void values_deliver(struct call *call, enum source from, fetcher *fetch)
{
    const char *format = output_format();
    bool plots = option("plot");

    if (plots && (option("output") || option("format")))
        die(EXIT_USAGE, "--plot shows a histogram in place of the values, so it takes no --output "
                        "or --format");

    struct delivery wanted = {.format = format, .sink = plots ? plot_take : output_write};
    if (option("show-ids"))
        wanted = beside_open(format);
    source = from;
    output_open();
    if (format_is_binary(format) && output_is_terminal())
        die(EXIT_USAGE, "%s is binary; add --output FILE, or send it down a pipe", format);
    shows_progress = isatty(STDERR_FILENO) && (plots || !output_is_terminal());
    arguments_warn_of_unused();

    if (!fetch(call, wanted))
        die(EXIT_FAILURE, "%s%s", http_failure,
            delivered == 0 || plots || output_is_draft()
                ? ""
                : ". Discard what was written: a rerun starts from the first value");
    progress_wipe();
    output_finish();
    if (plots)
        plot_print();
}
