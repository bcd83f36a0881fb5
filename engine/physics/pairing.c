/* Finding the solver's contacts, wherever two leashes could bring bodies together.
 *
 * First all threads look for bonds, and only note which bodies have other contacts. Then one
 * thread goes over those bodies again, and makes the rest. */
#include "collision/clearance.h"
#include "collision/manifold.h"
#include "physics/fold.h"
#include "physics/solver_state.h"

enum { MOST_CONTACTS = 2000000 }; /* with bonds; past this too, the world is crowded */

static const double SEAM = 1e-5;    /* m: what rises no more than this above a face is part of it */
static const double EDGE_ON = 1e-6; /* the sine within which a normal lies in a disc's plane */

static const double RATIO_A_PASS = 4;    /* of masses */
static const double PASS_BUDGET = 16384; /* bonds solved, where a contact costs four */

enum { MOST_FLOORS = 8 };

typedef struct {
    Vec3 normal;
    double offset;
    uint32_t rim; /* the contact of a disc's rim with it, or NONE */
} Floor;

/* One body's search. */
typedef struct {
    World *world;
    Solver *solver;
    uint32_t index;
    const Body *body;
    const Mover *mover;
    MoverExtra *extra;
    Bonds *bonds; /* NULL in the second search */
    uint32_t *near;
} Seeker;

static Seeker seeker_for(World *world, uint32_t index, Bonds *bonds, uint32_t *near) {
    Movers *movers = &world->solver->movers;
    return (Seeker){world,
                    world->solver,
                    index,
                    &world->bodies.items[index],
                    &movers->all.items[index],
                    &movers->extras.items[index],
                    bonds,
                    near};
}

static Shape mover_shape(const Seeker *seeker, uint32_t part) {
    return mover_shape_of(&seeker->solver->movers, seeker->world, seeker->index, part);
}

/* Says whether the caller should go on to make a contact. If a bond will do, it is made in the first search instead. */
static bool needs_contact(const Seeker *seeker, Bond *bond) {
    Meeting meeting;
    if (bond) meeting = materials_meet(seeker->world, seeker->body->material, bond->material);
    if (!bond || meeting_resists_turning(&meeting)) {
        seeker->extra->has_contacts = true;
        return !seeker->bonds;
    }
    if (!seeker->bonds) return false;
    const Mover *a = seeker->mover, *b = &seeker->solver->movers.all.items[bond->b];
    bool on_face = bond->memory.other & REF_FIXED;
    bond->friction = meeting_friction(&meeting, 0);
    if (!meeting_has_constant_friction(&meeting) || meeting_static_friction(&meeting) != bond->friction) {
        Vec3 normal =
            on_face
                ? shape_nearest(&seeker->world->scenery->pieces.items[bond->memory.piece].shape, a->position, 0).normal
                : vec_unit(vec_sub(a->position, b->position));
        Vec3 velocity = vec_sub(mover_velocity_at(a, vec_scale(normal, -a->radius)),
                                mover_velocity_at(b, vec_scale(normal, b->radius)));
        double slip = vec_length(vec_flatten(velocity, normal));
        bond->friction = slip < STICKING_SPEED ? meeting_static_friction(&meeting) : meeting_friction(&meeting, slip);
    }
    if (on_face) bond->friction *= seeker->extra->medium.friction;
    solver_recall_bond(seeker->world, bond);
    if (!array_push(seeker->bonds, *bond)) atomic_store(&seeker->solver->exhausted, true);
    return false;
}

static void add_contact(const Seeker *seeker, Contact contact, int material) {
    World *world = seeker->world;
    contact.owner = seeker->index;
    contact.meeting = materials_meet(world, world->bodies.items[contact.a].material, material);
    solver_recall_contact(world, &contact);
    Movers *movers = &seeker->solver->movers;
    contact_begin(&contact, movers, world);
    movers->extras.items[contact.a].touched = movers->extras.items[contact.b].touched = true;
    if (seeker->solver->contacts.count > MOST_CONTACTS) return;
    if (!array_push(&seeker->solver->contacts, contact)) world->exhausted = true;
}

