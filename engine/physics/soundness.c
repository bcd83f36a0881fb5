/* Checking a world that came from a file or from the network. */
#include "physics/archive.h"
#include "physics/definition.h"
#include "physics/material.h"
#include "physics/vehicle.h"

static const double FARTHEST = 100 * CAROM_MAX_DISTANCE, FASTEST = 100 * CAROM_MAX_SPEED;

static bool is_range(uint32_t first, uint32_t count, size_t total) {
    return count == 0 || (first <= total && count <= total - first);
}

static bool is_ref(const World *world, BodyRef ref) {
    return ref == NONE ||
           (ref & REF_FIXED ? (ref & ~REF_FIXED) < world->scenery->fixtures.count : ref < world->bodies.count);
}

static bool is_rotation(Quat q) { return within(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z, 0.99, 1.01); }

static bool is_material(const World *world, int material) { return (size_t)material < world->materials.count; }

static bool motion_is_sound(const World *world, const Body *body) {
    double now = world_now(world);
    Moment moment = body_moment(body, now);
    bool suits = body->motion == MOTION_OUT ||
                 (body->kind == BODY_BALL    ? body->motion != MOTION_DRIVEN && body->motion <= MOTION_ASLEEP
                  : body->kind == BODY_RIGID ? body->motion == MOTION_SOLVED || body->motion == MOTION_ASLEEP
                                             : body->motion == MOTION_STILL || body->motion == MOTION_DRIVEN);
    bool supported = body->kind == BODY_BALL && (body->motion == MOTION_SLIDE || body->motion == MOTION_ROLL);
    return suits && within(body->start, 0, now + TICK) && body->end >= now - TICK &&
           vec_largest(moment.position) < FARTHEST && vec_largest(moment.velocity) < FASTEST &&
           vec_largest(moment.spin) < 1e9 &&
           (body->support < world->scenery->pieces.count || (body->support == NONE && !supported));
}

/* A walker goes in steps of half its radius, so one of no width or of any speed would never finish a tick. */
static bool walker_is_sound(const World *world, const Body *body) {
    const Walker *walker = &world_rig(world, body)->walker;
    const Shape *trunk = &world->parts.items[body->first_part];
    return is_ref(world, walker->ground) && !velocity_problem(walker->wish) && trunk->kind == SHAPE_CAPSULE &&
           trunk->half.x >= SMALLEST_SIZE;
}

static bool rig_is_sound(const World *world, const Body *body, uint32_t index) {
    if (body->rig >= world->rigs.count || body->part_count == 0 ||
        !is_range(body->first_part, body->part_count, world->parts.count))
        return false;
    const Rig *rig = world_rig(world, body);
    const Joint *joint = &rig->joint;
    return rig->owner == index && (!body->jointed || is_rotation(joint->home.rotation)) &&
           joint->given.kind <= CAROM_SLIDE && body->jointed == (joint->given.kind != CAROM_NO_JOINT) &&
           joint->given.least <= joint->given.most && within(joint->speed, 0, FASTEST) && joint->given.pause >= 0 &&
           (body->kind != BODY_WALKER || walker_is_sound(world, body)) &&
           (!body->wheeled || (body->kind == BODY_RIGID && rig->vehicle < world->vehicles.count &&
                               world_vehicle(world, body)->owner == index));
}

static bool body_is_sound(const World *world, uint32_t index) {
    const Body *body = &world->bodies.items[index];
    if (body->kind == BODY_VACANT) return body->motion == MOTION_OUT && body->part_count == 0;
    bool sound = body->kind <= BODY_WALKER && is_material(world, body->material) &&
                 within(body->radius, 1e-6, FARTHEST) && is_rotation(body->rotation) &&
                 (body_is_free(body) ? body->inverse_mass > 0 && body->thickness > 0 : body->inverse_mass == 0) &&
                 (body->motion != MOTION_SOLVED || /* no other's memories are read */
                  (is_range(body->first_memory, body->memory_count, world->memories.count) &&
                   is_range(body->first_bond, body->bond_count, world->bond_memories.count))) &&
                 body->zone_count <= MOST_ZONES && motion_is_sound(world, body) &&
                 (body->kind == BODY_BALL
                      ? body->inertia > 0 && !body->jointed && !body->wheeled && !body->level && body->part_count == 0
                      : rig_is_sound(world, body, index));
    for (uint32_t i = 0; sound && i < body->zone_count; i++)
        sound = body->zones[i] < world->scenery->pieces.count &&
                world->scenery->fixtures.items[world->scenery->pieces.items[body->zones[i]].fixture].region;
    return sound;
}

/* Each sleeper must be the next of exactly one. */
static bool rings_close(const World *world) {
    bool *reached = calloc(world->bodies.count + 1, sizeof *reached), closed = reached != NULL;
    for (size_t i = 0; closed && i < world->bodies.count; i++) {
        uint32_t next = world->bodies.items[i].next_asleep;
        if (world->bodies.items[i].motion != MOTION_ASLEEP) continue;
        closed = next < world->bodies.count && world->bodies.items[next].motion == MOTION_ASLEEP && !reached[next];
        if (closed) reached[next] = true;
    }
    free(reached);
    return closed;
}

static bool vehicle_is_sound(const World *world, const Vehicle *vehicle) {
    bool sound = vehicle->owner < world->bodies.count && world->bodies.items[vehicle->owner].wheeled &&
                 world_vehicle(world, &world->bodies.items[vehicle->owner]) == vehicle &&
                 !vehicle_problem(&(carom_BodyDef){.type = CAROM_FREE, .vehicle = &vehicle->given});
    for (int i = 0; sound && i < vehicle->given.wheel_count; i++)
        sound = is_ref(world, vehicle->wheels[i].ground) && is_material(world, vehicle->wheels[i].material);
    return sound;
}

bool world_is_sound(const World *world) {
    const State *state = &world->state;
    bool sound = state->tick >= 0 && state->tick <= LAST_TICK && !gravity_problem(state->gravity) &&
                 !air_problem(&state->air) && world->fixture_states.count <= world->scenery->fixtures.count &&
                 materials_are_sound(world);
    size_t vacancies = 0, rigged = 0;
    for (uint32_t i = 0; sound && i < world->bodies.count; i++) {
        sound = body_is_sound(world, i);
        vacancies += world->bodies.items[i].kind == BODY_VACANT;
        rigged += world->bodies.items[i].kind > BODY_BALL;
    }
    for (size_t i = 0; sound && i < world->parts.count; i++) sound = world->parts.items[i].kind <= SHAPE_TRIANGLE;
    for (size_t i = 0; sound && i < world->vehicles.count; i++)
        sound = vehicle_is_sound(world, &world->vehicles.items[i]);
    for (size_t i = 0; sound && i < world->kickers.count; i++)
        sound = world->kickers.items[i].owner != NONE && is_ref(world, world->kickers.items[i].owner) &&
                curve_is_within(&world->kickers.items[i].given.speed, 0, CAROM_MAX_SPEED);
    return sound && vacancies == state->vacancies && rigged == world->rigs.count && rings_close(world);
}
