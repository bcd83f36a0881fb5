#include "physics/schedule.h"

#include <string.h>

#include "physics/foresee.h"
#include "physics/zone.h"

enum { MOST_CACHED = 25000 }; /* bodies whose data the processor's caches can hold */
enum { INDEX_BITS = 30, INDEX_MASK = (1 << INDEX_BITS) - 1 };

static const Vec3 NOWHERE = {1e30, 1e30, 1e30};
static const double LONGEST_LEASE = 8; /* s */

static uint64_t order_of(DueKind kind, uint32_t body, uint32_t other) {
    return (uint64_t)kind << 2 * INDEX_BITS | (uint64_t)body << INDEX_BITS | other;
}

static Due due_of(const QueueEntry *entry) {
    return (Due){(DueKind)(entry->order >> 2 * INDEX_BITS), entry->time, entry->order >> INDEX_BITS & INDEX_MASK,
                 entry->order & INDEX_MASK};
}

static double time_between(double low, double high, double velocity, double push, double spread) {
    if (push == 0 && spread == 0) return greater(low / velocity, high / velocity);
    return lesser(time_to_close(high, -velocity, -push - spread), time_to_close(-low, velocity, push - spread));
}

/* The path starts inside the space. */
static double time_inside(const Path *path, double duration, const Bounds *space) {
    Vec3 low = vec_sub(space->low, path->position), high = vec_sub(space->high, path->position), v = path->velocity,
         a = path->acceleration;
    Vec3 spread = vec_is_zero(path->jerk) ? VEC_ZERO : vec_scale(vec_abs(path->jerk), duration / 3);
    return lesser(
        time_between(low.x, high.x, v.x, a.x, spread.x),
        lesser(time_between(low.y, high.y, v.y, a.y, spread.y), time_between(low.z, high.z, v.z, a.z, spread.z)));
}

/* It changes only what is this body's own, so any thread may call it. */
static void lease(World *world, uint32_t index) {
    Schedule *schedule = &world->schedule;
    const Body *body = &world->bodies.items[index];
    Slot *slot = &schedule->slots.items[index];
    Path path = path_from(&body->path, schedule->now - body->start);
    double left = body->end - schedule->now, duration = lesser(left, LONGEST_LEASE);
    if (grid_files(&schedule->grid, body)) {
        Bounds space = grid_aim(&schedule->grid, index, path.position);
        duration = lesser(duration, time_inside(&path, left, &space));
    }
    const Scenery *scenery = world->scenery;
    if (scenery->stride < INFINITY && body_is_coasting(body)) {
        double stride = greater(greater(scenery->stride, 4 * body->radius),
                                bounds_distance(&scenery->solids.tree.nodes->bounds, path.position));
        duration = lesser(duration, path_time_within(&path, left, stride));
    }
    if (body->motion == MOTION_SOLVED) duration = lesser(duration, 2 * TICK);
    slot->bounds = bounds_grown(path_bounds(&path, duration), body->radius + FORESEE_MARGIN);
    schedule->circles.items[index].count = CIRCLE_UNKNOWN;
    bool straight = vec_is_zero(path.acceleration) && vec_is_zero(path.jerk);
    schedule->tracks.items[index] =
        (Track){path.position, schedule->now, path.velocity, straight ? body->radius + FORESEE_MARGIN : INFINITY};
    slot->lease = body_is_idle(body) || duration == left
                      ? INFINITY
                      : greater(schedule->now + duration, schedule->now * (1 + 0x1p-51));
}

static void renew_lease(World *world, uint32_t index) {
    lease(world, index);
    grid_file(&world->schedule.grid, index);
}

static bool is_present(const Body *body) { return body->motion > MOTION_UNPLANNED; }

void schedule_note(World *world, uint32_t index) {
    Schedule *schedule = &world->schedule;
    if (!schedule->valid) return;
    const Body *body = &world->bodies.items[index];
    Slot *slot = &schedule->slots.items[index];
    schedule->motion_counts[schedule->motions.items[index]]--;
    schedule->motion_counts[body->motion]++;
    schedule->motions.items[index] = body->motion;
    slot->version++;
    slot->since = body->motion == MOTION_SOLVED ? schedule->now : body->start;
    if (is_present(body)) {
        renew_lease(world, index);
    } else {
        slot->bounds = bounds_around(NOWHERE, 0);
        schedule->tracks.items[index] = (Track){.position = NOWHERE};
        grid_unfile(&schedule->grid, index);
    }
    if (!is_present(body) || body->motion == MOTION_SOLVED || body->motion == MOTION_ASLEEP)
        queue_set(&schedule->queue, (QueueEntry){.time = INFINITY, .body = index});
}

