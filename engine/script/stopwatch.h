/* A stopwatch catches what counting cannot.
 *
 * One instruction can be slow: it may compare two very long strings, or pass on a million arguments. So a call is also
 * timed, by its own thread's use of the processor, which a busy machine does not change. The allowance is many times
 * what the counted work needs, so that only a script that is written to be slow can meet it. */
#ifndef SCRIPT_STOPWATCH_H
#define SCRIPT_STOPWATCH_H

#include <stdbool.h>

/* To start one, set only `allowed`. */
typedef struct {
    double allowed; /* s */
    double started; /* 0 until it has run for long enough to be worth reading the slower clock */
    long glimpse;   /* of a quick, coarse clock, in hundredths of a second; 0 before the first */
} Stopwatch;

bool stopwatch_has_run_out(Stopwatch *stopwatch);

#endif