/* How far inside a point of contact the axis lies that the shape rolls about. */
static double roundness(const Shape *shape, Vec3 normal) {
    bool rolls = shape->kind == SHAPE_SPHERE || shape->kind == SHAPE_CAPSULE ||
                 (shape->kind == SHAPE_CYLINDER && fabs(vec_dot(shape->axes.z, normal)) < 0.02);
    return rolls ? shape->half.x : 0;
}

/* A disc that cannot tip stands on one point, which resists spin as its whole face would. */
static double lay_flat(const Body *body, const Shape *shape, Manifold *manifold) {
    Separation *deepest = manifold->points;
    if (!body->level || shape->kind != SHAPE_CYLINDER || fabs(vec_dot(shape->axes.z, deepest->normal)) < 0.9) return 0;
    for (int i = 1; i < manifold->count; i++)
        if (manifold->points[i].gap < deepest->gap) *deepest = manifold->points[i];
    deepest->point =
        vec_madd(shape->center, shape->axes.z, vec_dot(vec_sub(deepest->point, shape->center), shape->axes.z));
    manifold->count = 1;
    return shape->half.x * 2 / 3;
}

/* Whether `own` is a disc that would meet `other` edge on. If so, fills in the one point, when it is within `margin`.
 */
static bool meets_with_rim(const Seeker *seeker, const Shape *own, const Shape *other, double margin,
                           Manifold *manifold) {
    if (!seeker->body->level || own->kind != SHAPE_CYLINDER || other->kind == SHAPE_TERRAIN ||
        vec_square(vec_sub(own->center, seeker->mover->position)) > 0)
        return false;
    Nearest nearest = shape_nearest(other, own->center, 0);
    if (fabs(vec_dot(nearest.normal, own->axes.z)) > EDGE_ON) return false;
    double gap = nearest.distance - own->half.x;
    manifold->points[0] = (Separation){gap, nearest.normal, vec_madd(own->center, nearest.normal, -own->half.x)};
    manifold->count = gap < margin;
    manifold->face = nearest.face;
    return true;
}

static void add_manifold(const Seeker *seeker, Contact contact, const Shape *shapes[2], Manifold *manifold,
                         int material) {
    if (manifold->count == 0) return;
    const Movers *movers = &seeker->solver->movers;
    contact.rim = lay_flat(&seeker->world->bodies.items[contact.a], shapes[0], manifold);
    contact.lies_flat = contact.rim > 0;
    for (const Separation *point = manifold->points; point < manifold->points + manifold->count; point++) {
        double round_a = roundness(shapes[0], point->normal), round_b = roundness(shapes[1], point->normal);
        Vec3 middle = vec_madd(point->point, point->normal, -lesser(point->gap, 0) / 2);
        Vec3 center_a = movers->all.items[contact.a].position, center_b = movers->all.items[contact.b].position;
        contact.normal = point->normal;
        contact.roundness = round_a + round_b;
        contact.arm_a = vec_sub(middle, center_a);
        contact.arm_b = vec_sub(middle, center_b);
        contact.anchor_a = quat_rotate(quat_inverse(movers->extras.items[contact.a].rotation),
                                       vec_sub(vec_madd(point->point, point->normal, round_a), center_a));
        contact.anchor_b = quat_rotate(quat_inverse(movers->extras.items[contact.b].rotation),
                                       vec_sub(vec_madd(point->point, point->normal, -point->gap - round_b), center_b));
        add_contact(seeker, contact, material);
    }
}

