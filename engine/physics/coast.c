#include "physics/coast.h"

#include "collision/sweep.h"
#include "collision/terrain.h"
#include "physics/material.h"
#include "physics/medium.h"
#include "physics/zone.h"

static const double LONGEST_STEP = 0.1;   /* s */
static const double SHORTEST_STEP = 5e-4; /* s, unless the motion changes sooner */
static const double LEVEL_SPEED = 1e-4;   /* m/s off a face, which would be a hop of a nanometre */
static const double EXACT_STOP = 1e-10;   /* m/s: rounding, at the end of a closed form */
static const double STEPPED_STOP = 1e-4;  /* m/s: integrated steps only ever get near to a stop */
static const double GUST_CHECK = 0.25;    /* s between looks at whether a gust moves a still ball */

/* All that stays the same along one segment. */
typedef struct {
    const World *world;
    const Body *ball;
    Medium medium;
    Motion motion;
    /* The rest is for a supported ball. */
    uint32_t piece;
    const Shape *ground;
    Vec3 normal;
    int material;
    Meeting meeting;
    double rolling;
    carom_Air sheltered; /* the air as it is down on the ground */
} Ride;

/* How the ball's state is changing. */
typedef struct {
    Vec3 acceleration, spin_rate;
    Vec3 normal;
    double load;       /* the support's push, per unit of mass */
    Vec3 resisted;     /* the velocity that friction works against: the slip, or the roll */
    Vec3 drive;        /* what would change it if there were no friction */
    double resistance; /* how fast friction takes it away */
    double air_rate;   /* 1/s: how fast the air changes the velocity */
} Rates;

static Vec3 slip_of(const Ride *ride, const Moment *moment, Vec3 normal) {
    return vec_flatten(vec_madd(moment->velocity, vec_cross(moment->spin, normal), -ride->ball->radius), normal);
}

static Vec3 rolling_spin(const Ride *ride, Vec3 velocity, Vec3 normal) {
    return vec_scale(vec_cross(normal, velocity), 1 / ride->ball->radius);
}

static Rates flight_rates(const Ride *ride, const Moment *moment, double time) {
    Rates rates = {.acceleration = ride->medium.gravity};
    if (!ride->medium.air) return rates;
    const carom_Air *around = ride->motion == MOTION_FLY ? ride->medium.air : &ride->sheltered;
    AirForce air = medium_force(ride->world, around, ride->ball, moment, time);
    Vec3 through = vec_sub(moment->velocity, air.wind);
    rates.acceleration = vec_madd(vec_add(rates.acceleration, air.lift), through, -air.drag);
    rates.spin_rate = vec_scale(moment->spin, -air.spin_loss);
    rates.air_rate = air.drag + air.spin_loss + vec_length(air.lift) / (vec_length(through) + 1e-9);
    return rates;
}

static Rates rates_at(const Ride *ride, const Moment *moment, double time) {
    Rates rates = flight_rates(ride, moment, time);
    if (ride->motion == MOTION_FLY) return rates;
    const Body *ball = ride->ball;
    double bend = 0; /* the acceleration along the normal that keeps the ball on curved ground */
    rates.normal = ride->normal;
    if (ride->ground->kind == SHAPE_TERRAIN) {
        TerrainSample sample;
        terrain_nearest(ride->ground->terrain, moment->position, ball->radius, &sample);
        rates.normal = terrain_normal(&sample);
        bend = -vec_dot(moment->velocity, terrain_normal_rate(&sample, moment->velocity, ball->radius));
    }
    rates.load = bend - vec_dot(rates.acceleration, rates.normal);
    double load = greater(rates.load, 0), turning_share = ball->inertia / (1 + ball->inertia);
    Vec3 pull = vec_flatten(rates.acceleration, rates.normal);
    if (ride->motion == MOTION_SLIDE) {
        rates.resisted = slip_of(ride, moment, rates.normal);
        double slip = vec_length(rates.resisted);
        double grip = meeting_friction(&ride->meeting, slip) * ride->medium.friction * load;
        Vec3 direction = slip > EXACT_STOP ? vec_scale(rates.resisted, 1 / slip) : vec_unit(pull);
        rates.drive = pull;
        rates.resistance = grip / turning_share;
        rates.acceleration = vec_madd(pull, direction, -grip);
        rates.spin_rate = vec_madd(vec_flatten(rates.spin_rate, rates.normal), vec_cross(rates.normal, direction),
                                   grip / (ball->inertia * ball->radius));
    } else {
        rates.resisted = vec_flatten(moment->velocity, rates.normal);
        rates.drive = vec_scale(pull, 1 - turning_share);
        rates.resistance = ride->rolling * load;
        rates.acceleration =
            vec_madd(rates.drive, vec_unit(vec_is_zero(rates.resisted) ? pull : rates.resisted), -rates.resistance);
        rates.spin_rate = rolling_spin(ride, rates.acceleration, rates.normal);
    }
    rates.acceleration = vec_madd(rates.acceleration, rates.normal, bend);
    return rates;
}

