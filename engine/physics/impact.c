#include "physics/impact.h"

#include "physics/cluster.h"
#include "physics/coast.h"
#include "physics/foresee.h"
#include "physics/medium.h"
#include "physics/solver.h"
#include "physics/squeeze.h"

enum { MOST_MEMBERS = 256, MOST_EVENTS_A_TICK = 200, MOST_NUDGES = 12 };

static const double LEAST_PARTING = 5e-4; /* m/s, of balls with springs: a crawl through a pack is then no storm */

void cluster_destroy(Cluster *cluster) {
    if (!cluster) return;
    array_free(&cluster->members);
    array_free(&cluster->links);
    free(cluster);
}

bool impact_is_storm(World *world, Body *ball) {
    uint32_t tick = (uint32_t)world->state.tick;
    if (ball->impacts_tick != tick) ball->impacts = 0;
    ball->impacts_tick = tick;
    return ++ball->impacts > MOST_EVENTS_A_TICK;
}

static uint32_t enrol(World *world, uint32_t index) {
    Slot *slot = &world->schedule.slots.items[index];
    if (slot->member != NONE) return slot->member;
    Cluster *cluster = world->cluster;
    if (!array_reserve(&cluster->members, cluster->members.count + 1)) {
        world->exhausted = true;
        return NONE;
    }
    const Body *ball = &world->bodies.items[index];
    Medium medium = medium_of(world, ball);
    Member *member = &cluster->members.items[cluster->members.count];
    member->index = index;
    member->moment = body_moment(ball, world->schedule.now);
    member->gravity = medium.gravity;
    member->friction = medium.friction;
    member->radius = ball->radius;
    member->inverse_mass = ball->inverse_mass;
    member->inverse_inertia = ball->inverse_mass / (ball->inertia * ball->radius * ball->radius);
    member->changed = false;
    return slot->member = (uint32_t)cluster->members.count++;
}

static void add_link(World *world, Link link, int material) {
    link.meeting =
        materials_meet(world, world->bodies.items[world->cluster->members.items[link.a].index].material, material);
    if (!array_push(&world->cluster->links, link)) world->exhausted = true;
}

static void link_scenery(World *world, uint32_t a, uint32_t struck) {
    Member *member = &world->cluster->members.items[a];
    const Body *ball = &world->bodies.items[member->index];
    touches_find(world, ball, member->moment.position, struck, &member->touches);
    for (const Touch *touch = member->touches.items; touch < member->touches.items + member->touches.count; touch++) {
        bool support = ball->support != NONE && touch->face &&
                       (touch->piece == ball->support || vec_dot(touch->normal, ball->normal) > 1 - 1e-12);
        Link link = {a,
                     NONE,
                     world_piece_owner(world, touch->piece),
                     touch->piece,
                     touch->normal,
                     .gap = touch->gap,
                     .support = support,
                     .fixed_face = touch->face};
        add_link(world, link,
                 scenery_material(world->scenery, touch->piece,
                                  vec_madd(member->moment.position, touch->normal, -ball->radius)));
    }
}

static Nearest nearest_on_part(const World *world, const Body *driven, uint32_t part, Vec3 point, double time) {
    Pose pose = body_pose(driven, time);
    Mat3 axes = mat_from_quat(pose.rotation);
    Shape shape = world_body_shape(world, driven, part, pose.position, &axes);
    return shape_nearest(&shape, point, 0);
}

static void link_driven(World *world, uint32_t a, uint32_t other, double reach) {
    const Member *member = &world->cluster->members.items[a];
    const Body *driven = &world->bodies.items[other];
    Moment moment = body_moment(driven, world->schedule.now);
    for (uint32_t part = 0; part < driven->part_count; part++) {
        Nearest nearest = nearest_on_part(world, driven, part, member->moment.position, world->schedule.now);
        if (nearest.distance - member->radius > reach) continue;
        Vec3 arm = vec_sub(vec_madd(member->moment.position, nearest.normal, -member->radius), moment.position);
        Vec3 velocity = vec_add(moment.velocity, vec_cross(moment.spin, arm));
        add_link(world,
                 (Link){a, NONE, other, part, nearest.normal, velocity, .gap = nearest.distance - member->radius},
                 driven->material);
    }
}