static void add_piece(const Seeker *seeker, uint32_t part, const Shape *shapes[2], uint32_t piece, Manifold *manifold,
                      bool rim) {
    const Separation *point = manifold->points;
    int material = scenery_material(seeker->world->scenery, piece, point->point);
    bool ball_on_face = seeker->extra->is_ball && manifold->face && shapes[1]->kind != SHAPE_TERRAIN;
    Bond bond = {{world_piece_owner(seeker->world, piece), piece}, seeker->index, seeker->solver->scenery, material};
    if (!needs_contact(seeker, ball_on_face ? &bond : NULL)) return;
    Contact contact = {.a = seeker->index,
                       .b = seeker->solver->scenery,
                       .other = world_piece_owner(seeker->world, piece),
                       .feature = piece + part * CAROM_MAX_SHAPES,
                       .part = piece,
                       .fixed_face = manifold->face};
    if (!seeker->extra->is_ball && !rim) {
        add_manifold(seeker, contact, shapes, manifold, material);
        return;
    }
    contact.roundness = rim ? shapes[0]->half.x : 0;
    contact.tracking = ball_on_face ? TRACK_FACE : TRACK_PIECE;
    contact.normal = point->normal;
    contact.anchor_b = vec_madd(point->point, point->normal, -point->gap);
    add_contact(seeker, contact, material);
}

/* A face that stands in for another piece must hold past its own edges, so a rim then follows its plane. */
static const Floor *floor_over(const Seeker *seeker, const Floor *floors, int count, uint32_t piece) {
    const Shape *shape = &seeker->world->scenery->pieces.items[piece].shape;
    Contacts *contacts = &seeker->solver->contacts;
    for (const Floor *floor = floors; floor < floors + count; floor++) {
        if (!shape_is_behind(shape, floor->normal, floor->offset + SEAM)) continue;
        if (floor->rim < contacts->count && contacts->items[floor->rim].part != piece)
            contacts->items[floor->rim].tracking = TRACK_FACE;
        return floor;
    }
    return NULL;
}

static Bounds bounds_of_solid(const Shape *solid) {
    if (solid->kind == SHAPE_SPHERE) return bounds_around(solid->center, solid->half.x);
    if (solid->kind != SHAPE_BOX) return shape_bounds(solid);
    Vec3 reach =
        mat_apply(&(Mat3){vec_abs(solid->axes.x), vec_abs(solid->axes.y), vec_abs(solid->axes.z)}, solid->half);
    return (Bounds){vec_sub(solid->center, reach), vec_add(solid->center, reach)};
}

/* Faces come first, and then edges and corners. Those of a piece that lies under one of the faces are nothing to a
 * round thing, which that face holds. A wider one can reach past the face, and meets them as more of it. */
static void pair_with_scenery(const Seeker *seeker, uint32_t part) {
    Shape own = mover_shape(seeker, part);
    double leash = seeker->extra->leash;
    Bounds bounds = bounds_of_solid(&own);
    Floor floors[MOST_FLOORS];
    int floor_count = 0;
    bool edges_seen = false;
    for (int faces = 1; faces || edges_seen; faces = 0) {
        PieceSearch search = {.index = &seeker->world->scenery->solids, .bounds = bounds_grown(bounds, leash)};
        edges_seen = false;
        for (uint32_t piece; (piece = scenery_next(&search)) != NONE;) {
            const Shape *shapes[2] = {&own, world_piece_for(seeker->world, piece, seeker->body)};
            bool only_one_counts = !faces || seeker->extra->is_ball;
            if (!shapes[1] || (!seeker->extra->is_ball && clearance_is_sure(&own, shapes[1], leash))) continue;
            const Floor *over = only_one_counts ? floor_over(seeker, floors, floor_count, piece) : NULL;
            if (over && (own.kind == SHAPE_SPHERE || seeker->body->level)) continue;
            Manifold manifold;
            bool rim = meets_with_rim(seeker, &own, shapes[1], leash, &manifold);
            if (!rim) manifold_between(&own, shapes[1], leash, &manifold);
            if (manifold.count > 0 && !manifold.face && !rim && !seeker->extra->is_ball) {
                fold_smooth(seeker->world, seeker->body, &own, piece, leash, &manifold);
                if (over && !manifold.face) fold_level(seeker->body, &own, shapes[1], over->normal, leash, &manifold);
            }
            if (manifold.count == 0) continue;
            edges_seen |= faces && !manifold.face;
            if (manifold.face != faces) continue;
            const Separation *point = manifold.points;
            if (faces && floor_count < MOST_FLOORS && shapes[1]->kind != SHAPE_TERRAIN)
                floors[floor_count++] = (Floor){point->normal, vec_dot(point->point, point->normal) - point->gap,
                                                rim ? (uint32_t)seeker->solver->contacts.count : NONE};
            add_piece(seeker, part, shapes, piece, &manifold, rim);
        }
    }
}

