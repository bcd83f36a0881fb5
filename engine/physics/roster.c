/* The roster of bodies: adding, removing and naming them. */
#include <string.h>

#include "physics/definition.h"
#include "physics/drive.h"
#include "physics/kick.h"
#include "physics/vehicle.h"

enum { MOST_PARTS = 1024 };

carom_Body world_handle(const World *world, BodyRef ref) {
    if (ref == NONE) return 0;
    return (uint64_t)(ref & REF_FIXED ? 1 : world->bodies.items[ref].generation) << 32 | ref;
}

BodyRef world_resolve(const World *world, carom_Body handle) {
    BodyRef ref = (BodyRef)handle;
    uint32_t index = ref & ~REF_FIXED;
    bool exists = ref & REF_FIXED
                      ? index < world->scenery->fixtures.count && world_fixture_state(world, index) != FIXTURE_REMOVED
                      : index < world->bodies.count && world->bodies.items[index].kind != BODY_VACANT;
    if (exists && world_handle(world, ref) == handle) return ref;
    world_fail(world, "the body has been removed");
    return NONE;
}

static bool is_ball(const carom_BodyDef *definition) {
    return definition->type == CAROM_FREE && definition->shape_count == 1 && definition->shapes->kind == CAROM_SPHERE &&
           vec_is_zero(definition->shapes->offset) && definition->joint.kind == CAROM_NO_JOINT &&
           !definition->upright && !definition->vehicle;
}

static size_t part_count(const carom_BodyDef *definition) {
    size_t count = 0;
    for (size_t i = 0; i < definition->shape_count; i++) count += definition_part_count(&definition->shapes[i]);
    return count;
}

/* Room for the rig and the parts has been reserved. */
static void add_parts(World *world, Body *body, const carom_BodyDef *definition) {
    body->rig = (uint32_t)world->rigs.count;
    world->rigs.items[world->rigs.count++] = (Rig){.owner = (uint32_t)(body - world->bodies.items)};
    body->first_part = (uint32_t)world->parts.count;
    Shape *parts = world->parts.items + body->first_part;
    for (size_t i = 0; i < definition->shape_count; i++)
        for (size_t k = 0; k < definition_part_count(&definition->shapes[i]); k++)
            body->part_count += definition_part(&definition->shapes[i], k, &POSE_IDENTITY, &parts[body->part_count]);
    world->parts.count += body->part_count;
    double volume = 0;
    for (uint32_t i = 0; i < body->part_count; i++) {
        body->radius = greater(body->radius, shape_reach(&parts[i]));
        if (body->kind != BODY_RIGID) continue;
        body->thickness = i == 0 ? shape_thickness(parts) : lesser(body->thickness, shape_thickness(&parts[i]));
        volume += shape_volume(&parts[i]);
    }
    for (uint32_t i = 0; i < body->part_count && body->kind == BODY_RIGID; i++)
        world_rig(world, body)->inertia_tensor =
            mat_add(world_rig(world, body)->inertia_tensor,
                    shape_inertia(&parts[i], definition->mass * shape_volume(&parts[i]) / volume));
    if (body->kind == BODY_RIGID)
        world_rig(world, body)->inverse_tensor = mat_inverse(&world_rig(world, body)->inertia_tensor);
}

static void add_joint(World *world, Body *body, carom_Joint given) {
    given.axis = vec_unit(given.axis);
    body->jointed = true;
    world_rig(world, body)->joint = (Joint){given,
                                            {body->path.position, body->rotation},
                                            .speed = fabs(given.speed),
                                            .shuttles = given.speed != 0 && given.least < given.most};
    if (given.speed != 0) world_rig(world, body)->joint.target = given.speed > 0 ? given.most : given.least;
    Vec3 *along = given.kind == CAROM_TURN ? &body->spin : &body->path.velocity;
    double rate = vec_dot(*along, given.axis);
    body->spin = body->path.velocity = VEC_ZERO;
    if (body->kind == BODY_DRIVEN) drive_plan(world, body, body->start);
    else *along = vec_scale(given.axis, rate);
}

