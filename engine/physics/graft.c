#include "physics/graft.h"

#include <string.h>

#include "base/hash.h"
#include "physics/archive.h"
#include "physics/drive.h"
#include "physics/layouts.h"

#define STALE UINT64_C(0x7fffffff00000000) /* a generation that no body reaches */

/* ---- Which body of the new level is which of the old ---- */

typedef struct {
    uint64_t mark; /* of its name, or else of its place */
    BodyRef ref;
    bool named, paired;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static int by_ref(const void *a, const void *b) {
    BodyRef first = ((const Candidate *)a)->ref, second = ((const Candidate *)b)->ref;
    return (first > second) - (first < second);
}

static int by_mark(const void *a, const void *b) {
    uint64_t first = ((const Candidate *)a)->mark, second = ((const Candidate *)b)->mark;
    return first != second ? (first > second) - (first < second) : by_ref(a, b);
}

static Candidate candidate(BodyRef ref, const char *name, Vec3 position) {
    bool named = name && *name;
    return (Candidate){named ? hash_bytes(1, name, strlen(name)) : hash_bytes(2, &position, sizeof position), ref,
                       named};
}

static bool list_candidates(const World *world, bool fixed, Candidates *list) {
    size_t count = fixed ? world->scenery->fixtures.count : world->bodies.count;
    bool listed = array_reserve(list, 1); /* so that even an empty list can be sorted */
    for (uint32_t i = 0; i < count && listed; i++) {
        const Fixture *fixture = fixed ? &world->scenery->fixtures.items[i] : NULL;
        const Body *body = fixed ? NULL : &world->bodies.items[i];
        if (fixed) listed = array_push(list, candidate(i | REF_FIXED, fixture->name, fixture->pose.position));
        else if (body->kind != BODY_VACANT) listed = array_push(list, candidate(i, body->name, body->path.position));
    }
    if (listed) qsort(list->items, list->count, sizeof(Candidate), by_mark);
    return listed;
}

static void keep_unpaired(Candidates *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i].paired && !list->items[i].named) list->items[kept++] = list->items[i];
    list->count = kept;
    qsort(list->items, kept, sizeof(Candidate), by_ref);
}

/* Bodies pair by name, or by starting place. If as many are then left on each side, they were moved, and pair in order.
 */
static bool pair(const Graft *graft, bool fixed, Handles *heirs) {
    Candidates old = {0}, fresh = {0};
    bool listed = list_candidates(graft->old, fixed, &old) && list_candidates(graft->fresh, fixed, &fresh) &&
                  array_resize(heirs, fixed ? graft->old->scenery->fixtures.count : graft->old->bodies.count);
    for (size_t i = 0; listed && i < heirs->count; i++) heirs->items[i] = GRAFT_LOST;
    for (size_t i = 0, k = 0; listed && i < old.count && k < fresh.count;) {
        Candidate *first = &old.items[i], *second = &fresh.items[k];
        first->paired = second->paired = first->mark == second->mark;
        if (first->paired) heirs->items[first->ref & ~REF_FIXED] = world_handle(graft->fresh, second->ref);
        i += first->mark <= second->mark;
        k += first->mark >= second->mark;
    }
    if (listed) {
        keep_unpaired(&old);
        keep_unpaired(&fresh);
    }
    for (size_t i = 0; listed && old.count == fresh.count && i < old.count; i++)
        heirs->items[old.items[i].ref & ~REF_FIXED] = world_handle(graft->fresh, fresh.items[i].ref);
    array_free(&old);
    array_free(&fresh);
    return listed;
}

static bool holds(const World *world, carom_Body handle) {
    BodyRef ref = (BodyRef)handle;
    return ref < world->bodies.count && world->bodies.items[ref].kind != BODY_VACANT &&
           world_handle(world, ref) == handle;
}

carom_Body graft_handle(const Graft *graft, carom_Body handle) {
    BodyRef ref = (BodyRef)handle;
    if (graft->is_whole) return handle;
    if (ref & REF_FIXED)
        return (ref & ~REF_FIXED) < graft->fixtures.count ? graft->fixtures.items[ref & ~REF_FIXED] : GRAFT_LOST;
    if (holds(graft->old, handle)) return graft->bodies.items[ref];
    return holds(graft->played, handle) ? graft->newcomers.items[ref] : STALE | ref;
}

/* ---- The world's own values ---- */

static bool same_rows(const Member *layout, const void *first, const void *second, size_t count, size_t size) {
    Buffer path = {0};
    bool same = true;
    for (size_t i = 0; i < count && same; i++)
        same = !layout_differs(layout, (const char *)first + i * size, (const char *)second + i * size, &path);
    buffer_free(&path);
    return same;
}

#define SAME_TABLE(graft, name, layout)                                                                                \
    ((graft)->old->name.count == (graft)->fresh->name.count &&                                                         \
     same_rows(layout, (graft)->old->name.items, (graft)->fresh->name.items, (graft)->old->name.count,                 \
               sizeof *(graft)->old->name.items))

