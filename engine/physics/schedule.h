/* The schedule: for each moving body, the next thing that will happen to it.
 *
 * The time of an impact is a function of the two segments alone, never of when it was asked
 * for, and every event starts a new segment. So the schedule can be thrown away and rebuilt at
 * any tick with no change to the match, and it is free to look ahead only as far as is cheap.
 * How far is a body's lease; when that runs out the body looks again. */
#ifndef PHYSICS_SCHEDULE_H
#define PHYSICS_SCHEDULE_H

#include "base/workers.h"
#include "physics/grid.h"
#include "physics/queue.h"
#include "physics/sift.h"

enum { LEAST_SHARED = 512 }; /* bodies, for work on them to be worth sharing among threads */

/* Bodies that are all in one place would make billions of pairs. So the neighbours of those that have a throng, which
 * is more than any in a pile has, are counted, and past a limit the world is `crowded`. Each regime keeps its own
 * count: the schedule, of the pairs that it sweeps in a tick; the solver, of those that one search would make contacts
 * of. */
enum { THRONG = 256, MOST_THRONGED_A_TICK = 3000000, MOST_THRONGED_A_SEARCH = 300000 };

/* In the order that they are taken at one instant. */
typedef enum {
    DUE_LEASE,
    DUE_SEGMENT, /* the segment ends, or crosses a trigger's border */
    DUE_PIECE,   /* `body` reaches the piece of scenery `other` */
    DUE_PAIR,    /* two bodies meet, and `body` is the lower */
} DueKind;

typedef struct {
    DueKind kind;
    double time;
    uint32_t body, other;
} Due;

typedef struct {
    Bounds bounds; /* holds the body until its lease ends */
    double lease;
    double since;             /* sweeps begin no earlier than this */
    uint32_t version;         /* counts its segments */
    uint32_t partner_version; /* that its entry in the queue assumed */
    uint32_t member;          /* its place in the impact being resolved, or NONE */
} Slot;

enum { CIRCLE_ROOM = 15, CIRCLE_UNKNOWN };

/* The bodies that could touch this one during its lease. Whichever of two searches later enters each in the
 * other's circle. That spares a search at every impact, and whenever a foreseen one falls through. */
typedef struct {
    uint32_t bodies[CIRCLE_ROOM], count; /* CIRCLE_UNKNOWN before a search, or when there are too many */
} Circle;

typedef struct {
    bool valid;
    double now;
    Grid grid;
    Queue queue;
    ARRAY(Slot) slots;
    ARRAY(Track) tracks;
    ARRAY(Circle) circles;
    ARRAY(uint8_t) motions; /* a copy of each body's, to be searched quickly */
    uint32_t motion_counts[MOTION_ASLEEP + 1];
    uint32_t walker_count;
    uint32_t last_due, upcoming[2][2]; /* the bodies of coming events, whose data is being fetched */
    ARRAY(uint32_t) near;              /* the last search's result */
    size_t thronged;                   /* neighbours found in this tick by bodies that have a throng of them */
} Schedule;

/* Makes the schedule valid. False if memory ran out. */
bool schedule_prepare(carom_World *world);
void schedule_free(Schedule *schedule);

/* Takes note of a body's new segment, and drops all that was foreseen for it. */
void schedule_note(carom_World *world, uint32_t index);
/* Notes all the solver's bodies at the end of its tick. */
void schedule_note_solved(carom_World *world);
/* Finds a noted body's next event. Note all bodies that change together before predicting any. */
void schedule_predict(carom_World *world, uint32_t index);
/* Lets coasting balls see where the solver's bodies are heading in the tick that begins. */
void schedule_forecast_solved(carom_World *world);
/* The next event before `limit`. The caller starts new segments for the bodies in it. */
bool schedule_next(carom_World *world, double limit, Due *due);

/* Lists in `near`, in order, the others that could be touching a noted body now, and gives their number. */
size_t schedule_near(carom_World *world, uint32_t index);
/* The first body from `index` on that has this motion, or NONE. */
uint32_t schedule_find(const Schedule *schedule, Motion motion, uint32_t index);

static inline uint32_t schedule_coasting_count(const Schedule *schedule) {
    return schedule->motion_counts[MOTION_FLY] + schedule->motion_counts[MOTION_SLIDE] +
           schedule->motion_counts[MOTION_ROLL];
}

/* A sweep's horizon for the time `limit`, with room for rounding so that no tie is lost. */
static inline double schedule_horizon(double limit, double start) { return limit - start + limit * 0x1p-50; }

#endif