static void link_ball(World *world, uint32_t a, uint32_t other, double reach, double squeeze) {
    const Member *member = &world->cluster->members.items[a];
    const Body *ball = &world->bodies.items[other];
    Vec3 offset = vec_sub(member->moment.position, body_position(ball, world->schedule.now));
    double contact = member->radius + ball->radius, farthest = contact + greater(reach, squeeze);
    if (vec_square(offset) > farthest * farthest) return;
    bool apart = vec_square(offset) > (contact + reach) * (contact + reach);
    uint32_t b = enrol(world, other);
    if (b != NONE && b > a)
        add_link(
            world,
            (Link){a, b, other, 0, vec_unit_or(offset, VEC_UP), .gap = vec_length(offset) - contact, .apart = apart},
            ball->material);
}

/* Collects all that touches the first members, and all that touches those. False if that is too many. */
static bool gather(World *world, const Due *due, double squeeze) {
    Cluster *cluster = world->cluster;
    for (uint32_t a = 0; a < cluster->members.count; a++) {
        if (a == MOST_MEMBERS) return false;
        uint32_t index = cluster->members.items[a].index;
        const Body *ball = &world->bodies.items[index];
        link_scenery(world, a, due->kind == DUE_PIECE && a == 0 ? due->other : NONE);
        size_t count = squeeze > 0 ? world->bodies.count : schedule_near(world, index);
        for (size_t i = 0; i < count; i++) {
            uint32_t other = squeeze > 0 ? (uint32_t)i : world->schedule.near.items[i];
            if (other == index || world->schedule.motions.items[other] <= MOTION_UNPLANNED) continue;
            const Body *body = &world->bodies.items[other];
            if (!body_meets(ball, body->layers, body->hits) || !foresee_is_exact(world, other)) continue;
            bool struck = due->kind == DUE_PAIR && a == 0 && (other == due->body || other == due->other);
            if (body->kind == BODY_BALL) link_ball(world, a, other, struck ? STRUCK_GAP : TOUCH, squeeze);
            else link_driven(world, a, other, struck ? STRUCK_GAP : TOUCH);
        }
    }
    return true;
}

/* How much faster a ball must leave a wall, for the slope of its support not to bring it back within a tick. */
static double lean(const Member *members, const Link *link, const Body *ball) {
    if (link->b != NONE || ball->support == NONE) return 0;
    double pull = -vec_dot(vec_flatten(members[link->a].gravity, ball->normal), link->normal) / (1 + ball->inertia);
    return pull > 1e-9 ? greater(pull * TICK / 2 - vec_dot(link_velocity(members, link), link->normal), 0) : 0;
}

/* How much faster the link's two sides must part, not to be pressed together again within a tick; 0 if they are not. */
static double shortfall(const World *world, const Link *link) {
    const Member *members = world->cluster->members.items;
    const Body *ball = &world->bodies.items[members[link->a].index];
    double time = lesser(world->schedule.now + TICK, ball->end), distance;
    if (link->apart || (!members[link->a].changed && (link->b == NONE || !members[link->b].changed))) return 0;
    if (link->other & REF_FIXED) {
        if (link->fixed_face && (ball->support == NONE || vec_dot(link->normal, ball->normal) > 1 - 1e-12))
            return 0; /* it coasts on that face, or will land on it */
        if (link->part == ball->support) return 0;
        distance =
            shape_nearest(&world->scenery->pieces.items[link->part].shape, body_position(ball, time), ball->radius)
                .distance;
    } else {
        const Body *other = &world->bodies.items[link->other];
        time = lesser(time, other->end);
        distance = link->b != NONE
                       ? vec_distance(body_position(ball, time), body_position(other, time)) - other->radius
                       : nearest_on_part(world, other, link->part, body_position(ball, time), time).distance;
    }
    double depth = lesser(link->gap, 0) - (distance - ball->radius);
    if (depth > 1e-10) return depth / greater(time - world->schedule.now, 1e-9);
    return time < world->schedule.now + TICK ? lean(members, link, ball) : 0; /* its segment is too short to tell */
}

static void report(World *world) {
    const Cluster *cluster = world->cluster;
    for (const Link *link = cluster->links.items; link < cluster->links.items + cluster->links.count; link++) {
        if (link->first_speed == 0 || link->total_impulse == 0) continue;
        const Member *member = &cluster->members.items[link->a];
        world->state.counters.impacts++;
        world_report(world,
                     (carom_Event){.kind = CAROM_CONTACT,
                                   .time = world->schedule.now,
                                   .point = vec_madd(member->moment.position, link->normal, -member->radius),
                                   .normal = link->normal,
                                   .speed = link->first_speed,
                                   .impulse = link->total_impulse},
                     member->index, link->other);
    }
}

