/* Lists of the names that would be right, and refusals that offer them. */
#ifndef RNGD_NAMES_H
#define RNGD_NAMES_H

#include "base/problem.h"
#include "base/text.h"

#define NAMES_MAX 64

struct names {
    size_t count;
    const char *at[NAMES_MAX];
};

static inline bool name_matches(struct span typed, const char *name)
{
    return rngd_name_matches(typed.at, typed.length, name);
}

/* Adds a name and returns true, unless it is NULL. This suits the catalogue's *_at() calls. */
bool names_add(struct names *names, const char *name);

/* False if none matches. */
bool names_find(const struct names *names, struct span typed, size_t *index);

/* Adds `did you mean "std"? Known: mean, std`. The hint is the nearest name, if NULL is given. */
void names_advise(const struct names *names, struct span typed, const char *hint, struct text *out);

/* Refuses with that advice. `what` is "engine", "distribution" and so on. */
void names_refuse(const struct names *names, struct span typed, const char *hint, const char *what,
                  enum problem_code code, struct problem *problem);

/* Finds the name, or refuses. */
bool names_choose(const struct names *names, struct span typed, const char *what,
                  enum problem_code code, size_t *index, struct problem *problem);

#endif