static void lease_solved(void *context, const Worker *worker) {
    World *world = context;
    Schedule *schedule = &world->schedule;
    Range range = worker_share(worker, 0, world->bodies.count);
    for (uint32_t i = (uint32_t)range.first; (i = schedule_find(schedule, MOTION_SOLVED, i)) < range.end; i++) {
        schedule->slots.items[i].version++;
        schedule->slots.items[i].since = schedule->now;
        lease(world, i);
    }
}

void schedule_note_solved(World *world) {
    Schedule *schedule = &world->schedule;
    workers_run(schedule->motion_counts[MOTION_SOLVED] >= LEAST_SHARED ? world->workers : NULL, lease_solved, world);
    for (uint32_t i = 0; (i = schedule_find(schedule, MOTION_SOLVED, i)) != NONE; i++) {
        grid_file(&schedule->grid, i);
        queue_set(&schedule->queue, (QueueEntry){.time = INFINITY, .body = i});
    }
}

static inline void consider(QueueEntry *best, double time, DueKind kind, uint32_t body, uint32_t other) {
    QueueEntry entry = {time, order_of(kind, body, other), best->body};
    if (queue_entry_before(&entry, best)) *best = entry;
}

/* Leaves in `near` the others that could touch the body within `duration`, and gives their number. */
static size_t find_near(World *world, uint32_t index, double duration) {
    Schedule *schedule = &world->schedule;
    const Grid *grid = &schedule->grid;
    uint32_t *near = schedule->near.items;
    size_t count = grid_has(grid, index) ? grid_around(grid, index, near)
                                         : grid_within(grid, bounds_around(VEC_ZERO, INFINITY), near),
           kept = 0;
    const Track *tracks = schedule->tracks.items;
    bool straight = tracks[index].radius < INFINITY;
    if (straight)
        count = WIDE_BEST(sift)(tracks, index, (uint32_t)world->bodies.count, schedule->now,
                                lesser(duration, LONGEST_LEASE), near, count);
    const Bounds *own = &schedule->slots.items[index].bounds;
    for (size_t i = 0; i < count; i++) {
        uint32_t other = near[kept] = near[i];
        __builtin_prefetch(&world->bodies.items[other]);
        __builtin_prefetch(&world->bodies.items[other].path.velocity);
        __builtin_prefetch(&schedule->slots.items[other].since);
        kept += (other != index) & ((straight && tracks[other].radius < INFINITY) ||
                                    bounds_overlap(own, &schedule->slots.items[other].bounds));
    }
    return kept;
}

static bool is_present_in(const Schedule *schedule, uint32_t index) {
    return schedule->motions.items[index] > MOTION_UNPLANNED;
}

static void join_circle(Circle *circle, uint32_t body) {
    bool known = false;
    for (uint32_t i = 0; i < CIRCLE_ROOM; i++) known |= (circle->bodies[i] == body) & (i < circle->count);
    if (known || circle->count == CIRCLE_UNKNOWN) return;
    if (circle->count < CIRCLE_ROOM) circle->bodies[circle->count] = body;
    circle->count++;
}

/* Copies the body's circle to `near`, or else searches and makes it anew. */
static size_t list_circle(World *world, uint32_t index) {
    Schedule *schedule = &world->schedule;
    Circle *circle = &schedule->circles.items[index];
    if (circle->count != CIRCLE_UNKNOWN) {
        memcpy(schedule->near.items, circle->bodies, sizeof circle->bodies);
        return circle->count;
    }
    if (world->crowded) return 0;
    size_t count = find_near(world, index, schedule->slots.items[index].lease - schedule->now);
    if (count > THRONG && grid_has(&schedule->grid, index) && (schedule->thronged += count) > MOST_THRONGED_A_TICK)
        world->exhausted = world->crowded = true;
    if (schedule->grid.largest == 0) return count; /* so few bodies that a search is as quick */
    for (size_t i = 0; i < count; i++) join_circle(&schedule->circles.items[schedule->near.items[i]], index);
    memcpy(circle->bodies, schedule->near.items, sizeof circle->bodies);
    if (count <= CIRCLE_ROOM) circle->count = (uint32_t)count;
    return count;
}

static void predict_pairs(World *world, uint32_t index, QueueEntry *best) {
    Schedule *schedule = &world->schedule;
    Slot *slots = schedule->slots.items, *slot = &slots[index];
    for (size_t i = 0, count = list_circle(world, index); i < count; i++) {
        uint32_t other = schedule->near.items[i];
        if (!is_present_in(schedule, other)) continue;
        uint32_t low = index < other ? index : other, high = index < other ? other : index;
        double time = foresee_pair(world, low, high, greater(slot->since, slots[other].since), best->time);
        if (time > best->time) continue;
        consider(best, time, DUE_PAIR, low, high);
        if (best->order == order_of(DUE_PAIR, low, high)) slot->partner_version = slots[other].version;
    }
}

