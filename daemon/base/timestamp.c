#include "base/timestamp.h"

#include <time.h>

#include "base/text.h"

struct timestamp timestamp_of(int64_t seconds)
{
    struct timestamp stamp = {""};
    const time_t moment = seconds;
    struct tm parts;

    if (gmtime_r(&moment, &parts))
        strftime(stamp.text, sizeof stamp.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return stamp;
}

static bool take_one_of(const char **at, const char *characters)
{
    const bool found = **at && strchr(characters, **at);

    *at += found;
    return found;
}

static bool take_number(const char **at, int digits, int most, int *number)
{
    for (*number = 0; digits > 0 && is_digit(**at); digits--)
        *number = 10 * *number + *(*at)++ - '0';
    return digits == 0 && *number <= most;
}

static bool take_date(const char **at, int64_t *seconds)
{
    int year, month, day;

    if (!take_number(at, 4, 9999, &year) || !take_one_of(at, "-") ||
        !take_number(at, 2, 12, &month) || !take_one_of(at, "-") || !take_number(at, 2, 31, &day))
        return false;

    /* timegm() carries a day that the month lacks into another month. */
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    *seconds = timegm(&date);
    return date.tm_mon == month - 1;
}

static bool take_hours_and_minutes(const char **at, int *seconds)
{
    int hours, minutes;

    if (!take_number(at, 2, 23, &hours) || !take_one_of(at, ":") ||
        !take_number(at, 2, 59, &minutes))
        return false;
    *seconds = 60 * (60 * hours + minutes);
    return true;
}

/* Gives the seconds from the date's start in UTC. */
static bool take_time(const char **at, int *seconds)
{
    int clock, second, offset = 0;

    if (!take_hours_and_minutes(at, &clock) || !take_one_of(at, ":") ||
        !take_number(at, 2, 60, &second))
        return false;
    if (**at == '.' && is_digit((*at)[1]))
        *at += 1 + strspn(*at + 1, "0123456789");

    const bool is_behind = **at == '-';
    if (!take_one_of(at, "Zz") && !(take_one_of(at, "+-") && take_hours_and_minutes(at, &offset)))
        return false;
    *seconds = clock + second + (is_behind ? offset : -offset);
    return true;
}

bool timestamp_read(const char *text, int64_t *seconds)
{
    int into_day = 0;

    if (!take_date(&text, seconds) || (take_one_of(&text, "Tt ") && !take_time(&text, &into_day)))
        return false;
    *seconds += into_day;
    return !*text;
}
