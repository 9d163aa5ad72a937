#include "api/rate.h"

#include <search.h>
#include <stdlib.h>

#include "base/clock.h"
#include "store/operation.h"

struct bucket {
    char client[CLIENT_NAME_MAX]; /* first, so that a name and its bucket compare alike */
    double tokens;
    int64_t filled;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *buckets;

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

static struct bucket *bucket_of(const char *client, double burst, int64_t now)
{
    struct bucket **found = tfind(client, &buckets, compare_names);
    if (found)
        return *found;

    struct bucket *bucket = malloc(sizeof *bucket);
    if (!bucket)
        return NULL;
    *bucket = (struct bucket){.tokens = burst, .filled = now};
    COPY_STRING(bucket->client, client);
    if (tsearch(bucket, &buckets, compare_names))
        return bucket;
    free(bucket);
    return NULL;
}

double rate_take(const char *client, double per_second, int64_t now)
{
    double burst = per_second > 1 ? per_second : 1, wait = 1;

    pthread_mutex_lock(&lock);
    struct bucket *bucket = bucket_of(client, burst, now);
    if (bucket) {
        if (now > bucket->filled) {
            bucket->tokens += (double)(now - bucket->filled) / SECOND * per_second;
            bucket->tokens = bucket->tokens < burst ? bucket->tokens : burst;
            bucket->filled = now;
        }
        wait = bucket->tokens >= 1 ? 0 : (1 - bucket->tokens) / per_second;
        bucket->tokens -= wait == 0;
    }
    pthread_mutex_unlock(&lock);
    return wait;
}

void rate_clear(void)
{
    tdestroy(buckets, free);
    buckets = NULL;
}
