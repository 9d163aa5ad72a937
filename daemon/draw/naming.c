#include "draw/naming.h"

#include <openssl/evp.h>

#include "codec/in/field_text.h"

struct hashing {
    EVP_MD_CTX *after_label, *hash;
    uint64_t *subsequences;
    size_t count;
    struct problem *problem;
};

static bool hash_name(void *context, struct span name)
{
    struct hashing *hashing = context;
    unsigned char digest[EVP_MAX_MD_SIZE];

    if (!EVP_MD_CTX_copy_ex(hashing->hash, hashing->after_label) ||
        !EVP_DigestUpdate(hashing->hash, name.at, name.length) ||
        !EVP_DigestFinal_ex(hashing->hash, digest, NULL))
        return refuse_no_memory(hashing->problem);
    memcpy(&hashing->subsequences[hashing->count++], digest, sizeof(uint64_t));
    return true;
}

static bool hash_ids(const struct fields *fields, const struct field *ids, struct hashing *hashing)
{
    const struct field *label = fields_find(fields, "label");
    struct span text = {0};

    if (label && !field_text(fields, label, &text))
        return false;
    if (!hashing->after_label || !hashing->hash ||
        !EVP_DigestInit_ex(hashing->after_label, EVP_sha256(), NULL) ||
        (label && (!EVP_DigestUpdate(hashing->after_label, text.at, text.length) ||
                   !EVP_DigestUpdate(hashing->after_label, "", 1))))
        return refuse_no_memory(fields->problem);
    return field_each_text(fields, ids, hash_name, hashing);
}

bool ids_read(const struct fields *fields, struct ids *ids)
{
    const struct field *field = fields_find(fields, "ids");

    if (!field)
        return true;

    struct hashing hashing = {
        .subsequences =
            arena_alloc(fields->arena, field_most_texts(field) * sizeof(uint64_t), fields->problem),
        .after_label = EVP_MD_CTX_new(),
        .hash = EVP_MD_CTX_new(),
        .problem = fields->problem};
    bool is_read = hashing.subsequences && hash_ids(fields, field, &hashing);

    EVP_MD_CTX_free(hashing.after_label);
    EVP_MD_CTX_free(hashing.hash);
    *ids = (struct ids){hashing.subsequences, hashing.count};
    return is_read;
}

static bool take_label(const struct fields *fields, const struct field *label, struct state *state)
{
    unsigned char digest[EVP_MAX_MD_SIZE];
    struct span text;

    if (!field_text(fields, label, &text))
        return false;
    if (!EVP_Digest(text.at, text.length, digest, NULL, EVP_sha256(), NULL))
        return refuse_no_memory(fields->problem);
    memcpy(&state->numbers[STATE_SUBSEQUENCE], digest, sizeof(uint64_t));
    state->given[STATE_SUBSEQUENCE] = true;
    return true;
}

bool naming_apply(const struct fields *fields, struct state *state)
{
    const struct field *ids = fields_find(fields, "ids"),
                       *named = ids ? ids : fields_find(fields, "label");

    if (!named)
        return true;
    if (state->engine && !(rngd_engine_flags(state->engine) & RNGD_ENGINE_COUNTER))
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, "engine",
                      "a draw with %s needs a counter-based engine, such as the default; got %s",
                      named->name, rngd_engine_name(state->engine));
    if (state->given[STATE_SUBSEQUENCE])
        return refuse(fields->problem, PROBLEM_INVALID_FIELD, "subsequence",
                      "give %s or subsequence, not both, since each chooses the subsequence",
                      named->name);
    if (!state->given[STATE_SEED])
        return refuse(
            fields->problem, PROBLEM_INVALID_FIELD, "seed",
            "a draw with %s needs a seed, or the same text would give new values each time",
            named->name);
    return ids || take_label(fields, named, state);
}

void state_drop_subsequence(char *state)
{
    char *field = strstr(state, "&subsequence=");

    if (field) {
        const char *rest = strchrnul(field + 1, '&');
        memmove(field, rest, strlen(rest) + 1);
    }
}
