#include "physics/material.h"

#include <string.h>

#include "base/hash.h"

enum { MOST_MATERIALS = 4096, MOST_PAIRS = 4096 };

static const carom_Surface NOTHING_GIVEN = {
    .static_friction = -1, .rolling = -1, .spinning = -1, .shelter = -1, .slip_restitution = -1, .contact_time = -1};

carom_Curve carom_curve_constant(double value) { return (carom_Curve){.count = 1, .y = {value}}; }

carom_Material carom_material_defaults(void) {
    return (carom_Material){
        .surface = {carom_curve_constant(0.5), carom_curve_constant(0.5), .static_friction = -1},
        .drag = carom_curve_constant(0.47), /* a smooth sphere */
        .lift = carom_curve_constant(0),
        .drag_by_speed = carom_curve_constant(1),
        .lift_by_speed = carom_curve_constant(1),
    };
}

carom_Surface carom_pair_defaults(void) { return NOTHING_GIVEN; }

double curve_at(const carom_Curve *curve, double x) {
    if (curve->count == 1 || x <= curve->x[0]) return curve->y[0];
    for (int i = 1; i < curve->count; i++)
        if (x < curve->x[i])
            return curve->y[i - 1] +
                   (curve->y[i] - curve->y[i - 1]) * (x - curve->x[i - 1]) / (curve->x[i] - curve->x[i - 1]);
    return curve->y[curve->count - 1];
}

static bool check_curve(const World *world, const char *name, const carom_Curve *curve, bool optional, double least,
                        double most) {
    if (curve->count < !optional || curve->count > CAROM_MAX_CURVE_POINTS)
        return world_fail(world, "%s needs 1 to %d points", name, CAROM_MAX_CURVE_POINTS);
    for (int i = 0; i < curve->count; i++) {
        if (!(curve->y[i] >= least && curve->y[i] <= most))
            return world_fail(world, "%s must be from %g to %g", name, least, most);
        if (!isfinite(curve->x[i]) || (i > 0 && curve->x[i] <= curve->x[i - 1]))
            return world_fail(world, "the points of %s must be in rising order", name);
    }
    return true;
}

static bool check_number(const World *world, const char *name, double value, bool optional, double most) {
    return (value <= most && (optional || value >= 0)) || world_fail(world, "%s must be from 0 to %g", name, most);
}

/* Restitution may pass 1, for bumpers that kick. */
static bool check_surface(const World *world, const carom_Surface *surface, bool optional) {
    return check_curve(world, "restitution", &surface->restitution, optional, 0, 10) &&
           check_curve(world, "friction", &surface->friction, optional, 0, 100) &&
           check_curve(world, "give", &surface->give, true, 0, 10) &&
           check_number(world, "static_friction", surface->static_friction, true, 100) &&
           check_number(world, "rolling", surface->rolling, optional, 100) &&
           check_number(world, "slip_restitution", surface->slip_restitution, optional, 1) &&
           check_number(world, "contact_time", surface->contact_time, optional, 0.01) &&
           check_number(world, "shelter", surface->shelter, optional, 1) &&
           check_number(world, "spinning", surface->spinning, optional, 1e6);
}

/* The row with this name, or NULL. If there is none and `newcomer` is not 0, that row is hung where it would be. */
static Material *seek_material(const World *world, const char *name, uint32_t newcomer) {
    Material *row = world->materials.count > 0 ? world->materials.items : NULL;
    for (uint64_t bits = hash_bytes(0, name, strlen(name)); row && strcmp(row->name, name) != 0; bits >>= 1) {
        uint32_t *branch = &row->branches[bits & 1];
        if (!*branch && newcomer) *branch = newcomer;
        row = *branch ? &world->materials.items[*branch] : NULL;
    }
    return row;
}

/* The same for a pair. */
static Pair *seek_pair(const World *world, int a, int b, uint32_t newcomer) {
    int low = a < b ? a : b, high = a < b ? b : a;
    Pair *row = world->pairs.count > 0 ? world->pairs.items : NULL;
    for (uint64_t bits = (uint64_t)low * 2654435761U + (uint64_t)high; row && (row->a != low || row->b != high);
         bits >>= 1) {
        uint32_t *branch = &row->branches[bits & 1];
        if (!*branch && newcomer) *branch = newcomer;
        row = *branch ? &world->pairs.items[*branch] : NULL;
    }
    return row;
}