static void make_body(World *world, Body *body, const carom_BodyDef *definition) {
    BodyKind kind = is_ball(definition)                ? BODY_BALL
                    : definition->type == CAROM_FREE   ? BODY_RIGID
                    : definition->type == CAROM_WALKER ? BODY_WALKER
                                                       : BODY_DRIVEN;
    *body = (Body){.kind = (uint8_t)kind,
                   .level = definition->upright,
                   .layers = definition->layers,
                   .hits = definition->hits,
                   .material = definition->material,
                   .inverse_mass = definition->type == CAROM_FREE ? 1 / definition->mass : 0,
                   .inertia = definition->inertia,
                   .support = NONE,
                   .rotation = kind == BODY_WALKER ? QUAT_IDENTITY : quat_unit(definition->rotation),
                   .generation = body->generation + 1,
                   .number = ++world->state.bodies_made};
    if (definition->name) memcpy(body->name, definition->name, strlen(definition->name));
    Moment moment = {definition->position, definition->velocity, definition->spin};
    body_begin(body, world_motion_for(body, &moment), world_now(world), &moment);
    if (kind == BODY_BALL) body->radius = body->thickness = definition->shapes->radius;
    else add_parts(world, body, definition);
    if (definition->vehicle) vehicle_add(world, body, definition->vehicle);
    if (kind == BODY_WALKER)
        world_rig(world, body)->walker = (Walker){.step = definition->step,
                                                  .least_ground_z = maths_cos(definition->slope) - 1e-9,
                                                  .ground = NONE,
                                                  .wish = {moment.velocity.x, moment.velocity.y, 0}};
    else if (definition->joint.kind != CAROM_NO_JOINT) add_joint(world, body, definition->joint);
}

static const char *late_problem(const carom_BodyDef *definition) {
    bool is_scenery_only = definition->type == CAROM_TRIGGER;
    for (size_t i = 0; i < definition->shape_count; i++)
        is_scenery_only |= definition->shapes[i].kind == CAROM_PLANE || definition->shapes[i].kind == CAROM_TERRAIN;
    if (is_scenery_only) return "planes, terrain and triggers can only be added before play starts";
    return part_count(definition) > MOST_PARTS
               ? "a body that is not scenery is past the limit of 1,024 shapes or triangles"
               : NULL;
}

static carom_Body add_moving(World *world, const carom_BodyDef *definition) {
    if (late_problem(definition)) return world_fail(world, "%s", late_problem(definition));
    if (world->bodies.count - world->state.vacancies >= CAROM_MAX_BODIES)
        return world_fail(world, "past the limit of 100,000 moving bodies");
    size_t index = world->state.vacancies > 0 ? 0 : world->bodies.count;
    while (index < world->bodies.count && world->bodies.items[index].kind != BODY_VACANT) index++;
    if (!array_reserve(&world->bodies, index + 1) || !array_reserve(&world->rigs, world->rigs.count + 1) ||
        (definition->vehicle && !array_reserve(&world->vehicles, world->vehicles.count + 1)) ||
        !array_reserve(&world->parts, world->parts.count + part_count(definition)))
        return world_fail(world, "out of memory");
    if (index < world->bodies.count) world->state.vacancies--;
    else world->bodies.items[world->bodies.count++] = (Body){0};
    Body *body = &world->bodies.items[index];
    world->schedule.valid = false;
    make_body(world, body, definition);
    if (!body_is_free(body) && world->scenery->sealed)
        world_disturb(world, bounds_around(body->path.position, body->radius));
    return world_handle(world, (BodyRef)index);
}

static carom_Body add_scenery(World *world, const carom_BodyDef *definition) {
    Scenery *scenery = world->scenery;
    if (scenery->pieces.count + part_count(definition) > CAROM_MAX_SHAPES)
        return world_fail(world, "past the limit of 2 million triangles and other fixed shapes");
    if (!scenery_add(scenery, definition)) return world_fail(world, "out of memory");
    return world_handle(world, (BodyRef)(scenery->fixtures.count - 1) | REF_FIXED);
}

