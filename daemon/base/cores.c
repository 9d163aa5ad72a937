#include "base/cores.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"

/* The kernel counts idle time in hundredths of a second, so a shorter window would be noise. */
#define WINDOW (100 * MILLISECOND)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t window_began, idle_before, used_by_borrowers;
static unsigned spare, lent;

static cpu_set_t allowed_cores(void)
{
    cpu_set_t cores;

    if (sched_getaffinity(0, sizeof cores, &cores) != 0) {
        CPU_ZERO(&cores);
        CPU_SET(0, &cores);
    }
    return cores;
}

unsigned cores_count(void)
{
    cpu_set_t cores = allowed_cores();
    return (unsigned)CPU_COUNT(&cores);
}

/* Microseconds since boot, summed. A core's line is "cpuN user nice system idle iowait ...". */
static int64_t idle_time(const cpu_set_t *cores)
{
    FILE *file = fopen("/proc/stat", "re");
    char line[256];
    int64_t ticks = 0;

    while (file && fgets(line, sizeof line, file) && span_starts_with(span_of(line), "cpu")) {
        char *at = line + strlen("cpu");
        if (!is_digit(*at) || !CPU_ISSET(strtoul(at, &at, 10), cores))
            continue;
        for (int field = 0; field < 5; field++) {
            int64_t value = strtoll(at, &at, 10);
            ticks += field >= 3 ? value : 0;
        }
    }
    if (file)
        fclose(file);
    return ticks * (SECOND / sysconf(_SC_CLK_TCK));
}

static void count_spare(int64_t now)
{
    cpu_set_t cores = allowed_cores();
    int64_t idle = idle_time(&cores), window = now - window_began;
    int64_t unused = (idle - idle_before + used_by_borrowers + window / 2) / window;

    spare = unused > 0 ? (unsigned)smaller((size_t)CPU_COUNT(&cores) - 1, (uint64_t)unused) : 0;
    window_began = now;
    idle_before = idle;
    used_by_borrowers = 0;
}

unsigned cores_borrow(unsigned most)
{
    pthread_mutex_lock(&lock);
    int64_t now = clock_now();
    if (now - window_began >= WINDOW)
        count_spare(now);

    unsigned taken = spare > lent ? (unsigned)smaller(most, spare - lent) : 0;
    lent += taken;
    pthread_mutex_unlock(&lock);
    return taken;
}

void cores_give_back(unsigned count, int64_t used)
{
    pthread_mutex_lock(&lock);
    lent -= count;
    used_by_borrowers += used;
    pthread_mutex_unlock(&lock);
}