/* The classic Runge-Kutta step. */
static Moment integrate(const Ride *ride, const Moment *from, Rates rates, double time, double step) {
    Moment stage = *from, to = *from;
    const double weights[4] = {step / 6, step / 3, step / 3, step / 6}, leads[3] = {step / 2, step / 2, step};
    for (int i = 0;; i++) {
        to = (Moment){vec_madd(to.position, stage.velocity, weights[i]),
                      vec_madd(to.velocity, rates.acceleration, weights[i]),
                      vec_madd(to.spin, rates.spin_rate, weights[i])};
        if (i == 3) return to;
        stage = (Moment){vec_madd(from->position, stage.velocity, leads[i]),
                         vec_madd(from->velocity, rates.acceleration, leads[i]),
                         vec_madd(from->spin, rates.spin_rate, leads[i])};
        rates = rates_at(ride, &stage, time + leads[i]);
    }
}

/* Sets the ball on its support, moving along it. */
static void seat(const Ride *ride, Moment *moment, Vec3 normal, double gap) {
    moment->position = vec_madd(moment->position, normal, -gap);
    moment->velocity = vec_flatten(moment->velocity, normal);
    if (ride->motion == MOTION_ROLL)
        moment->spin = vec_madd(rolling_spin(ride, moment->velocity, normal), normal, vec_dot(moment->spin, normal));
}

static bool is_held(const Rates *rates) { return vec_length(rates->drive) <= rates->resistance * (1 + 1e-6) + 1e-12; }

/* Whether friction can supply what rolling without slip needs. */
static bool can_roll(const Ride *ride, const Rates *rolling) {
    double needed = vec_length(rolling->drive) * ride->ball->inertia;
    return needed <= 1e-12 || needed <= meeting_static_friction(&ride->meeting) * ride->medium.friction * rolling->load;
}

/* Chooses between sliding, rolling and standing still, and rounds a slip or a speed that is nearly gone to nothing. */
static Rates choose_motion(Ride *ride, Moment *moment, double time) {
    bool stepped = !vec_is_zero(ride->ball->path.jerk);
    double stop = stepped ? STEPPED_STOP : EXACT_STOP, inertia = ride->ball->inertia;
    Vec3 slip = slip_of(ride, moment, ride->normal);
    if (vec_square(slip) <= stop * stop) {
        Moment rolling = *moment;
        ride->motion = MOTION_ROLL;
        rolling.velocity = vec_madd(rolling.velocity, slip, -inertia / (1 + inertia));
        if (vec_square(rolling.velocity) <= stop * stop) rolling.velocity = VEC_ZERO;
        seat(ride, &rolling, ride->normal, 0);
        Rates rates = rates_at(ride, &rolling, time);
        if (can_roll(ride, &rates)) {
            *moment = rolling;
            if (vec_is_zero(rolling.velocity) && is_held(&rates)) ride->motion = MOTION_STILL;
            return rates;
        }
    }
    ride->motion = MOTION_SLIDE;
    return rates_at(ride, moment, time);
}

static bool try_support(Ride *ride, const Touch *touch, Moment *moment, double time, Rates *rates) {
    const Body *ball = ride->ball;
    ride->ground = &ride->world->scenery->pieces.items[touch->piece].shape;
    double level_speed = LEVEL_SPEED;
    if (ride->ground->kind == SHAPE_TERRAIN) {
        if (touch->normal.z < 0) return false;
        if (touch->piece == ball->support) level_speed += 0.01 * vec_length(moment->velocity);
    }
    if (!touch->face || fabs(vec_dot(moment->velocity, touch->normal)) > level_speed) return false;
    ride->piece = touch->piece;
    ride->normal = touch->normal;
    ride->material =
        scenery_material(ride->world->scenery, touch->piece, vec_madd(moment->position, touch->normal, -ball->radius));
    ride->meeting = materials_meet(ride->world, ball->material, ride->material);
    ride->rolling = meeting_rolling(&ride->meeting) * ride->medium.friction;
    if (ride->medium.air) ride->sheltered = medium_sheltered(ride->medium.air, meeting_shelter(&ride->meeting));
    ride->motion = MOTION_SLIDE;
    Moment seated = *moment;
    seat(ride, &seated, touch->normal, fabs(touch->gap) > 1e-14 ? touch->gap : 0);
    *rates = choose_motion(ride, &seated, time);
    if (rates->load > 1e-9) *moment = seated;
    return rates->load > 1e-9;
}

