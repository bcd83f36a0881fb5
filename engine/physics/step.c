/* The step: events in order of time, and after each tick's events the contact solver.
 * Ticks in which nothing happens are skipped. */
#include "physics/coast.h"
#include "physics/drive.h"
#include "physics/foresee.h"
#include "physics/impact.h"
#include "physics/kick.h"
#include "physics/solver.h"
#include "physics/vehicle.h"
#include "physics/walker.h"

static const double DEEPEST_TOUCH = 0.005; /* share of a radius; the solver eases apart what overlaps more */

static void end_segment(World *world, uint32_t index) {
    Body *body = &world->bodies.items[index];
    double now = world->schedule.now;
    if (body->kind == BODY_DRIVEN) {
        drive_plan(world, body, now);
    } else if (impact_is_storm(world, body)) {
        world->state.counters.storms++;
        solver_take(world, index, now);
        return;
    } else {
        coast_continue(world, index, now);
        world_check_lost(world, index, now);
    }
    schedule_note(world, index);
    schedule_predict(world, index);
}

static void happen(World *world, const Due *due) {
    if (due->kind == DUE_SEGMENT) {
        end_segment(world, due->body);
    } else if (due->kind == DUE_PIECE || (foresee_is_exact(world, due->body) && foresee_is_exact(world, due->other))) {
        impact_happen(world, due);
    } else {
        solver_take(world, due->body, world_now(world));
        solver_take(world, due->other, world_now(world));
        schedule_predict(world, due->body); /* in case either was not one to take */
        schedule_predict(world, due->other);
    }
    if (schedule_coasting_count(&world->schedule) > 0) world->state.stirred = true;
}

static bool overlaps_a_body(World *world, uint32_t index) {
    const Body *ball = &world->bodies.items[index];
    double now = world_now(world), radius = ball->radius * (1 - DEEPEST_TOUCH);
    size_t count = schedule_near(world, index);
    for (size_t i = 0; i < count; i++) {
        const Body *other = &world->bodies.items[world->schedule.near.items[i]];
        if (!body_meets(ball, other->layers, other->hits)) continue;
        Pose pose = body_pose(other, now);
        Mat3 axes = mat_from_quat(pose.rotation);
        for (uint32_t part = 0; part < body_shape_count(other); part++) {
            Shape shape = world_body_shape(world, other, part, pose.position, &axes);
            if (shape_nearest(&shape, ball->path.position, 0).distance < radius) return true;
        }
    }
    return false;
}

static void plan_changed_balls(World *world) {
    Schedule *schedule = &world->schedule;
    double now = world_now(world);
    for (uint32_t i = 0; (i = schedule_find(schedule, MOTION_UNPLANNED, i)) != NONE; i++) {
        Body *ball = &world->bodies.items[i];
        Moment moment = body_moment(ball, now);
        Touches touches;
        touches_find(world, ball, moment.position, NONE, &touches);
        bool sunk = false;
        for (int k = 0; k < touches.count; k++) sunk |= touches.items[k].gap < -DEEPEST_TOUCH * ball->radius;
        if (!sunk) coast_plan(world, i, now, &moment, &touches);
        schedule_note(world, i);
        if (sunk || overlaps_a_body(world, i)) solver_take(world, i, now);
        else schedule_predict(world, i);
    }
}

static void run_tick(World *world) {
    Schedule *schedule = &world->schedule;
    State *state = &world->state;
    double end = tick_time(state->tick + 1);
    schedule->now = world_now(world);
    schedule->thronged = 0;
    plan_changed_balls(world);
    if (schedule->walker_count > 0) walkers_plan(world);
    if (world->vehicles.count > 0) vehicles_plan(world);
    if (schedule->motion_counts[MOTION_SOLVED] > 0) schedule_forecast_solved(world);
    for (Due due; !world->exhausted && schedule_next(world, end, &due);) happen(world, &due);
    schedule->now = end;
    if (schedule->motion_counts[MOTION_SOLVED] > 0 && !world->crowded) solver_run(world);
    state->tick++;
    if (world->kicks.count > 0) kicks_give(world);
    bool resting = carom_world_at_rest(world);
    if (resting && state->stirred) world_report(world, (carom_Event){.kind = CAROM_REST, .time = end}, NONE, NONE);
    state->stirred = !resting;
}

/* The first tick, before `last`, that has any work. */
static int64_t next_busy_tick(const World *world, int64_t last) {
    const Schedule *schedule = &world->schedule;
    int64_t tick = world->state.tick;
    if (schedule->motion_counts[MOTION_SOLVED] + schedule->motion_counts[MOTION_UNPLANNED] + schedule->walker_count > 0)
        return tick;
    if (world->state.stirred && schedule_coasting_count(schedule) == 0) return tick;
    const QueueEntry *first = queue_first(&schedule->queue);
    if (!first || first->time >= tick_time(last)) return last;
    int64_t busy = (int64_t)(first->time * CAROM_TICK_RATE);
    if (tick_time(busy) > first->time) busy--;
    return busy > tick ? busy : tick;
}

int64_t carom_world_step(carom_World *world, int64_t ticks) {
    int64_t first = world->state.tick, last = ticks < LAST_TICK - first ? first + ticks : LAST_TICK;
    world->events.count = 0;
    if (!world_seal(world) || !schedule_prepare(world)) world->exhausted = true;
    world->stepping = true;
    while (!world->exhausted && world->state.tick < last && world->events.count == 0) {
        world->state.tick = next_busy_tick(world, last);
        if (world->state.tick < last) run_tick(world);
    }
    world->stepping = false;
    world->schedule.now = world_now(world);
    if (!world->exhausted) return world->state.tick - first;
    world_fail(world, world->crowded ? "past the limit on contacts: too many bodies overlap or crowd together"
                                     : "out of memory");
    return -1;
}

bool carom_world_at_rest(const carom_World *world) {
    const Schedule *schedule = &world->schedule;
    if (schedule->valid && schedule_coasting_count(schedule) > 0) return false;
    if (schedule->valid && schedule->motion_counts[MOTION_SOLVED] + schedule->motion_counts[MOTION_UNPLANNED] == 0)
        return true;
    for (size_t i = 0; i < world->bodies.count; i++)
        if (!body_is_resting(&world->bodies.items[i]) && body_is_free(&world->bodies.items[i])) return false;
    return true;
}