/* A long path's bounds hold much that lies well to one side of it. This is the strip that it keeps to. */
typedef struct {
    Vec3 across;
    double low, high;
} Strip;

static Strip strip_of(const Path *path, double duration, double radius) {
    Vec3 across = vec_unit(vec_cross(path->velocity, VEC_UP));
    double middle = vec_dot(path->position, across);
    double bend = fabs(vec_dot(path->acceleration, across)) / 2 + fabs(vec_dot(path->jerk, across)) * duration / 6;
    double half = radius + bend * duration * duration;
    return (Strip){across, middle - half, middle + half};
}

static bool is_beside(const Strip *strip, const Shape *shape) {
    if (shape->kind != SHAPE_TRIANGLE) return false;
    double a = vec_dot(shape->corners[0], strip->across), b = vec_dot(shape->corners[1], strip->across),
           c = vec_dot(shape->corners[2], strip->across);
    return lesser(a, lesser(b, c)) > strip->high || greater(a, greater(b, c)) < strip->low;
}

static void predict_scenery(World *world, uint32_t index, QueueEntry *best) {
    const Body *ball = &world->bodies.items[index];
    Path path = path_from(&ball->path, world->schedule.now - ball->start);
    Bounds track = path_bounds(&path, best->time - world->schedule.now);
    PieceSearch search = {.index = &world->scenery->solids, .bounds = bounds_grown(track, ball->radius + TOUCH)};
    if (ball->normal.z == 1 && ball->path.jerk.z == 0)
        search.bounds.low.z += 1.5 * TOUCH; /* passes over the floor, as foresee_piece would */
    Strip strip = strip_of(&path, lesser(best->time - world->schedule.now, 1e9), ball->radius + 100 * TOUCH);
    for (uint32_t piece; (piece = scenery_next(&search)) != NONE;)
        if (!is_beside(&strip, &world->scenery->pieces.items[piece].shape))
            consider(best, foresee_piece(world, ball, piece, best->time), DUE_PIECE, index, piece);
    if (scenery_has_any(&world->scenery->zones))
        consider(best, zones_next_crossing(world, ball, bounds_grown(track, TOUCH), best->time), DUE_SEGMENT, index, 0);
}

static QueueEntry own_deadline(const World *world, uint32_t index) {
    QueueEntry entry = {world->schedule.slots.items[index].lease, order_of(DUE_LEASE, index, 0), index};
    consider(&entry, world->bodies.items[index].end, DUE_SEGMENT, index, 0);
    return entry;
}

void schedule_predict(World *world, uint32_t index) {
    const Body *body = &world->bodies.items[index];
    if (!world->schedule.valid || !is_present(body)) return;
    QueueEntry best = own_deadline(world, index);
    predict_pairs(world, index, &best);
    if (body_is_coasting(body)) predict_scenery(world, index, &best);
    best.time = greater(best.time, world->schedule.now);
    queue_set(&world->schedule.queue, best);
}

void schedule_forecast_solved(World *world) {
    Schedule *schedule = &world->schedule;
    uint32_t coasting = schedule_coasting_count(schedule);
    if (coasting + schedule->motion_counts[MOTION_DRIVEN] == 0) return;
    bool balls_look = coasting < schedule->motion_counts[MOTION_SOLVED]; /* either side may; the fewer do */
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        Motion motion = schedule->motions.items[i];
        if (motion == MOTION_SOLVED && balls_look) {
            if (schedule->slots.items[i].lease < schedule->now + TICK)
                queue_set(&schedule->queue, own_deadline(world, i));
        } else if (balls_look ? motion >= MOTION_FLY && motion <= MOTION_ROLL : motion == MOTION_SOLVED) {
            schedule->circles.items[i].count = CIRCLE_UNKNOWN;
            schedule_predict(world, i);
        }
    }
}

/* Events fall all over a crowd, so each would wait on memory many times over. This fetches for coming events, in
 * stages: their bodies, then the cells around those, then the tracks of what is in the cells. It changes no result. */
