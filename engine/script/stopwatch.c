#include "script/stopwatch.h"

#include <time.h>

#include "base/profile.h"

bool stopwatch_has_run_out(Stopwatch *stopwatch) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    long before = stopwatch->glimpse;
    stopwatch->glimpse = 1 + now.tv_sec * 100 + now.tv_nsec / 10000000;
    if (before == 0 || before == stopwatch->glimpse) return false;
    double used = clock_of_thread();
    if (stopwatch->started == 0) stopwatch->started = used;
    return used - stopwatch->started > stopwatch->allowed;
}
