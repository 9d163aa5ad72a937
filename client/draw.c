/* Draws, from a state or from a stream. */
#include <math.h>
#include <sys/random.h>

#include "client.h"

/* A key that we make up lives an hour, and longer if a slow reader could need it. */
#define KEY_SECONDS_LEAST 3600
#define KEY_SECONDS_MOST 86400
#define SLOW_VALUES_PER_SECOND 100

/* It carries its own expiry, since the daemon would take an expired key for a new draw. */
#define KEY_PREFIX "rngd-client-until-"

static struct call call = {.method = "POST"};
static const char *retry_key;
static time_t key_expiry; /* 0 if the key is the user's own */
static bool is_delivered;

static void advise_retry(void)
{
    double minutes = floor(fmax(0, difftime(key_expiry, time(NULL))) / 60);

    if (call.may_have_acted && !is_delivered)
        warn("to lose no values, repeat the command with --retry-key %s within %s", retry_key,
             key_expiry ? text_of("%.0f minutes", minutes) : "24 hours of the key's first use");
}

static void make_key(void)
{
    const char *size = field("shape") ? field("shape") : field("count");
    double reading = size ? fmax(0, values_in_shape(size)) / SLOW_VALUES_PER_SECOND : 0;
    long life = (long)fmin(KEY_SECONDS_LEAST + reading, KEY_SECONDS_MOST);
    unsigned long long random[2];

    if (getrandom(random, sizeof random, 0) != sizeof random)
        die(EXIT_FAILURE, "cannot make a retry key: %m");
    key_expiry = time(NULL) + life;
    retry_key = text_of(KEY_PREFIX "%ld-%016llx%016llx", (long)key_expiry, random[0], random[1]);
    call.headers[1] = text_of("Rngd-Key-Lifetime: %ld", life);
}

static void check_key(void)
{
    if (!retry_key[strspn(retry_key, " \t")] || strpbrk(retry_key, "\r\n"))
        die(EXIT_USAGE, "--retry-key must be one line of text");
    if (strncmp(retry_key, KEY_PREFIX, strlen(KEY_PREFIX)) == 0)
        key_expiry = strtol(retry_key + strlen(KEY_PREFIX), NULL, 10);
    if (key_expiry && time(NULL) >= key_expiry)
        die(EXIT_FAILURE, "that retry key has expired; leave it out to draw new values");
}

void command_draw(void)
{
    const char *stream = option("stream");

    retry_key = option("retry-key");
    if (word_count > 1)
        die(EXIT_USAGE,
            "\"%s\" needs a name before it, as in --count 5; see `rngd-client %s --help`", words[1],
            words[0]);

    struct buffer files = arguments_as_parts(true);
    if (option("input") || (!files.length && (option("column") || option("decimal"))))
        die(EXIT_USAGE,
            "--input, --column and --decimal go with `special`; a parameter takes @FILE");
    if (retry_key && !stream)
        die(EXIT_USAGE, "--retry-key goes with --stream");

    if (stream) {
        (retry_key ? check_key : make_key)();
        call.headers[0] = text_of("Idempotency-Key: %s", retry_key);
        atexit(advise_retry);
    }
    call.target =
        text_of("/v1%s/sample/%s?", stream ? text_of("/streams/%s", http_segment(stream)) : "",
                http_segment(words[0]));
    call_set_body(&call, files, fields_as_form());
    values_deliver(&call, stream ? FROM_STREAM : FROM_STATE, values_fetch);
    is_delivered = true;
}
