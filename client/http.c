#include "config.h"

#include "http.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "progress.h"

#define DEFAULT_URL "http://127.0.0.1:7464"
#define TRIES 8
#define PATIENCE_SECONDS 60
#define HELP_PATIENCE_SECONDS 2

static CURL *curl;
static const char *daemon_name;
static struct buffer base_url, authorization;
static char failure[1024];
static time_t patience;

struct transfer {
    http_sink *sink;
    bool progress;
    size_t received, delivered; /* in this try, and in all */
    struct buffer refusal;
    char state[400]; /* the Rngd-State header of the bytes delivered */
    time_t last_activity;
    curl_off_t uploaded;
};

static void add_escaped(struct buffer *out, const char *text)
{
    char *escaped = must(curl_easy_escape(curl, text, 0));

    buffer_add(out, escaped);
    curl_free(escaped);
}

void add_segment(struct buffer *target, const char *segment)
{
    if (!*segment)
        die(EXIT_USAGE, "a name cannot be empty");
    buffer_add(target, "/");
    add_escaped(target, segment);
}

void add_field(struct buffer *form, const char *name, const char *value)
{
    if (form->length > 0 && form->at[form->length - 1] != '?')
        buffer_add(form, "&");
    add_escaped(form, name);
    buffer_add(form, "=");
    add_escaped(form, value);
}

void add_fields(struct buffer *form, const struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->field_count; i++)
        add_field(form, arguments->fields[i].name, arguments->fields[i].value);
}

static void read_key(const struct arguments *arguments)
{
    struct buffer file = arguments->key_file ? read_file(arguments->key_file) : (struct buffer){0};
    const char *key = file.at ? file.at : getenv("RNGD_KEY"), *blanks = " \t\r\n";

    if (!key)
        return;
    key += strncmp(key, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    key += strspn(key, blanks);

    size_t length = strcspn(key, blanks);
    if (key[length + strspn(key + length, blanks)] || (file.at && length == 0))
        die(EXIT_FAILURE, "%s must hold one key and nothing else",
            file.at ? arguments->key_file : "RNGD_KEY");
    if (length > 0) {
        buffer_add(&authorization, "Authorization: Bearer ");
        buffer_add_bytes(&authorization, key, length);
    }
    free(file.at);
}

static long status_so_far(void)
{
    long status = 0;

    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static size_t on_header(char *line, size_t one, size_t length, void *context)
{
    struct transfer *transfer = context;
    char copy[sizeof transfer->state];

    (void)one;
    snprintf(copy, sizeof copy, "%.*s", (int)length, line);
    if (strncasecmp(copy, "Rngd-State:", 11) == 0) {
        /* Moving or deleting a stream forgets its keys, and a retry is then a new draw. */
        if (transfer->delivered > 0 && strcmp(copy, transfer->state) != 0)
            die(EXIT_FAILURE, "the reply was cut short, and the stream has since been moved, so "
                              "the rest cannot be fetched");
        memcpy(transfer->state, copy, sizeof copy);
    }
    if (transfer->progress)
        progress_read_header(line, length);
    return length;
}

static size_t on_body(char *bytes, size_t one, size_t length, void *context)
{
    struct transfer *transfer = context;

    (void)one;
    if (status_so_far() >= 300) {
        buffer_add_bytes(&transfer->refusal, bytes, length);
        return length;
    }

    /* A replay has the same bytes, so what an earlier try delivered is passed over. */
    transfer->received += length;
    if (transfer->received > transfer->delivered) {
        size_t fresh = transfer->received - transfer->delivered;
        transfer->sink(bytes + length - fresh, fresh);
        transfer->delivered += fresh;
        if (transfer->progress)
            progress_advance(bytes + length - fresh, fresh);
    }
    transfer->last_activity = time(NULL);
    return length;
}

/* libcurl's own speed limit would also count the time that a slow reader of our output takes. */
static int is_stalled(void *context, curl_off_t to_download, curl_off_t downloaded,
                      curl_off_t to_upload, curl_off_t uploaded)
{
    struct transfer *transfer = context;

    (void)to_download, (void)downloaded, (void)to_upload;
    if (uploaded != transfer->uploaded)
        transfer->last_activity = time(NULL);
    transfer->uploaded = uploaded;
    return time(NULL) - transfer->last_activity > patience;
}

static void close_http(void)
{
    curl_easy_cleanup(curl);
    curl_global_cleanup();
}

void http_open(const struct arguments *arguments)
{
    const char *url = arguments->url ? arguments->url : getenv("RNGD_URL");

    daemon_name = url = url && *url ? url : DEFAULT_URL;
    curl = must(curl_easy_init());
    atexit(close_http);
    if (strncmp(url, "unix:", 5) == 0) {
        curl_easy_setopt(curl, CURLOPT_UNIX_SOCKET_PATH, url + 5);
        url = "http://localhost";
    }
    buffer_add(&base_url, url);
    while (base_url.length > 0 && base_url.at[base_url.length - 1] == '/')
        base_url.at[--base_url.length] = '\0';
    read_key(arguments);

    /* A proxy cannot reach this machine's loopback, whatever http_proxy says. */
    if (!getenv("no_proxy") && !getenv("NO_PROXY"))
        curl_easy_setopt(curl, CURLOPT_NOPROXY, "localhost,127.0.0.1,::1");
    if (arguments->cacert)
        curl_easy_setopt(curl, CURLOPT_CAINFO, arguments->cacert);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "rngd-client/" PACKAGE_VERSION);
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, 262144L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 10L);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_stalled);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    patience = arguments->help ? HELP_PATIENCE_SECONDS : PATIENCE_SECONDS;
}