/* Finds a face that carries the ball, or else leaves it flying. */
static Rates begin_ride(Ride *ride, const World *world, const Body *ball, Moment *moment, const Touches *touches,
                        double time) {
    ride->world = world;
    ride->ball = ball;
    ride->medium = medium_of(world, ball);
    Rates rates;
    for (int i = 0; i < touches->count; i++)
        if (try_support(ride, &touches->items[i], moment, time, &rates)) return rates;
    ride->motion = MOTION_FLY;
    ride->piece = NONE;
    return flight_rates(ride, moment, time);
}

/* A table of drag is good to a part in a thousand at best, so a ball that has one can take longer steps and lose
 * nothing.
 */
static double coarseness(const Ride *ride) {
    const carom_Material *material = &ride->world->materials.items[ride->ball->material].values;
    return ride->medium.air && material->drag.count > 1 ? 4 : 1;
}

/* How long an integrated step may be. Friction's direction turns ever faster as what it resists runs out. */
static double step_for(const Ride *ride, const Moment *moment, const Rates *rates) {
    double step = lesser(LONGEST_STEP, 0.1 / rates->air_rate) * coarseness(ride);
    if (ride->medium.air && ride->medium.air->gust > 0) step = lesser(step, ride->medium.air->gust_period / 8);
    if (ride->motion == MOTION_FLY) return step;
    if (ride->ground->kind == SHAPE_TERRAIN && ride->ground->terrain->curvature > 0) {
        const Terrain *terrain = ride->ground->terrain;
        Path path = {.velocity = moment->velocity, .acceleration = rates->acceleration};
        Vec3 foot = vec_madd(moment->position, rates->normal, -ride->ball->radius);
        double reach, curvature = terrain_curvature_near(terrain, foot.x, foot.y, &reach);
        step = lesser(step, path_time_within(&path, 0, lesser(reach / (2 * TERRAIN_BLOCK), 0.2 / curvature)));
    }
    double size = vec_length(rates->resisted);
    if (size <= EXACT_STOP || rates->resistance == 0) return greater(step, SHORTEST_STEP);
    Vec3 direction = vec_scale(rates->resisted, 1 / size);
    double slowing = rates->resistance - vec_dot(rates->drive, direction),
           turning = vec_length(vec_flatten(rates->drive, direction));
    if (turning > 1e-9) step = lesser(step, lesser(0.2 * size / turning, 2 * size / rates->resistance));
    step = greater(step, SHORTEST_STEP);
    return slowing > 0 ? lesser(step, 0.9 * size / slowing) : step;
}

/* How long the rates stay as they are, or 0 if they do not. */
static double steady_for(const Ride *ride, const Rates *rates) {
    if (ride->medium.air) return 0;
    if (ride->motion == MOTION_FLY) return INFINITY;
    if (ride->ground->kind == SHAPE_TERRAIN && ride->ground->terrain->curvature > 0) return 0;
    if (ride->motion == MOTION_SLIDE && !meeting_has_constant_friction(&ride->meeting)) return 0;
    double size = vec_length(rates->resisted);
    if (size <= EXACT_STOP || rates->resistance == 0) return INFINITY;
    Vec3 direction = vec_scale(rates->resisted, 1 / size);
    if (vec_square(vec_flatten(rates->drive, direction)) > 1e-24) return 0;
    double slowing = rates->resistance - vec_dot(rates->drive, direction);
    return slowing > 0 ? size / slowing : INFINITY;
}

static bool ride_holds(const Ride *ride, double elapsed) {
    const Body *ball = ride->ball;
    Moment moment = body_moment(ball, ball->start + elapsed);
    Nearest nearest = shape_nearest(ride->ground, moment.position, ball->radius);
    Vec3 foot = vec_madd(moment.position, nearest.normal, -ball->radius);
    return nearest.face && scenery_material(ride->world->scenery, ride->piece, foot) == ride->material &&
           rates_at(ride, &moment, ball->start + elapsed).load > 0;
}