static void prefetch(World *world, uint32_t due_now) {
    Schedule *schedule = &world->schedule;
    const QueueEntry *soon = queue_soon(&schedule->queue, schedule->last_due);
    schedule->last_due = due_now;
    if (!soon) return;
    Due due = due_of(soon);
    const uint32_t sides[2] = {due.body, due.kind == DUE_PAIR ? due.other : NONE};
    for (int side = 0; side < 2; side++) {
        uint32_t index = sides[side], second = schedule->upcoming[0][side], third = schedule->upcoming[1][side];
        schedule->upcoming[1][side] = second;
        schedule->upcoming[0][side] = index;
        if (second != NONE) grid_prefetch(&schedule->grid, second);
        bool fetches_tracks = third != NONE && grid_has(&schedule->grid, third);
        for (size_t i = fetches_tracks ? grid_around(&schedule->grid, third, schedule->near.items) : 0; i-- > 0;)
            __builtin_prefetch(&schedule->tracks.items[schedule->near.items[i]]);
        if (index == NONE) continue;
        for (size_t offset = 0; offset < offsetof(Body, rotation) + 64; offset += 64)
            __builtin_prefetch((const char *)&world->bodies.items[index] + offset);
        __builtin_prefetch(&schedule->slots.items[index]);
        __builtin_prefetch(&schedule->slots.items[index].member);
        __builtin_prefetch(&schedule->circles.items[index]);
        __builtin_prefetch(&schedule->grid.links.items[index]);
    }
}

bool schedule_next(World *world, double limit, Due *due) {
    Schedule *schedule = &world->schedule;
    for (const QueueEntry *first; (first = queue_first(&schedule->queue)) && first->time < limit;) {
        uint32_t index = first->body;
        *due = due_of(first);
        if (world->bodies.count > MOST_CACHED) prefetch(world, index);
        schedule->now = first->time;
        if (due->kind == DUE_LEASE) {
            renew_lease(world, index);
        } else {
            uint32_t partner = due->body == index ? due->other : due->body;
            if (due->kind != DUE_PAIR ||
                schedule->slots.items[partner].version == schedule->slots.items[index].partner_version)
                return true;
        }
        schedule_predict(world, index);
    }
    return false;
}

bool schedule_prepare(World *world) {
    Schedule *schedule = &world->schedule;
    if (schedule->valid) return true;
    size_t count = world->bodies.count;
    schedule->now = world_now(world);
    if (!array_resize(&schedule->slots, count + 1) || !array_resize(&schedule->motions, count + 1) ||
        !array_resize(&schedule->near, grid_search_room(count) + CIRCLE_ROOM) ||
        !array_resize(&schedule->tracks, count + 1) || !array_resize(&schedule->circles, count + 1) ||
        !queue_reset(&schedule->queue, count) ||
        !grid_reset(&schedule->grid, world->bodies.items, count, schedule->now))
        return false;
    memset(schedule->motions.items, MOTION_OUT, count + 1);
    memset(schedule->motion_counts, 0, sizeof schedule->motion_counts);
    schedule->motion_counts[MOTION_OUT] = (uint32_t)count;
    schedule->tracks.items[count] = (Track){.position = NOWHERE};
    schedule->thronged = schedule->walker_count = schedule->last_due = 0;
    memset(schedule->upcoming, 0, sizeof schedule->upcoming);
    schedule->valid = true;
    for (uint32_t i = 0; i < count; i++) {
        schedule->slots.items[i].member = NONE;
        schedule->walker_count += world->bodies.items[i].kind == BODY_WALKER;
        schedule_note(world, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Body *body = &world->bodies.items[i];
        if (body_is_idle(body)) queue_set(&schedule->queue, own_deadline(world, i)); /* whatever moves will see it */
        else if (body->motion != MOTION_SOLVED) schedule_predict(world, i);
    }
    return true;
}

void schedule_free(Schedule *schedule) {
    grid_free(&schedule->grid);
    queue_free(&schedule->queue);
    array_free(&schedule->slots);
    array_free(&schedule->tracks);
    array_free(&schedule->circles);
    array_free(&schedule->motions);
    array_free(&schedule->near);
}

size_t schedule_near(World *world, uint32_t index) {
    const Track *tracks = world->schedule.tracks.items;
    uint32_t *near = world->schedule.near.items;
    size_t kept = 0;
    for (size_t i = 0, count = list_circle(world, index); i < count; i++) {
        uint32_t other = near[i];
        if (!is_present_in(&world->schedule, other) ||
            !tracks_may_touch(&tracks[index], &tracks[other], world->schedule.now))
            continue;
        size_t at = kept++;
        for (; at > 0 && near[at - 1] > other; at--) near[at] = near[at - 1];
        near[at] = other;
    }
    return kept;
}

uint32_t schedule_find(const Schedule *schedule, Motion motion, uint32_t index) {
    if (schedule->motion_counts[motion] == 0) return NONE;
    const uint8_t *found = memchr(schedule->motions.items + index, (int)motion, schedule->motions.count - index);
    return found ? (uint32_t)(found - schedule->motions.items) : NONE;
}
