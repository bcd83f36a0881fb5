/* The inside of a world.
 *
 * It has three parts. Scenery never changes, and is shared. `State` and the tables beside it
 * hold no pointer, and are all that a snapshot copies. The schedule and the solver's arrays
 * only save time: they can be rebuilt from the state, and no result depends on their history. */
#ifndef PHYSICS_WORLD_H
#define PHYSICS_WORLD_H

#include "base/error.h"
#include "physics/scenery.h"
#include "physics/schedule.h"

#define TICK (1.0 / CAROM_TICK_RATE)
#define LAST_TICK (INT64_C(1) << 40) /* some 290 years on: no world steps past it, and no file holds a later one */
#define TOUCH 1e-7                   /* m: things this close are in contact, and are hit at the same instant */

typedef carom_World World;

/* Materials and pairs are found as in a digital search tree. The first row is its root, each bit of a key's hash
 * chooses one of a row's `branches`, and 0 is none. Those are not stored, but made again. */
typedef struct {
    char name[CAROM_MAX_NAME + 1];
    carom_Material values;
    uint32_t branches[2];
} Material;

typedef struct {
    int a, b; /* a <= b */
    carom_Surface surface;
    uint32_t branches[2];
} Pair;

/* What a contact pushed with last tick, to start the solver near its answer. */
typedef struct {
    BodyRef other;
    uint32_t feature;
    double impulse;
    Vec3 friction, resistance;
    Vec3 anchor; /* where on the body, in its own axes */
} ContactMemory;

/* The same for a bond, which needs less. */
typedef struct {
    BodyRef other;
    uint32_t piece;
    double impulse;
    Vec3 friction; /* on the body that remembers it */
} BondMemory;

typedef struct {
    BodyRef owner;
    carom_Kick given;
} Kicker;

/* A hit in this tick, which a kicker will add to. */
typedef struct {
    uint32_t ball, kicker;
    double approach;
    Vec3 normal;
} Kick;

enum { FIXTURE_IN_PLAY, FIXTURE_OUT, FIXTURE_REMOVED }; /* these numbers are stored */

typedef struct {
    int64_t tick;
    Vec3 gravity;
    carom_Air air;
    uint64_t gust_seeds[2]; /* before and after `reseeded` */
    double reseeded;
    bool sleep;
    bool stirred; /* something has moved since the last rest event */
    unsigned listening;
    uint32_t bodies_made, vacancies;
    carom_Counters counters;
} State;

struct carom_World {
    Scenery *scenery;

    State state;
    ARRAY(Body) bodies;
    ARRAY(Rig) rigs;
    ARRAY(Vehicle) vehicles;
    ARRAY(Kicker) kickers;
    ARRAY(Shape) parts;
    ARRAY(Material) materials;
    ARRAY(Pair) pairs;
    ARRAY(ContactMemory) memories;
    ARRAY(BondMemory) bond_memories;
    ARRAY(uint8_t) fixture_states; /* as far as the last that was ever taken out of play */

    Schedule schedule;
    struct Cluster *cluster;
    struct Solver *solver;
    struct Workers *workers;
    ARRAY(carom_Event) events;
    ARRAY(Kick) kicks;
    bool stepping;
    bool exhausted; /* memory ran out within a step */
    bool crowded;   /* or that is what its contacts would have done */
    char error[160];
};

static inline double tick_time(int64_t tick) { return (double)tick / CAROM_TICK_RATE; }
static inline double world_now(const World *world) { return tick_time(world->state.tick); }

/* Records why a call failed. Always false. */
bool world_fail(const World *world, const char *format, ...) PRINTF_LIKE(2);
/* Ends the making of scenery. */
bool world_seal(World *world);

carom_Body world_handle(const World *world, BodyRef ref);
/* NONE, with the reason recorded, if the handle is stale. */
BodyRef world_resolve(const World *world, carom_Body handle);

static inline bool world_listens(const World *world, carom_EventKind kind) {
    return world->state.listening >> kind & 1;
}

/* Whether anything would come of reporting a contact. */
static inline bool world_heeds_contacts(const World *world) {
    return world_listens(world, CAROM_CONTACT) || world->kickers.count > 0;
}

/* Keeps the event if anyone listens. `other` may be NONE. */
void world_report(World *world, carom_Event event, BodyRef body, BodyRef other);

static inline unsigned world_fixture_state(const World *world, uint32_t fixture) {
    return fixture < world->fixture_states.count ? world->fixture_states.items[fixture] : FIXTURE_IN_PLAY;
}

/* The piece's shape, or NULL if this body passes through it. */
static inline const Shape *world_piece_for(const World *world, uint32_t piece, const Body *body) {
    const Piece *found = &world->scenery->pieces.items[piece];
    const Fixture *fixture = &world->scenery->fixtures.items[found->fixture];
    bool meets = body_meets(body, fixture->layers, fixture->hits) &&
                 world_fixture_state(world, found->fixture) == FIXTURE_IN_PLAY;
    return meets ? &found->shape : NULL;
}

static inline BodyRef world_piece_owner(const World *world, uint32_t piece) {
    return world->scenery->pieces.items[piece].fixture | REF_FIXED;
}

static inline Rig *world_rig(const World *world, const Body *body) { return &world->rigs.items[body->rig]; }

static inline uint32_t body_shape_count(const Body *body) { return body->kind == BODY_BALL ? 1 : body->part_count; }

/* One of a body's shapes, were the body at `position` with these axes. */
static inline Shape world_body_shape(const World *world, const Body *body, uint32_t index, Vec3 position,
                                     const Mat3 *axes) {
    if (body->kind != BODY_BALL) return shape_placed(&world->parts.items[body->first_part + index], position, axes);
    return (Shape){
        .kind = SHAPE_SPHERE, .center = position, .axes = mat_diagonal(vec_all(1)), .half = {body->radius, 0, 0}};
}

/* How a body that is given this state between steps goes on. */
Motion world_motion_for(const Body *body, const Moment *moment);
/* Takes a body out of play if it is past the world's limit. */
void world_check_lost(World *world, uint32_t index, double time);
/* Has every free body that might be within `bounds` think again. */
void world_disturb(World *world, Bounds bounds);

static inline void world_disturb_all(World *world) { world_disturb(world, bounds_around(VEC_ZERO, INFINITY)); }

#endif