static void pair_parts(const Seeker *owner, const Seeker *a, const Seeker *b, double margin) {
    Contact contact = {.a = a->index, .b = b->index, .other = owner == a ? b->index : a->index};
    for (uint32_t i = 0; i < body_shape_count(a->body); i++) {
        Shape own = mover_shape(a, i);
        for (uint32_t k = 0; k < body_shape_count(b->body); k++) {
            Shape theirs = mover_shape(b, k);
            if (clearance_is_sure(&own, &theirs, margin)) continue;
            Manifold manifold;
            bool rim = meets_with_rim(a, &own, &theirs, margin, &manifold);
            if (!rim) manifold_between(&own, &theirs, margin, &manifold);
            contact.tracking = a->extra->is_ball || rim ? TRACK_PART : TRACK_ANCHORS;
            contact.roundness = rim ? own.half.x : 0;
            contact.feature = i * body_shape_count(b->body) + k;
            contact.part = k;
            if (contact.tracking == TRACK_ANCHORS)
                add_manifold(owner, contact, (const Shape *[2]){&own, &theirs}, &manifold, b->body->material);
            else if (manifold.count > 0) add_contact(owner, contact, b->body->material);
        }
    }
}

/* Which of two bodies is `a` must not depend on which found the pair. */
static bool goes_first(const Seeker *one, const Seeker *other) {
    if (one->body->kind != other->body->kind) return one->body->kind < other->body->kind;
    return one->body->level != other->body->level ? one->body->level : one->index < other->index;
}

static int compare_indexes(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Lists, in order, the bodies whose pair with the seeker is the seeker's to make. Of two solved bodies that is the
 * one that reaches farther, whose search is sure to find the other. */
static size_t find_partners(const Seeker *seeker) {
    const World *world = seeker->world;
    const Tether *tethers = seeker->solver->movers.tethers.items, own = tethers[seeker->index];
    const Grid *grid = &world->schedule.grid;
    uint32_t *near = seeker->near;
    size_t count = grid_within(grid, bounds_around(own.position, 2 * own.reach), near), close = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Tether *other = &tethers[near[i]];
        bool owns = (other->reach < own.reach) | ((other->reach == own.reach) & (seeker->index < near[i]));
        if (i < grid->large.count && !body_is_free(&world->bodies.items[near[i]])) owns = true;
        near[close] = near[i];
        close += owns & (vec_square(vec_sub(own.position, other->position)) <=
                         (own.reach + other->reach) * (own.reach + other->reach));
    }
    for (size_t i = 0; i < close; i++) {
        uint32_t index = near[i];
        const Body *other = &world->bodies.items[index];
        bool takes_part = other->motion == MOTION_SOLVED || (!body_is_free(other) && other->motion != MOTION_OUT);
        if (!takes_part || !body_meets(seeker->body, other->layers, other->hits)) continue;
        size_t at = kept++;
        for (; at > 0 && close <= THRONG && near[at - 1] > index; at--) near[at] = near[at - 1];
        near[at] = index;
    }
    if (close <= THRONG) return kept;
    if (kept > THRONG && atomic_fetch_add(&seeker->solver->thronged, kept) + kept > MOST_THRONGED_A_SEARCH) return 0;
    qsort(near, kept, sizeof *near, compare_indexes);
    return kept;
}