static void restart(World *world, Member *member, bool foreseen) {
    member->changed |= foreseen; /* even if nothing touched it after all, so that the event is not found again */
    if (!member->changed) return;
    member->moment.velocity = vec_limit(member->moment.velocity, 2 * CAROM_MAX_SPEED);
    coast_plan(world, member->index, world->schedule.now, &member->moment, &member->touches);
    schedule_note(world, member->index);
}

/* Whether only its own spin and speed can press the ball along `normal`, so that the pressing will soon be over. */
static bool is_unforced(const World *world, const Member *member, Vec3 normal) {
    const Body *ball = &world->bodies.items[member->index];
    Vec3 down = vec_unit(member->gravity);
    return fabs(vec_dot(normal, down)) < 0.1 && !medium_of(world, ball).air &&
           (ball->support == NONE || vec_dot(ball->normal, down) < -1 + 1e-12);
}

/* A spinning ball that drives another over level ground chatters against it, ever faster. The solver would take them,
 * but it has no springs for the next blow that comes. So balls with springs are kept to a bounce a tick instead. */
static bool keep_bouncing(World *world) {
    Cluster *cluster = world->cluster;
    bool nudged = false;
    for (Link *link = cluster->links.items; link < cluster->links.items + cluster->links.count; link++) {
        if (link->b == NONE || meeting_contact_time(&link->meeting) == 0) continue;
        Member *a = &cluster->members.items[link->a], *b = &cluster->members.items[link->b];
        double speed = shortfall(world, link),
               parting = vec_dot(link_velocity(cluster->members.items, link), link->normal);
        if (link->total_impulse > 0) speed = greater(speed, LEAST_PARTING - parting);
        if (speed == 0 || !is_unforced(world, a, link->normal) || !is_unforced(world, b, link->normal)) continue;
        link_push(cluster->members.items, link,
                  vec_scale(link->normal, 1.1 * speed / (a->inverse_mass + b->inverse_mass)));
        restart(world, a, true);
        restart(world, b, true);
        nudged = true;
    }
    return nudged;
}

static void hand_over_lasting(World *world) {
    Cluster *cluster = world->cluster;
    Link *first = cluster->links.items, *end = first + cluster->links.count;
    for (Link *link = first; link < end; link++) link->active = shortfall(world, link) > 0;
    for (Link *link = first; link < end; link++) {
        if (!link->active) continue;
        solver_take(world, cluster->members.items[link->a].index, world->schedule.now);
        if (link->b != NONE) solver_take(world, link->other, world->schedule.now);
    }
}

void impact_happen(World *world, const Due *due) {
    if (!world->cluster) world->cluster = calloc(1, sizeof(Cluster));
    Cluster *cluster = world->cluster;
    if (!cluster || !array_reserve(&cluster->links, 1)) {
        world->exhausted = true;
        return;
    }
    cluster->members.count = cluster->links.count = 0;
    bool calm = true;
    for (int side = 0; side < (due->kind == DUE_PAIR ? 2 : 1); side++) {
        uint32_t index = side ? due->other : due->body;
        if (world->bodies.items[index].kind != BODY_BALL) continue;
        enrol(world, index);
        if (impact_is_storm(world, &world->bodies.items[index])) calm = false;
    }
    size_t foreseen = cluster->members.count;
    double squeeze =
        foreseen == 2 && world->bodies.count <= MOST_MEMBERS ? squeeze_reach(world, cluster->members.items) : 0;
    if (gather(world, due, squeeze)) {
        if (squeeze > 0) squeeze_pack(cluster);
        if (!cluster_resolve(cluster)) calm = false;
        report(world);
        for (size_t i = 0; i < cluster->members.count; i++) restart(world, &cluster->members.items[i], i < foreseen);
        for (int round = 0; round < MOST_NUDGES && keep_bouncing(world); round++) continue;
        hand_over_lasting(world);
    } else {
        calm = false;
    }
    if (!calm) world->state.counters.storms++;
    for (Member *member = cluster->members.items; member < cluster->members.items + cluster->members.count; member++) {
        world->schedule.slots.items[member->index].member = NONE;
        if (!calm) solver_take(world, member->index, world->schedule.now);
        else if (member->changed) schedule_predict(world, member->index);
    }
}