void materials_link(World *world) {
    for (uint32_t i = 0; i < world->materials.count; i++) {
        Material *material = &world->materials.items[i];
        material->branches[0] = material->branches[1] = 0;
        seek_material(world, material->name, i);
    }
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        Pair *pair = &world->pairs.items[i];
        pair->branches[0] = pair->branches[1] = 0;
        seek_pair(world, pair->a, pair->b, i);
    }
}

int carom_world_find_material(const carom_World *world, const char *name) {
    const Material *found = seek_material(world, name, 0);
    if (found) return (int)(found - world->materials.items);
    world_fail(world, "there is no material \"%.60s\"", name);
    return -1;
}

static bool check_material(const World *world, const char *name, const carom_Material *material) {
    if (!*name || strlen(name) > CAROM_MAX_NAME)
        return world_fail(world, "a material's name must have 1 to %d bytes", CAROM_MAX_NAME);
    return check_surface(world, &material->surface, false) &&
           check_curve(world, "drag", &material->drag, false, 0, 10) &&
           check_curve(world, "lift", &material->lift, false, -10, 10) &&
           check_curve(world, "drag_by_speed", &material->drag_by_speed, false, 0, 100) &&
           check_curve(world, "lift_by_speed", &material->lift_by_speed, false, -100, 100) &&
           check_number(world, "spin_decay", material->spin_decay, false, 10);
}

int carom_world_set_material(carom_World *world, const char *name, const carom_Material *material) {
    if (!check_material(world, name, material)) return -1;
    int index = carom_world_find_material(world, name);
    if (index >= 0) {
        world_disturb_all(world);
        world->materials.items[index].values = *material;
        return index;
    }
    Material added = {.values = *material};
    memcpy(added.name, name, strlen(name) + 1);
    if (world->materials.count == MOST_MATERIALS) world_fail(world, "past the limit of %d materials", MOST_MATERIALS);
    else if (!array_push(&world->materials, added)) world_fail(world, "out of memory");
    else index = (int)world->materials.count - 1;
    if (index > 0) seek_material(world, name, (uint32_t)index);
    return index;
}

static bool exists(const World *world, int material) {
    return material >= 0 && (size_t)material < world->materials.count;
}

const carom_Material *carom_world_material(const carom_World *world, int material) {
    return exists(world, material) ? &world->materials.items[material].values : NULL;
}

const char *carom_world_material_name(const carom_World *world, int material) {
    return exists(world, material) ? world->materials.items[material].name : NULL;
}

carom_Surface carom_world_pair(const carom_World *world, int a, int b) {
    const Pair *pair = seek_pair(world, a, b, 0);
    return pair ? pair->surface : NOTHING_GIVEN;
}

bool carom_world_set_pair(carom_World *world, int a, int b, const carom_Surface *surface) {
    if (!exists(world, a) || !exists(world, b)) return world_fail(world, "the material does not exist");
    if (!check_surface(world, surface, true)) return false;
    Pair *pair = seek_pair(world, a, b, 0);
    if (pair) pair->surface = *surface;
    else if (world->pairs.count == MOST_PAIRS) return world_fail(world, "past the limit of %d pairs", MOST_PAIRS);
    else if (!array_push(&world->pairs, (Pair){a < b ? a : b, a < b ? b : a, *surface}))
        return world_fail(world, "out of memory");
    else seek_pair(world, a, b, (uint32_t)world->pairs.count - 1);
    world_disturb_all(world);
    return true;
}

bool materials_are_sound(const World *world) {
    bool sound =
        world->materials.count > 0 && world->materials.count <= MOST_MATERIALS && world->pairs.count <= MOST_PAIRS;
    for (size_t i = 0; sound && i < world->materials.count; i++)
        sound = check_material(world, world->materials.items[i].name, &world->materials.items[i].values);
    for (size_t i = 0; sound && i < world->pairs.count; i++)
        sound = check_surface(world, &world->pairs.items[i].surface, true);
    return sound;
}

static uint64_t hash_curve(uint64_t hash, const carom_Curve *curve) {
    return hash_doubles(hash_doubles(hash, curve->x, (size_t)curve->count), curve->y, (size_t)curve->count);
}

