#include "match/track.h"

#include "physics/archive.h"

enum { IN_PLAY = TRACK_VALUES - 1 };

static const double STEPS_IN_A_RADIUS = 256, LARGEST_STEP = 4e-3 /* m */, TURN_STEP = 1.0 / 1024,
                    SPIN_STEP = 0.25 /* rad/s */;

static double step_of(const Body *body) { return clamp(body->radius / STEPS_IN_A_RADIUS, 1e-6, LARGEST_STEP); }

static void measure(const World *world, const Body *body, int64_t values[TRACK_VALUES]) {
    Moment moment = body_moment(body, world_now(world));
    Vec3 place = vec_scale(moment.position, 1 / step_of(body)), spin = vec_scale(moment.spin, TURN_STEP / SPIN_STEP);
    Quat turn =
        body->kind == BODY_BALL ? (Quat){spin.x, spin.y, spin.z, 0} : body_pose(body, world_now(world)).rotation;
    const double exact[TRACK_VALUES] = {place.x,
                                        place.y,
                                        place.z,
                                        turn.x / TURN_STEP,
                                        turn.y / TURN_STEP,
                                        turn.z / TURN_STEP,
                                        turn.w / TURN_STEP,
                                        body->motion != MOTION_OUT};
    for (int i = 0; i < TRACK_VALUES; i++) values[i] = llround(exact[i]);
}

static void advance(Trace *trace, int value, int64_t surprise) {
    trace->changes[value] += surprise;
    trace->values[value] += trace->changes[value];
}

void track_write(Traces *traces, const World *world, Buffer *bytes) {
    for (size_t body = 0, passed = 0; body < traces->count && body < world->bodies.count; body++, passed++) {
        Trace *trace = &traces->items[body];
        int64_t surprises[TRACK_VALUES];
        unsigned which = 0;
        measure(world, &world->bodies.items[body], surprises);
        for (int i = 0; i < TRACK_VALUES; i++) {
            surprises[i] -= trace->values[i] + trace->changes[i];
            advance(trace, i, surprises[i]);
            which |= (unsigned)(surprises[i] != 0) << i;
        }
        if (!which) continue;
        buffer_put_count(bytes, passed);
        buffer_put_byte(bytes, which);
        for (int i = 0; i < TRACK_VALUES; i++)
            if (surprises[i]) buffer_put_integer(bytes, surprises[i]);
        passed = SIZE_MAX; /* so that it is 0 at the next body */
    }
}

bool track_read(Traces *traces, Reader reader) {
    const int64_t largest = INT64_C(1) << 44;
    uint64_t next = reader.left > 0 ? reader_count(&reader) : UINT64_MAX;
    for (size_t body = 0; body < traces->count; body++) {
        unsigned which = body == next ? reader_byte(&reader) : 0;
        for (int i = 0; i < TRACK_VALUES; i++) {
            int64_t surprise = which >> i & 1 ? reader_integer(&reader) : 0;
            if (surprise > largest || surprise < -largest || llabs(traces->items[body].values[i]) > largest)
                return false;
            advance(&traces->items[body], i, surprise);
        }
        if (body == next && reader.left > 0) next += 1 + reader_count(&reader);
    }
    return !reader.failed && reader.left == 0;
}

static Vec3 vector_of(const int64_t *values, double step) {
    return vec_scale((Vec3){(double)values[0], (double)values[1], (double)values[2]}, step);
}

static Quat rotation_of(const int64_t *values) {
    return quat_unit((Quat){(double)values[0], (double)values[1], (double)values[2], (double)values[3]});
}

void track_show(const Traces *traces, World *world, int64_t ticks_before, int64_t gap) {
    for (size_t i = 0; i < traces->count && i < world->bodies.count; i++) {
        Body *body = &world->bodies.items[i];
        if (body->kind == BODY_VACANT) continue;
        const Trace *trace = &traces->items[i];
        int64_t before[TRACK_VALUES];
        for (int k = 0; k < TRACK_VALUES; k++) before[k] = trace->values[k] - (gap > 0 ? trace->changes[k] : 0);
        const int64_t *near = 2 * ticks_before > gap ? before : trace->values;
        double share = gap > 0 ? 1 - (double)ticks_before / (double)gap : 1, step = step_of(body);
        Vec3 from = vector_of(before, step), to = vector_of(trace->values, step);
        Moment moment = {vec_lerp(from, to, share),
                         gap > 0 ? vec_scale(vec_sub(to, from), 1 / tick_time(gap)) : VEC_ZERO};
        if (trace->changes[IN_PLAY] != 0 || vec_length(moment.velocity) > CAROM_MAX_SPEED)
            moment = (Moment){vector_of(near, step)};
        moment.position = vec_limit(moment.position, 2 * CAROM_MAX_DISTANCE);
        if (body->kind == BODY_BALL) moment.spin = vec_limit(vector_of(near + 3, SPIN_STEP), 1e6);
        Quat rotation = body->kind == BODY_BALL
                            ? body->rotation
                            : quat_blend(rotation_of(before + 3), rotation_of(trace->values + 3), share);
        world_set_down(world, body, &moment, rotation, near[IN_PLAY] != 0);
    }
}
