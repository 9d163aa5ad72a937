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

/* RFC 3339's numbers have fixed widths, which strptime() does not ask for. NULL if it is not so. */
static const char *take(const char *text, const char *format, size_t length, struct tm *parts)
{
    const char *end = strptime(text, format, parts);

    return end == text + length && strcspn(text, " ") >= length ? end : NULL;
}

/* From the time of day to the end of its zone. */
static const char *take_time(const char *text, struct tm *parts)
{
    const char *at = take(text, "%H:%M:%S", strlen("00:00:00"), parts);

    if (at && at[0] == '.' && is_digit(at[1]))
        at += 1 + strspn(at + 1, "0123456789");
    if (!at || *at == 'Z' || *at == 'z')
        return at ? at + 1 : NULL;

    struct tm zone = {0};
    const char *end =
        *at == '+' || *at == '-' ? take(at + 1, "%H:%M", strlen("00:00"), &zone) : NULL;
    parts->tm_min += (*at == '+' ? -1 : 1) * (60 * zone.tm_hour + zone.tm_min);
    return end;
}

bool timestamp_read(const char *text, int64_t *seconds)
{
    struct tm date = {0}, clock = {0};
    const char *at = take(text, "%Y-%m-%d", strlen("2000-01-01"), &date);
    const int month = date.tm_mon;

    if (at && *at && strchr("Tt ", *at))
        at = take_time(at + 1, &clock);
    /* timegm() carries a day that the month lacks into another month. */
    *seconds = timegm(&date) + 60 * (60 * (int64_t)clock.tm_hour + clock.tm_min) + clock.tm_sec;
    return at && !*at && date.tm_mon == month;
}
