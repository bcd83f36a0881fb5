#include "physics/bond.h"

#include <string.h>

void bonds_free(BondSet *set) {
    for (int i = 0; i < WORKERS_MOST; i++) array_free(&set->found[i]);
    array_free(&set->colors_used);
    array_free(&set->colors);
    array_free(&set->packs);
    array_free(&set->notes);
}

static void color(BondSet *set, size_t scenery, size_t counts[COLORS + 1]) {
    uint64_t *used = set->colors_used.items;
    uint8_t *next = set->colors.items;
    for (const Bonds *found = set->found; found < set->found + WORKERS_MOST; found++) {
        for (size_t i = 0; i < found->count; i++) {
            const Bond *bond = &found->items[i];
            uint64_t open = ~(used[bond->a] | used[bond->b]), lowest = open & (0 - open);
            used[bond->a] |= lowest;
            used[bond->b] |= lowest;
            used[scenery] = 0;
            uint8_t chosen = open ? (uint8_t)__builtin_ctzll(open) : COLORS;
            *next++ = chosen;
            counts[chosen]++;
        }
    }
}

bool bonds_arrange(BondSet *set, Movers *movers) {
    set->count = set->packs.count = 0;
    for (int i = 0; i < WORKERS_MOST; i++) set->count += set->found[i].count;
    if (set->count == 0) return true;
    if (!array_resize(&set->colors_used, movers->all.count) || !array_resize(&set->colors, set->count)) return false;
    memset(set->colors_used.items, 0, movers->all.count * sizeof *set->colors_used.items);
    size_t counts[COLORS + 1] = {0}, next[COLORS + 1];
    color(set, movers->all.count - 1, counts);
    for (int i = 0; i <= COLORS; i++) {
        next[i] = set->starts[i] * LANES;
        set->starts[i + 1] = set->starts[i] + (i < COLORS ? (counts[i] + LANES - 1) / LANES : counts[i]);
    }
    size_t pack_count = set->starts[COLORS + 1];
    if (!array_resize(&set->notes, pack_count * LANES) || !array_resize(&set->packs, pack_count)) return false;
    uint32_t number = 0;
    for (Bonds *found = set->found; found < set->found + WORKERS_MOST; found++) {
        for (size_t i = 0; i < found->count; i++, number++) {
            int chosen = set->colors.items[number];
            found->items[i].place = (uint32_t)next[chosen];
            set->notes.items[next[chosen]++] = (LaneNote){&found->items[i]};
            while (chosen == COLORS && next[chosen] % LANES) set->notes.items[next[chosen]++] = (LaneNote){0};
        }
    }
    for (int i = 0; i < COLORS; i++)
        while (next[i] % LANES) set->notes.items[next[i]++] = (LaneNote){0};
    for (size_t i = 0; i < movers->all.count; i++)
        if (set->colors_used.items[i]) movers->extras.items[i].touched = true;
    return true;
}

static void set_lane(LaneVec *vector, int lane, Vec3 value) {
    vector->x[lane] = value.x;
    vector->y[lane] = value.y;
    vector->z[lane] = value.z;
}

static Range share_of_color(const BondSet *set, int index, const Worker *worker) {
    if (index < COLORS) return worker_share(worker, set->starts[index], set->starts[index + 1]);
    return (Range){set->starts[COLORS], set->starts[COLORS + (worker->index == 0)]};
}

void bonds_fill(BondSet *set, const Movers *movers, const World *world, const Worker *worker) {
    uint32_t scenery = (uint32_t)movers->all.count - 1;
    const Bond nothing = {.a = scenery, .b = scenery};
    for (int index = 0; index <= COLORS; index++) {
        Range range = share_of_color(set, index, worker);
        for (size_t i = range.first * LANES; i < range.end * LANES; i++) {
            const Bond *bond = set->notes.items[i].bond ? set->notes.items[i].bond : &nothing;
            Pack *pack = &set->packs.items[i / LANES];
            int lane = (int)(i % LANES);
            pack->a[lane] = bond->a;
            pack->b[lane] = bond->b;
            Nearest face = {.distance = 1};
            Vec3 center = movers->all.items[bond->a].position;
            if (bond->memory.other & REF_FIXED)
                face = shape_nearest(&world->scenery->pieces.items[bond->memory.piece].shape, center, 0);
            pack->offset[lane] = vec_dot(center, face.normal) - face.distance;
            pack->friction[lane] = bond->friction;
            pack->impulse[lane] = bond->memory.impulse;
            set_lane(&pack->normal, lane, face.normal);
            set_lane(&pack->friction_impulse, lane, bond->memory.friction);
        }
    }
}

bool bonds_pass(BondSet *set, Movers *movers, const World *world, BondPass pass, const Worker *worker) {
    BondKernel *kernel = WIDE_BEST(bonds_pass_over);
    bool bounced = false;
    for (int index = 0; index <= COLORS && set->count > 0; index++) {
        if (set->starts[index] == set->starts[index + 1]) continue;
        bounced |= kernel(set, share_of_color(set, index, worker), movers, world, pass);
        worker_meet(worker);
    }
    return bounced;
}

static void kick(Mover *mover, Vec3 impulse, Vec3 twist) {
    mover->velocity = vec_madd(mover->velocity, impulse, mover->inverse_mass);
    mover->spin = vec_madd(mover->spin, twist, mover->radius * mover->inverse_inertia);
}

bool bond_strike(const Pack *pack, int lane, LaneNote *note, Movers *movers, const World *world) {
    const Bond *bond = note->bond;
    Mover *a = &movers->all.items[bond->a], *b = &movers->all.items[bond->b];
    Vec3 normal = lane_vector(&pack->normal, lane), velocity = vec_sub(a->velocity, b->velocity);
    Meeting meeting = materials_meet(world, world->bodies.items[bond->a].material, bond->material);
    double approach = -vec_dot(velocity, normal), rebound = approach * meeting_restitution(&meeting, approach);
    bool bounces =
        rebound >= contact_least_rebound(movers->extras.items[bond->a].medium.gravity, normal, pack->impulse[lane] > 0);
    if (bounces || !bond->was_loaded) note->struck_speed = (float)greater(note->struck_speed, approach);
    if (!bounces) return false;
    Vec3 slip = vec_flatten(
        vec_add(velocity, vec_cross(normal, vec_madd(vec_scale(a->spin, a->radius), b->spin, b->radius))), normal);
    double yield = a->inverse_mass + b->inverse_mass, push = (approach + rebound) / yield;
    yield += a->radius * a->radius * a->inverse_inertia + b->radius * b->radius * b->inverse_inertia;
    Vec3 grip = vec_limit(vec_scale(slip, -1 / yield), meeting_friction(&meeting, vec_length(slip)) * push);
    Vec3 impulse = vec_madd(grip, normal, push), twist = vec_cross(grip, normal);
    kick(a, impulse, twist);
    if (b->inverse_mass > 0) kick(b, vec_negate(impulse), twist);
    note->struck_impulse += (float)push;
    return rebound > contact_least_rebound(movers->extras.items[bond->a].medium.gravity, normal, true);
}