static void seek(const Seeker *seeker) {
    if (atomic_load_explicit(&seeker->solver->thronged, memory_order_relaxed) > MOST_THRONGED_A_SEARCH) return;
    for (size_t i = 0, count = find_partners(seeker); i < count; i++) {
        Seeker other = seeker_for(seeker->world, seeker->near[i], NULL, NULL);
        double own = seeker->mover->inverse_mass, theirs = other.mover->inverse_mass;
        if (own != theirs && own > 0 && theirs > 0)
            seeker->extra->mass_ratio = greater(seeker->extra->mass_ratio, greater(own, theirs) / lesser(own, theirs));
        bool two_balls = seeker->body->kind == BODY_BALL && other.body->kind == BODY_BALL;
        if (!needs_contact(seeker,
                           two_balls ? &(Bond){{other.index}, seeker->index, other.index, other.body->material} : NULL))
            continue;
        const Seeker *a = goes_first(seeker, &other) ? seeker : &other, *b = a == seeker ? &other : seeker;
        if (two_balls)
            add_contact(seeker, (Contact){.a = a->index, .b = b->index, .other = other.index, .tracking = TRACK_BALLS},
                        b->body->material);
        else pair_parts(seeker, a, b, seeker->extra->leash + other.extra->leash);
    }
    /* A jointed body is held by its joint, and may well stand in the wall that it is hung on. */
    if (!seeker->extra->is_ball && seeker->body->jointed) return;
    for (uint32_t part = 0; part < body_shape_count(seeker->body); part++) pair_with_scenery(seeker, part);
}

static void seek_bonds(void *context, const Worker *worker) {
    World *world = context;
    Solver *solver = world->solver;
    Bonds bonds = solver->bonds.found[worker->index]; /* a copy, so that threads do not write to one line of cache */
    Range range = solver_share(solver, worker);
    for (size_t i = range.first; i < range.end; i++) {
        Seeker seeker = seeker_for(world, solver->solved.items[i], &bonds,
                                   solver->near.items + worker->index * grid_search_room(world->bodies.count));
        seeker.extra->has_contacts = !seeker.extra->is_ball;
        seeker.extra->mass_ratio = 1;
        if (seeker.extra->is_ball && bonds.count <= MOST_CONTACTS) seek(&seeker);
    }
    solver->bonds.found[worker->index] = bonds;
}

static void pack_bonds(void *context, const Worker *worker) {
    World *world = context;
    bonds_fill(&world->solver->bonds, &world->solver->movers, world, worker);
    bonds_pass(&world->solver->bonds, &world->solver->movers, world, BOND_MEASURE, worker);
}

/* A light body passes a heavy one's weight on only a little in each pass. */
static int passes_needed(const Solver *solver) {
    double affordable = PASS_BUDGET / (double)(4 * solver->contacts.count + solver->bonds.count + 1), ratio = 1;
    for (size_t i = 0; i < solver->solved.count && affordable >= 2; i++)
        ratio = greater(ratio, solver->movers.extras.items[solver->solved.items[i]].mass_ratio);
    return (int)greater(lesser(ratio / RATIO_A_PASS, affordable), 1);
}

void solver_find_contacts(World *world) {
    Solver *solver = world->solver;
    solver->contacts.count = solver->jointed.count = 0;
    atomic_store(&solver->thronged, 0);
    for (int i = 0; i < WORKERS_MOST; i++) solver->bonds.found[i].count = 0;
    solver_share_out(world, seek_bonds);
    size_t bonds = 0;
    for (int i = 0; i < WORKERS_MOST; i++) bonds += solver->bonds.found[i].count;
    for (size_t i = 0; i < solver->solved.count && bonds + solver->contacts.count <= MOST_CONTACTS; i++) {
        uint32_t index = solver->solved.items[i];
        if (!solver->movers.extras.items[index].has_contacts) continue;
        Seeker seeker = seeker_for(world, index, NULL, solver->near.items);
        if (seeker.body->jointed) solver->jointed.items[solver->jointed.count++] = index;
        seek(&seeker);
    }
    world->crowded |=
        bonds + solver->contacts.count > MOST_CONTACTS || atomic_load(&solver->thronged) > MOST_THRONGED_A_SEARCH;
    if (world->crowded) solver->contacts.count = 0;
    if (world->crowded || !bonds_arrange(&solver->bonds, &solver->movers) || atomic_load(&solver->exhausted)) {
        world->exhausted = true;
        solver->bonds.count = solver->bonds.packs.count = 0;
    }
    solver->movers.passes = passes_needed(solver);
    if (solver->bonds.count > 0) solver_share_out(world, pack_bonds);
}