static void describe_refusal(long status, const struct buffer *body)
{
    json_t *problem = body->at ? json_loadb(body->at, body->length, 0, NULL) : NULL;
    const char *detail = json_string_value(json_object_get(problem, "detail"));

    if (detail)
        snprintf(failure, sizeof failure, "%s%s", detail,
                 status == 401 ? " (give it with --key-file or RNGD_KEY)" : "");
    else
        snprintf(failure, sizeof failure, "%s answered with status %ld; is it rngd-server?",
                 daemon_name, status);
    json_decref(problem);
}

/* Returns whether it succeeded. *passing tells whether the fault may pass. */
static bool try_once(struct transfer *transfer, bool first, bool *passing)
{
    char cause[CURL_ERROR_SIZE] = "";

    transfer->received = transfer->refusal.length = 0;
    transfer->last_activity = time(NULL);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause);
    CURLcode result = curl_easy_perform(curl);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, NULL);
    progress_end();

    long status = status_so_far();
    *passing = result == CURLE_OK
                   ? status == 429 || (status >= 502 && status <= 504)
                   : !first || result == CURLE_GOT_NOTHING || result == CURLE_PARTIAL_FILE ||
                         result == CURLE_SEND_ERROR || result == CURLE_RECV_ERROR ||
                         result == CURLE_ABORTED_BY_CALLBACK;
    if (result == CURLE_COULDNT_CONNECT)
        snprintf(failure, sizeof failure,
                 "no daemon is running at %s; start rngd-server, or name another with --url",
                 daemon_name);
    else if (result == CURLE_ABORTED_BY_CALLBACK)
        snprintf(failure, sizeof failure, "%s has sent nothing for %d s", daemon_name,
                 (int)patience);
    else if (result != CURLE_OK)
        snprintf(failure, sizeof failure, "the call to %s failed: %s%s", daemon_name,
                 cause[0] ? cause : curl_easy_strerror(result),
                 result == CURLE_PEER_FAILED_VERIFICATION ? " (--cacert FILE names one to trust)"
                                                          : "");
    else if (status >= 300)
        describe_refusal(status, &transfer->refusal);
    return result == CURLE_OK && status < 300;
}

static struct curl_slist *add_header(struct curl_slist *list, const char *start, const char *value)
{
    struct buffer line = {0};

    if (!value)
        return list;
    buffer_add(&line, start);
    buffer_add(&line, value);
    list = must(curl_slist_append(list, line.at));
    free(line.at);
    return list;
}

bool http_call(struct call *call, http_sink *sink)
{
    struct transfer transfer = {.sink = sink, .progress = call->progress};
    struct curl_slist *headers = add_header(NULL, "", authorization.at);
    struct buffer url = {0};
    bool passing;

    headers = add_header(headers, "Idempotency-Key: ", call->retry_key);
    buffer_add(&url, base_url.at);
    buffer_add(&url, call->target.at);
    curl_easy_setopt(curl, CURLOPT_URL, url.at);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)call->body.length);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call->body.at ? call->body.at : "");
    curl_easy_setopt(curl, CURLOPT_HTTPGET, (long)(strcmp(call->method, "GET") == 0));
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, call->method);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);

    bool done = try_once(&transfer, true, &passing);
    for (unsigned tries = 1; !done && passing && call->retry_key && tries < TRIES; tries++) {
        usleep(50000U << tries); /* about 13 s in all, enough for a restart */
        done = try_once(&transfer, false, &passing);
    }
    if (!done && passing && call->retry_key)
        snprintf(failure + strlen(failure), sizeof failure - strlen(failure), RETRY_ADVICE,
                 call->retry_key);

    curl_slist_free_all(headers);
    free(url.at);
    free(transfer.refusal.at);
    free(call->target.at);
    free(call->body.at);
    return done;
}

static struct buffer collected;

static void collect(const char *bytes, size_t length)
{
    buffer_add_bytes(&collected, bytes, length);
}

json_t *http_call_json(struct call *call)
{
    collected.length = 0;
    if (!http_call(call, collect))
        return NULL;

    json_t *reply =
        collected.length ? json_loadb(collected.at, collected.length, 0, NULL) : json_object();
    if (!reply)
        snprintf(failure, sizeof failure, "%s did not answer in JSON; is it rngd-server?",
                 daemon_name);
    return reply;
}

json_t *http_get_json(const char *path)
{
    struct call call = {.method = "GET"};

    buffer_add(&call.target, path);
    return http_call_json(&call);
}

const char *http_failure(void)
{
    return failure;
}