static bool same_numbers(const void *first, const void *second, size_t size) {
    return hash_bytes(0, first, size) == hash_bytes(0, second, size);
}

static bool take_materials(const Graft *graft, World *world) {
    const World *played = graft->played;
    if (!SAME_TABLE(graft, materials, LAYOUT_MATERIAL) || !SAME_TABLE(graft, pairs, LAYOUT_PAIR)) return true;
    if (!array_resize(&world->materials, played->materials.count) || !array_resize(&world->pairs, played->pairs.count))
        return false;
    for (size_t i = 0; i < played->materials.count; i++) world->materials.items[i] = played->materials.items[i];
    for (size_t i = 0; i < played->pairs.count; i++) world->pairs.items[i] = played->pairs.items[i];
    return true;
}

static void take_state(const Graft *graft, World *world) {
    const State *old = &graft->old->state, *fresh = &graft->fresh->state;
    State state = graft->played->state;
    if (!same_numbers(&old->gravity, &fresh->gravity, sizeof(Vec3))) state.gravity = fresh->gravity;
    if (!same_numbers(&old->air, &fresh->air, sizeof(carom_Air))) state.air = fresh->air;
    if (old->sleep != fresh->sleep) state.sleep = fresh->sleep;
    unsigned changed = old->listening ^ fresh->listening;
    state.listening = (state.listening & ~changed) | (fresh->listening & changed);
    state.bodies_made += fresh->bodies_made - old->bodies_made;
    state.vacancies = world->state.vacancies;
    world->state = state;
}

static bool take_removals(const Graft *graft, World *world) {
    bool taken = true;
    for (uint32_t i = 0; i < graft->fixtures.count; i++) {
        unsigned state = world_fixture_state(graft->played, i);
        carom_Body heir = graft->fixtures.items[i];
        if (state == world_fixture_state(graft->old, i) || heir == GRAFT_LOST || world_resolve(world, heir) == NONE)
            continue;
        taken &= state == FIXTURE_REMOVED ? carom_world_remove(world, heir)
                                          : carom_body_set_in_play(world, heir, state == FIXTURE_IN_PLAY);
    }
    for (uint32_t i = 0; i < graft->bodies.count; i++)
        if (graft->bodies.items[i] != GRAFT_LOST && !holds(graft->played, world_handle(graft->old, i)))
            taken &= carom_world_remove(world, graft->bodies.items[i]);
    return taken;
}

/* ---- Bodies ---- */

/* Without this, a body would enter again each trigger that it is in. */
static void take_zones(const Graft *graft, const World *world, Body *body, const Body *played) {
    const Scenery *scenery = graft->played->scenery;
    for (const uint32_t *zone = played->zones; zone < played->zones + played->zone_count; zone++) {
        uint32_t owner = scenery->pieces.items[*zone].fixture,
                 part = *zone - scenery->fixtures.items[owner].first_piece;
        carom_Body heir = graft->fixtures.items[owner];
        const Fixture *fixture =
            heir == GRAFT_LOST ? NULL : &world->scenery->fixtures.items[(BodyRef)heir & ~REF_FIXED];
        if (!fixture || !fixture->region || part >= fixture->piece_count) continue;
        uint32_t at = body->zone_count++;
        for (; at > 0 && body->zones[at - 1] > fixture->first_piece + part; at--) body->zones[at] = body->zones[at - 1];
        body->zones[at] = fixture->first_piece + part;
    }
}

/* Starts the body afresh, moving as `source` does in its own world. */
static void set_down_as(World *world, Body *body, const World *its_world, const Body *source) {
    double then = world_now(its_world);
    bool in_play = source->motion != MOTION_OUT, is_led = body->jointed && body->kind == BODY_DRIVEN;
    Moment moment = body_moment(source, then);
    if (is_led) world_rig(world, body)->joint.coordinate = drive_coordinate(its_world, source, then);
    world_set_down(world, body, &moment, body_pose(source, then).rotation, in_play);
    if (is_led && in_play) drive_plan(world, body, world_now(world));
    if (body->kind == BODY_WALKER) world_rig(world, body)->walker.ground = NONE;
}

static bool starts_alike(const Graft *graft, const Body *old, const Body *fresh) {
    Moment first = body_moment(old, 0), second = body_moment(fresh, 0);
    if (old->kind != fresh->kind || old->jointed != fresh->jointed || old->wheeled != fresh->wheeled ||
        !same_numbers(&first, &second, sizeof first) || !same_numbers(&old->rotation, &fresh->rotation, sizeof(Quat)))
        return false;
    return !old->jointed || same_rows(LAYOUT_RIG, &(Rig){.joint = world_rig(graft->old, old)->joint},
                                      &(Rig){.joint = world_rig(graft->fresh, fresh)->joint}, 1, 0);
}

