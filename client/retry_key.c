#include "retry_key.h"

#include <math.h>
#include <sys/random.h>

#include "arguments.h"

/* A key that we make up lives an hour, and longer if a slow reader could need it. */
#define KEY_SECONDS_LEAST 3600
#define KEY_SECONDS_MOST 86400
#define SLOW_VALUES_PER_SECOND 100

/* It carries its own expiry, since the daemon would take an expired key for a new draw. */
#define KEY_PREFIX "rngd-client-until-"

static const char *retry_key;
static time_t key_expiry; /* 0 if the key is the user's own */

static void advise_retry(int status, void *call)
{
    double minutes = floor(fmax(0, difftime(key_expiry, time(NULL))) / 60);

    if (status != EXIT_SUCCESS && ((struct call *)call)->may_have_acted)
        warn("to lose no values, repeat the command with --retry-key %s within %s", retry_key,
             key_expiry ? text_of("%.0f minutes", minutes) : "24 hours of the key's first use");
}

static void make_key(struct call *call, double values)
{
    double reading = fmax(0, values) / SLOW_VALUES_PER_SECOND;
    long life = (long)fmin(KEY_SECONDS_LEAST + reading, KEY_SECONDS_MOST);
    unsigned long long random[2];

    if (getrandom(random, sizeof random, 0) != sizeof random)
        die(EXIT_FAILURE, "cannot make a retry key: %m");
    key_expiry = time(NULL) + life;
    retry_key = text_of(KEY_PREFIX "%ld-%016llx%016llx", (long)key_expiry, random[0], random[1]);
    call->headers = must(curl_slist_append(NULL, text_of("Rngd-Key-Lifetime: %ld", life)));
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

void retry_key_add(struct call *call, double values)
{
    retry_key = option("retry-key");
    if (retry_key)
        check_key();
    else
        make_key(call, values);
    call->headers =
        must(curl_slist_append(call->headers, text_of("Idempotency-Key: %s", retry_key)));
    on_exit(advise_retry, call);
}