static uint64_t hash_surface(uint64_t hash, const carom_Surface *surface) {
    hash = hash_curve(hash_curve(hash, &surface->restitution), &surface->friction);
    if (surface->give.count > 0) hash = hash_curve(hash, &surface->give);
    if (surface->shelter > 0) hash = hash_doubles(hash, &surface->shelter, 1);
    if (surface->contact_time > 0) hash = hash_doubles(hash, &surface->contact_time, 1);
    if (surface->slip_restitution > 0) hash = hash_doubles(hash, &surface->slip_restitution, 1);
    return hash_doubles(hash, (double[]){surface->static_friction, surface->rolling, surface->spinning}, 3);
}

uint64_t materials_hash(uint64_t hash, const World *world) {
    for (size_t i = 0; i < world->materials.count; i++) {
        const carom_Material *material = &world->materials.items[i].values;
        hash = hash_curve(hash_curve(hash_surface(hash, &material->surface), &material->drag), &material->lift);
        hash = hash_doubles(hash_curve(hash_curve(hash, &material->drag_by_speed), &material->lift_by_speed),
                            &material->spin_decay, 1);
    }
    for (size_t i = 0; i < world->pairs.count; i++) {
        const Pair *pair = &world->pairs.items[i];
        hash = hash_surface(hash_integer(hash, (uint64_t)pair->a * MOST_MATERIALS + pair->b), &pair->surface);
    }
    return hash;
}

Meeting materials_meet(const World *world, int a, int b) {
    const Pair *pair = seek_pair(world, a, b, 0);
    return (Meeting){&world->materials.items[a].values.surface, &world->materials.items[b].values.surface,
                     pair ? &pair->surface : &NOTHING_GIVEN};
}

static double mean(double a, double b) { return a == b ? a : sqrt(a * b); }

double meeting_restitution(const Meeting *meeting, double approach_speed) {
    if (meeting->pair->restitution.count > 0) return curve_at(&meeting->pair->restitution, approach_speed);
    return mean(curve_at(&meeting->a->restitution, approach_speed), curve_at(&meeting->b->restitution, approach_speed));
}

double meeting_friction(const Meeting *meeting, double slip_speed) {
    if (meeting->pair->friction.count > 0) return curve_at(&meeting->pair->friction, slip_speed);
    return mean(curve_at(&meeting->a->friction, slip_speed), curve_at(&meeting->b->friction, slip_speed));
}

static double give(const carom_Surface *surface, double approach_speed) {
    return surface->give.count > 0 ? curve_at(&surface->give, approach_speed) : 0;
}

double meeting_give(const Meeting *meeting, double approach_speed) {
    if (meeting->pair->give.count > 0) return give(meeting->pair, approach_speed);
    return greater(give(meeting->a, approach_speed), give(meeting->b, approach_speed));
}

static double static_friction(const carom_Surface *surface) {
    return surface->static_friction >= 0 ? surface->static_friction : curve_at(&surface->friction, 0);
}

double meeting_static_friction(const Meeting *meeting) {
    if (meeting->pair->static_friction >= 0 || meeting->pair->friction.count > 0) return static_friction(meeting->pair);
    return mean(static_friction(meeting->a), static_friction(meeting->b));
}

double meeting_rolling(const Meeting *meeting) {
    return meeting->pair->rolling >= 0 ? meeting->pair->rolling : mean(meeting->a->rolling, meeting->b->rolling);
}

double meeting_spinning(const Meeting *meeting) {
    return meeting->pair->spinning >= 0 ? meeting->pair->spinning : mean(meeting->a->spinning, meeting->b->spinning);
}

double meeting_shelter(const Meeting *meeting) {
    return meeting->pair->shelter >= 0 ? meeting->pair->shelter : greater(meeting->a->shelter, meeting->b->shelter);
}

double meeting_slip_restitution(const Meeting *meeting) {
    if (meeting->pair->slip_restitution >= 0) return meeting->pair->slip_restitution;
    return mean(meeting->a->slip_restitution, meeting->b->slip_restitution);
}

double meeting_contact_time(const Meeting *meeting) {
    if (meeting->pair->contact_time >= 0) return meeting->pair->contact_time;
    return mean(meeting->a->contact_time, meeting->b->contact_time);
}

bool meeting_resists_turning(const Meeting *meeting) {
    return meeting_rolling(meeting) + meeting_spinning(meeting) > 0;
}

bool meeting_has_constant_friction(const Meeting *meeting) {
    if (meeting->pair->friction.count > 0) return meeting->pair->friction.count == 1;
    return meeting->a->friction.count == 1 && meeting->b->friction.count == 1;
}