static void take_motion(const Graft *graft, World *world, Body *body, const Body *played) {
    if (body->kind != BODY_BALL) {
        Rig *rig = world_rig(world, body);
        const Rig *its = world_rig(graft->played, played);
        rig->joint = its->joint;
        rig->walker.wish = its->walker.wish;
        if (body->wheeled)
            world->vehicles.items[rig->vehicle].controls = graft->played->vehicles.items[its->vehicle].controls;
    }
    set_down_as(world, body, graft->played, played);
    take_zones(graft, world, body, played);
}

static bool copy_rig(const World *played, const Body *source, World *world, Body *body) {
    Rig rig = *world_rig(played, source);
    rig.owner = (uint32_t)(body - world->bodies.items);
    body->first_part = (uint32_t)world->parts.count;
    for (uint32_t i = 0; i < source->part_count; i++)
        if (!array_push(&world->parts, played->parts.items[source->first_part + i])) return false;
    if (source->wheeled) {
        Vehicle vehicle = played->vehicles.items[rig.vehicle];
        vehicle.owner = rig.owner;
        for (int i = 0; i < CAROM_MAX_WHEELS; i++) vehicle.wheels[i] = (Wheel){.ground = NONE};
        rig.vehicle = (uint32_t)world->vehicles.count;
        if (!array_push(&world->vehicles, vehicle)) return false;
    }
    body->rig = (uint32_t)world->rigs.count;
    return array_push(&world->rigs, rig);
}

/* Adds a body that play added. */
static bool take_newcomer(Graft *graft, World *world, BodyRef ref) {
    const World *played = graft->played;
    const Body *source = &played->bodies.items[ref];
    const Material *material = &played->materials.items[source->material];
    BodyRef heir = (BodyRef)world->bodies.count;
    if (!array_push(&world->bodies, *source)) return false;
    Body *body = &world->bodies.items[heir];
    body->number += graft->fresh->state.bodies_made - graft->old->state.bodies_made;
    body->material = carom_world_find_material(world, material->name);
    if (body->material < 0) body->material = carom_world_set_material(world, material->name, &material->values);
    if (body->material < 0 || (body->kind != BODY_BALL && !copy_rig(played, source, world, body))) return false;
    for (size_t i = 0; i < played->kickers.count; i++)
        if (played->kickers.items[i].owner == ref &&
            !array_push(&world->kickers, (Kicker){heir, played->kickers.items[i].given}))
            return false;
    take_motion(graft, world, body, source);
    graft->newcomers.items[ref] = world_handle(world, heir);
    return true;
}

static bool take_bodies(Graft *graft, World *world) {
    for (size_t i = 0; i < world->bodies.count; i++)
        if (world->bodies.items[i].kind != BODY_VACANT)
            set_down_as(world, &world->bodies.items[i], graft->fresh, &graft->fresh->bodies.items[i]);
    if (!array_resize(&graft->newcomers, graft->played->bodies.count)) return false;
    for (BodyRef ref = 0; ref < graft->played->bodies.count; ref++) {
        const Body *played = &graft->played->bodies.items[ref];
        if (played->kind == BODY_VACANT) continue;
        if (!holds(graft->old, world_handle(graft->played, ref))) {
            if (!take_newcomer(graft, world, ref)) return false;
            continue;
        }
        BodyRef heir = (BodyRef)graft->bodies.items[ref];
        if (heir != NONE && starts_alike(graft, &graft->old->bodies.items[ref], &graft->fresh->bodies.items[heir]))
            take_motion(graft, world, &world->bodies.items[heir], played);
    }
    return true;
}

/* If the starts are the same, so is every bit of the motion to come. */
static bool starts_are_same(const Graft *graft) {
    Buffer path = {0};
    unsigned listening = graft->fresh->state.listening;
    graft->fresh->state.listening = graft->old->state.listening;
    bool same =
        graft->old->scenery->hash == graft->fresh->scenery->hash && !archive_differs(graft->old, graft->fresh, &path);
    graft->fresh->state.listening = listening;
    buffer_free(&path);
    return same;
}

static bool take_whole(const Graft *graft, World *world) {
    Buffer bytes = {0};
    archive_write(graft->played, &bytes);
    Reader reader = buffer_reader(&bytes);
    bool taken = !bytes.failed && archive_read(world, &reader);
    buffer_free(&bytes);
    take_state(graft, world);
    return taken;
}

bool graft_worlds(Graft *graft, World *world) {
    if (!carom_world_copy(world, graft->fresh)) return false;
    graft->is_whole = starts_are_same(graft);
    if (graft->is_whole) return take_whole(graft, world);
    if (!pair(graft, false, &graft->bodies) || !pair(graft, true, &graft->fixtures) || !take_removals(graft, world) ||
        !take_materials(graft, world))
        return false;
    take_state(graft, world);
    return take_bodies(graft, world) && world_is_sound(world);
}

void graft_free(Graft *graft) {
    array_free(&graft->bodies);
    array_free(&graft->fixtures);
    array_free(&graft->newcomers);
}
