#include "base/names.h"

#define LONGEST_COMPARED 32

static char fold(char c)
{
    if (c == '_')
        return '-';
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool name_matches(struct span typed, const char *name)
{
    size_t i = 0;

    while (i < typed.length && name[i] && fold(typed.at[i]) == fold(name[i]))
        i++;
    return i == typed.length && !name[i];
}

bool names_add(struct names *names, const char *name)
{
    if (!name || names->count == NAMES_MAX)
        return false;
    names->at[names->count++] = name;
    return true;
}

bool names_find(const struct names *names, struct span typed, size_t *index)
{
    for (*index = 0; *index < names->count; ++*index)
        if (name_matches(typed, names->at[*index]))
            return true;
    return false;
}

/* Insertions, deletions and replacements that turn one into the other. */
static size_t edit_distance(struct span typed, const char *name)
{
    size_t row[LONGEST_COMPARED + 1];
    size_t width = smaller(typed.length, LONGEST_COMPARED);

    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = diagonal + (fold(typed.at[j - 1]) != fold(*name));
            diagonal = row[j];
            row[j] = smaller(replaced, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

static const char *nearest(const struct names *names, struct span typed)
{
    const char *best = NULL;
    size_t best_cost = SIZE_MAX;

    for (size_t i = 0; i < names->count; i++) {
        size_t length = strlen(names->at[i]);
        size_t longer = length > typed.length ? length : typed.length;
        size_t shorter = smaller(length, typed.length);
        size_t distance = edit_distance(typed, names->at[i]);

        /* An abbreviation, such as "philox", is far by distance but plainly meant. */
        bool abbreviates =
            shorter >= 3 && distance == longer - shorter && fold(typed.at[0]) == names->at[i][0];
        size_t cost = 2 * (abbreviates ? smaller(distance, 2) : distance) + !abbreviates;
        if ((abbreviates || 2 * distance <= longer) && cost < best_cost) {
            best = names->at[i];
            best_cost = cost;
        }
    }
    return best;
}

void names_advise(const struct names *names, struct span typed, const char *hint, struct text *out)
{
    if (!hint)
        hint = nearest(names, typed);
    if (hint)
        text_printf(out, "did you mean \"%s\"? ", hint);
    if (names->count == 0)
        text_add(out, "this route takes none");
    for (size_t i = 0; i < names->count; i++)
        text_printf(out, "%s%s", i ? ", " : hint ? "Known: " : "known: ", names->at[i]);
}

void names_refuse(const struct names *names, struct span typed, const char *hint, const char *what,
                  enum problem_code code, struct problem *problem)
{
    char advice[sizeof problem->detail];
    struct text text = TEXT_OVER(advice);

    names_advise(names, typed, hint, &text);
    problem_describe(problem, code, code == PROBLEM_NOT_FOUND ? NULL : what,
                     "there is no %s \"%.*s\"; %s", what, quoted_length(typed.length), typed.at,
                     advice);
}

bool names_choose(const struct names *names, struct span typed, const char *what,
                  enum problem_code code, size_t *index, struct problem *problem)
{
    if (names_find(names, typed, index))
        return true;
    names_refuse(names, typed, NULL, what, code, problem);
    return false;
}
