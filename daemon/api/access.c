#include "api/access.h"

#include <arpa/inet.h>

#include "api/rate.h"
#include "base/clock.h"
#include "base/timestamp.h"
#include "http/cors.h"

static bool refuse_until_keys_are_read(struct request *request)
{
    return refuse(&request->problem, PROBLEM_STORE_UNAVAILABLE, NULL,
                  "the server has not yet reached its store, so it cannot check keys; try again "
                  "shortly");
}

static bool admit_by_key(struct request *request, struct keyring *keyring)
{
    struct span key = span_of(request->headers.authorization), scheme;

    if (!span_split(&key, ' ', &scheme) || !key.at || !span_is_any_case(scheme, "Bearer"))
        return refuse(&request->problem, PROBLEM_UNAUTHORIZED, NULL,
                      "the Authorization header must be \"Bearer KEY\"");
    if (!keyring_identify(keyring, span_trim(key), &request->caller))
        return refuse(&request->problem, PROBLEM_UNAUTHORIZED, NULL,
                      "the key is wrong or revoked; `rngd-server key add CLIENT` makes a new one");
    return !key_has_expired(&request->caller, time(NULL)) ||
           refuse(&request->problem, PROBLEM_UNAUTHORIZED, NULL,
                  "the key expired at %s; `rngd-server key add CLIENT` makes a new one",
                  timestamp_of(request->caller.expires).text);
}

/* Drops the port, an IPv6 address's brackets, and a final dot. */
static struct span bare_host(const char *host)
{
    struct span name = span_trim(span_of(host));

    if (name.at[0] == '[')
        return (struct span){name.at + 1, strcspn(name.at + 1, "]")};
    name.length = strcspn(name.at, ": \t");
    name.length -= name.length > 0 && name.at[name.length - 1] == '.';
    return name;
}

/* Any other name could be one that a foreign page has pointed at this machine. */
static bool is_own_host(const struct options *options, const char *header)
{
    char host[256];
    struct text text = TEXT_OVER(host);
    struct in6_addr address;

    text_add_span(&text, bare_host(header));
    if (inet_pton(AF_INET, host, &address) == 1 || strcasecmp(host, "localhost") == 0 ||
        inet_pton(AF_INET6, host, &address) == 1)
        return true;
    for (size_t i = 0; i < options->allowed_hosts.count; i++)
        if (span_is_any_case(bare_host(options->allowed_hosts.at[i]), host))
            return true;
    return false;
}

static bool is_own_origin(const struct request *request)
{
    const char *origin = request->headers.origin, *host = request->headers.host;
    bool secure = span_starts_with(span_of(origin), "https://");
    const char *scheme = secure ? "https://" : "http://";

    if (!host || !span_starts_with(span_of(origin), scheme) ||
        strcasecmp(origin + strlen(scheme), host) != 0)
        return false;
    /* A proxy on the default port may have taken the TLS off. */
    return secure == request->connection->tls || (secure && !strchr(host, ':'));
}

static bool is_from_foreign_page(const struct request *request)
{
    const char *site = request->headers.sec_fetch_site;

    if (cors_allows(request))
        return false;
    return (request->headers.origin && !is_own_origin(request)) ||
           (site && strcasecmp(site, "same-origin") != 0 && strcasecmp(site, "none") != 0);
}

static bool is_over_unix_socket(const struct request *request)
{
    return request->connection->peer.ss_family == AF_UNIX;
}

static bool admit_keyless(struct request *request, const struct keyring *keyring)
{
    const struct options *options = request->service->options;
    const char *host = request->headers.host;
    const bool is_unix = is_over_unix_socket(request);
    const enum key_use use = keyring->use;
    struct key_record *caller = &request->caller;

    if (options->auth == AUTH_KEY ||
        (options->auth == AUTH_DEFAULT &&
         (request->service->reachable_from_afar || use == KEYS_IN_USE)))
        return refuse(&request->problem, PROBLEM_UNAUTHORIZED, NULL,
                      "this server needs \"Authorization: Bearer KEY\"; `rngd-server key add "
                      "CLIENT` makes a key");
    if (options->auth == AUTH_DEFAULT && use == KEYS_UNREAD)
        return refuse_until_keys_are_read(request);
    if (options->auth == AUTH_DEFAULT && request->headers.added_by_proxy)
        return refuse(&request->problem, PROBLEM_UNAUTHORIZED, NULL,
                      "a request that came through a proxy, as its %.64s header shows, needs "
                      "\"Authorization: Bearer KEY\"; `rngd-server key add CLIENT` makes a key",
                      request->headers.added_by_proxy);
    if (is_from_foreign_page(request))
        return refuse(&request->problem, PROBLEM_FOREIGN_ORIGIN, NULL,
                      "a page from another origin needs a key, or the server needs --cors-origin");
    if (!is_unix && host && !is_own_host(options, host))
        return refuse(&request->problem, PROBLEM_FOREIGN_HOST, NULL,
                      "without a key, Host must be localhost or an IP address, or the server needs "
                      "--allow-host %.64s",
                      host);

    caller->role = ROLE_ADMIN;
    if (is_unix)
        snprintf(caller->client, sizeof caller->client, "uid:%u", request->connection->uid);
    else
        COPY_STRING(caller->client, "anonymous");
    return true;
}

static bool identify(struct request *request, struct keyring *keyring)
{
    if (!request->headers.authorization)
        return admit_keyless(request, keyring);
    /* A key may yet prove good, so its refusal must be one that is worth trying again. */
    return keyring->use == KEYS_UNREAD ? refuse_until_keys_are_read(request)
                                       : admit_by_key(request, keyring);
}

/* The store is not asked, so a refusal tells nothing of which streams exist. */
static bool check_rights(struct request *request)
{
    const struct key_record *key = &request->caller;
    const struct route *route = request->route;
    const struct span stream = request->names[0];

    if (key->role < route->role)
        return refuse(&request->problem, PROBLEM_FORBIDDEN, NULL,
                      "this needs a key with the role %s, and key %s has the role %s",
                      role_names.at[route->role], key->id, role_names.at[key->role]);
    return route->needs != NEEDS_STORE || !stream.at || span_starts_with(stream, key->prefix) ||
           refuse(&request->problem, PROBLEM_FORBIDDEN, NULL,
                  "key %s reaches only the streams whose names begin with \"%s\"", key->id,
                  key->prefix);
}

static bool check_rate(struct request *request)
{
    double rate = request->service->options->rate_limit;
    double wait = rate > 0 ? rate_take(request->caller.client, rate, clock_now()) : 0;

    if (wait == 0)
        return true;
    request->retry_after = wait < 86400 ? (unsigned)wait + 1 : 86400;
    return refuse(&request->problem, PROBLEM_RATE_LIMITED, NULL,
                  "a client may make %g requests a second (--rate-limit); ask for more values in "
                  "each",
                  rate);
}

bool access_admit(struct request *request)
{
    return identify(request, store_keyring(request->service->store)) && check_rate(request) &&
           (!request->route || check_rights(request));
}

bool access_may_manage_seals(const struct request *request)
{
    return request->caller.id[0] || is_over_unix_socket(request) ||
           request->service->options->auth == AUTH_NONE;
}
