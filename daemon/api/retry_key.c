#include "api/retry_key.h"

#include <openssl/evp.h>

#include "codec/number/number_read.h"

#define RETRY_KEY_BYTES_MAX 255

static bool read_key_lifetime(struct request *request, int64_t *seconds)
{
    const char *header = request->headers.key_lifetime;
    uint64_t asked = RETRY_KEY_SECONDS;

    if (header && (read_unsigned(span_trim(span_of(header)), &asked) || asked == 0 ||
                   asked > RETRY_KEY_SECONDS))
        return refuse(&request->problem, PROBLEM_MALFORMED_REQUEST, "Rngd-Key-Lifetime",
                      "Rngd-Key-Lifetime is a number of seconds from 1 to %d; got \"%.*s\"",
                      RETRY_KEY_SECONDS, quoted_length(strlen(header)), header);
    *seconds = (int64_t)asked;
    return true;
}

/* The store keeps a hash, so a key may hold any bytes. */
bool retry_key_read(struct request *request, struct operation *operation)
{
    unsigned char digest[EVP_MAX_MD_SIZE];

    if (!request->headers.idempotency_key)
        return true;
    if (!read_key_lifetime(request, &operation->retry_key_seconds))
        return false;

    struct span key = span_trim(span_of(request->headers.idempotency_key));
    if (key.length == 0 || key.length > RETRY_KEY_BYTES_MAX)
        return refuse(&request->problem, PROBLEM_MALFORMED_REQUEST, "Idempotency-Key",
                      "an Idempotency-Key has 1 to 255 bytes, not %zu", key.length);
    if (!EVP_Digest(key.at, key.length, digest, NULL, EVP_sha256(), NULL))
        return refuse_no_memory(&request->problem);
    text_hex(operation->retry_key, digest, DIGEST_MAX / 2);
    return true;
}