/* Cuts a segment on terrain short where it meets a hole, another material or a crest that throws it. */
static double time_on_terrain(const Ride *ride, double duration) {
    const Body *ball = ride->ball;
    const Terrain *terrain = ride->ground->terrain;
    double room = terrain_room(terrain, ball->path.position.x, ball->path.position.y);
    double stride = greater(room - ball->radius, ball->radius / 4);
    if (terrain->patch_count > 0) stride = lesser(stride, lesser(terrain->step_x, terrain->step_y));
    double held = 0, lost = lesser(duration, path_time_within(&ball->path, duration, stride));
    if (lost == INFINITY || ride_holds(ride, lost)) return lost;
    for (int i = 0; i < 24; i++) {
        double middle = (held + lost) / 2;
        if (ride_holds(ride, middle)) held = middle;
        else lost = middle;
    }
    return lost;
}

static double plan_step(const Ride *ride, Body *ball, const Moment *moment, const Rates *rates) {
    double step = step_for(ride, moment, rates);
    Moment end = integrate(ride, moment, *rates, ball->start, step);
    if (ride->motion != MOTION_FLY && ride->ground->kind == SHAPE_TERRAIN) {
        Nearest nearest = shape_nearest(ride->ground, end.position, ball->radius);
        if (nearest.face) seat(ride, &end, nearest.normal, nearest.distance - ball->radius);
    }
    ball->path = path_between(moment->position, moment->velocity, end.position, end.velocity, step);
    ball->spin_rate = vec_scale(vec_sub(end.spin, moment->spin), 1 / step);
    return step;
}

static double plan_ride(const Ride *ride, Body *ball, const Moment *moment, const Rates *rates) {
    if (ride->motion == MOTION_STILL) {
        const carom_Air *air = ride->medium.air;
        bool spinning_down = ball->twist != 0 && ball->twist_loss > 0;
        if (spinning_down) ball->motion = MOTION_ROLL;
        return lesser(spinning_down ? fabs(ball->twist) / ball->twist_loss : INFINITY,
                      air && air->gust > 0 ? GUST_CHECK : INFINITY);
    }
    double duration = steady_for(ride, rates);
    if (duration > 0) {
        ball->path.acceleration = rates->acceleration;
        ball->spin_rate = rates->spin_rate;
    } else {
        duration = plan_step(ride, ball, moment, rates);
    }
    if (ride->motion == MOTION_FLY) return duration;
    if (ride->ground->kind == SHAPE_TERRAIN) return time_on_terrain(ride, duration);
    return lesser(duration, sweep_leave_face(&(Sweep){ball->path, 0, duration, duration}, ride->ground, ride->normal));
}

void coast_plan(World *world, uint32_t index, double time, const Moment *moment, const Touches *touches) {
    Body *ball = &world->bodies.items[index];
    zones_update(world, index, moment->position, time);
    Moment start = *moment;
    Ride ride;
    Rates rates = begin_ride(&ride, world, ball, &start, touches, time);
    body_begin(ball, ride.motion, time, &start);
    ball->support = ride.piece;
    if (ride.motion != MOTION_FLY) {
        double twist = vec_dot(start.spin, ride.normal);
        ball->normal = ride.normal;
        ball->spin = vec_madd(start.spin, ride.normal, -twist);
        ball->twist = fabs(twist) > 1e-9 ? twist : 0;
        ball->twist_loss = meeting_spinning(&ride.meeting) * ride.medium.friction;
    }
    double duration = plan_ride(&ride, ball, &start, &rates);
    /* It also ends before the ball could be much past the world's limit. */
    double room = greater(CAROM_MAX_DISTANCE - vec_largest(start.position), 0) + 1;
    if (duration > 1)
        duration = lesser(
            duration, time_to_close(room, -vec_largest(ball->path.velocity), -vec_largest(ball->path.acceleration)));
    ball->end = greater(time + duration, time * (1 + 0x1p-51));
}

void coast_continue(World *world, uint32_t index, double time) {
    const Body *ball = &world->bodies.items[index];
    Moment moment = body_moment(ball, time);
    Touches touches;
    if (!touches_keep_support(world, ball, moment.position, &touches))
        touches_find(world, ball, moment.position, NONE, &touches);
    coast_plan(world, index, time, &moment, &touches);
}

bool coast_can_stand(const World *world, const Body *ball, Vec3 position, double time) {
    Touches touches;
    touches_find(world, ball, position, NONE, &touches);
    Ride ride;
    begin_ride(&ride, world, ball, &(Moment){.position = position}, &touches, time);
    return ride.motion == MOTION_STILL;
}