carom_Body carom_world_add(carom_World *world, const carom_BodyDef *definition) {
    const char *problem = definition_problem(definition, (int)world->materials.count);
    if (problem) return world_fail(world, "%s", problem);
    bool kicks = definition->kick.speed.count > 0;
    if (kicks && !kicker_reserve(world)) return 0;
    bool is_scenery = !world->scenery->sealed && (definition->type == CAROM_FIXED || definition->type == CAROM_TRIGGER);
    carom_Body body = is_scenery ? add_scenery(world, definition) : add_moving(world, definition);
    if (body && kicks) world->kickers.items[world->kickers.count++] = (Kicker){(BodyRef)body, definition->kick};
    return body;
}

bool carom_world_remove(carom_World *world, carom_Body body) {
    if (!carom_body_set_in_play(world, body, false)) return false;
    BodyRef ref = (BodyRef)body;
    kicker_remove(world, ref);
    if (ref & REF_FIXED) {
        world->fixture_states.items[ref & ~REF_FIXED] = FIXTURE_REMOVED;
        return true;
    }
    Body *removed = &world->bodies.items[ref];
    if (removed->wheeled) vehicle_remove(world, removed);
    if (removed->kind != BODY_BALL) {
        Rig *rig = world_rig(world, removed);
        *rig = world->rigs.items[--world->rigs.count];
        world->bodies.items[rig->owner].rig = removed->rig;
    }
    if (removed->part_count > 0) {
        Shape *parts = world->parts.items + removed->first_part;
        world->parts.count -= removed->part_count;
        memmove(parts, parts + removed->part_count, (world->parts.count - removed->first_part) * sizeof *parts);
        for (Body *other = world->bodies.items; other < world->bodies.items + world->bodies.count; other++)
            if (other->part_count > 0 && other->first_part > removed->first_part)
                other->first_part -= removed->part_count;
    }
    *removed = (Body){.generation = removed->generation, .rotation = QUAT_IDENTITY};
    world->state.vacancies++;
    world->schedule.valid = false;
    return true;
}

carom_Body carom_world_find(const carom_World *world, const char *name) {
    for (uint32_t i = 0; *name && i < world->bodies.count; i++)
        if (strcmp(world->bodies.items[i].name, name) == 0) return world_handle(world, i);
    const Scenery *scenery = world->scenery;
    for (size_t i = 0; i < scenery->named.count; i++) {
        uint32_t fixture = scenery->named.items[i];
        if (strcmp(scenery->fixtures.items[fixture].name, name) == 0 &&
            world_fixture_state(world, fixture) != FIXTURE_REMOVED)
            return world_handle(world, fixture | REF_FIXED);
    }
    return 0;
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static size_t count_in_play(const carom_World *world, uint32_t newest) {
    size_t count = 0;
    for (uint32_t i = 0; i < world->bodies.count; i++)
        count += world->bodies.items[i].motion != MOTION_OUT && world->bodies.items[i].number <= newest;
    return count;
}

/* The highest number that no more than `room` bodies in play have, or are below. */
static uint32_t newest_that_fits(const carom_World *world, size_t room) {
    uint32_t newest = 0;
    for (uint32_t bit = 1U << 31; bit > 0; bit >>= 1)
        if (count_in_play(world, newest | bit) <= room) newest |= bit;
    return newest;
}

size_t carom_world_bodies(const carom_World *world, carom_Body *bodies, size_t room) {
    size_t count = count_in_play(world, UINT32_MAX), listed = 0;
    if (room == 0) return count;
    uint32_t newest = count <= room ? UINT32_MAX : newest_that_fits(world, room);
    bool in_order = true;
    for (uint32_t i = 0; i < world->bodies.count && listed < room; i++) {
        const Body *body = &world->bodies.items[i];
        if (body->motion == MOTION_OUT || body->number > newest) continue;
        bodies[listed++] = (uint64_t)body->number << 32 | i;
        in_order &= listed == 1 || bodies[listed - 2] < bodies[listed - 1];
    }
    if (!in_order) qsort(bodies, listed, sizeof *bodies, compare_keys);
    for (size_t i = 0; i < listed; i++) bodies[i] = world_handle(world, (BodyRef)bodies[i]);
    return count;
}
