#include "view/figures.h"

#include <string.h>

enum { MOST_WITH_CONTACT_SHADOWS = 400 };

static const double CONTACT_REACH = 2.5; /* radii under a ball at which its contact shadow is gone */

static void leave_mould(Figure *figure) {
    if (figure->mould && --figure->mould->users == 0) model_free(&figure->mould->model);
    figure->mould = NULL;
}

void figures_free(Figures *figures) {
    for (size_t i = 0; i < figures->all.count; i++) {
        leave_mould(&figures->all.items[i]);
        trail_free(&figures->all.items[i].trail);
    }
    for (size_t i = 0; i < figures->moulds.count; i++) free(figures->moulds.items[i]);
    array_free(&figures->all);
    array_free(&figures->moulds);
}

Figure *figures_find(Figures *figures, const World *world, uint32_t index) {
    if (index >= figures->all.count && !array_resize(&figures->all, index + 1)) return NULL;
    Figure *figure = &figures->all.items[index];
    if (figure->generation != world->bodies.items[index].generation) {
        leave_mould(figure);
        trail_free(&figure->trail);
        *figure = (Figure){world->bodies.items[index].generation, .rolled = QUAT_IDENTITY};
    }
    return figure;
}

void figures_remember(Figures *figures, const World *world) {
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        Figure *figure = figures_find(figures, world, i);
        if (!figure) return;
        figure->before = body_pose(&world->bodies.items[i], world_now(world));
        figure->has_before = true;
    }
}

void figures_roll(Figures *figures, const World *world, double seconds) {
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        const Body *body = &world->bodies.items[i];
        Figure *figure = body->kind == BODY_BALL ? figures_find(figures, world, i) : NULL;
        if (figure)
            figure->rolled = quat_unit(
                quat_mul(quat_from_turn(vec_scale(body_moment(body, world_now(world)).spin, seconds)), figure->rolled));
    }
}

static const Figure *known_figure(const Figures *figures, const World *world, uint32_t index) {
    const Figure *figure = index < figures->all.count ? &figures->all.items[index] : NULL;
    return figure && figure->generation == world->bodies.items[index].generation ? figure : NULL;
}

bool figures_jumped(const Figures *figures, const World *world, uint32_t index) {
    const Figure *figure = known_figure(figures, world, index);
    const Body *body = &world->bodies.items[index];
    Moment moment = body_moment(body, world_now(world));
    return figure && figure->has_before &&
           vec_distance(figure->before.position, moment.position) >
               8 * TICK * vec_length(moment.velocity) + body->radius;
}

Pose figures_pose(const Figures *figures, const World *world, uint32_t index) {
    Pose pose = body_pose(&world->bodies.items[index], world_now(world));
    const Figure *figure = known_figure(figures, world, index);
    if (!figure) return pose;
    if (figure->has_before && !figures_jumped(figures, world, index))
        pose = (Pose){vec_lerp(figure->before.position, pose.position, figures->blend),
                      quat_blend(figure->before.rotation, pose.rotation, figures->blend)};
    pose.rotation = quat_mul(figure->rolled, pose.rotation);
    return pose;
}

/* It is white, and each body tints it. */
static bool fill_mould(Mould *mould, const Shape *shapes, size_t count, const Look *look) {
    Kit kit = {0};
    Finish finish = look->coat.finish;
    finish.paint.color = COLOR_WHITE;
    Mesh *mesh = kit_mesh(&kit, look->coat.surface);
    for (size_t i = 0; i < count; i++) mesh_add_shape(mesh, &shapes[i], &finish);
    if (look->smooth) mesh_smooth(mesh, 0);
    bool loaded = model_load(&mould->model, &kit);
    kit_free(&kit);
    return loaded;
}

static bool find_mould(Figures *figures, Figure *figure, const Shape *shapes, size_t count, const Look *look) {
    leave_mould(figure);
    uint64_t key = look->key;
    for (size_t i = 0; i < count; i++) key = shape_hash(key, &shapes[i]);
    Mould *mould = NULL;
    for (size_t i = 0; i < figures->moulds.count && !(mould && mould->users > 0); i++)
        if (figures->moulds.items[i]->users == 0 || figures->moulds.items[i]->key == key)
            mould = figures->moulds.items[i];
    if (!mould) {
        mould = calloc(1, sizeof *mould);
        if (!mould || !array_push(&figures->moulds, mould)) {
            free(mould);
            return false;
        }
    }
    figure->mould = mould;
    figure->moulded = look->key;
    mould->key = key;
    if (mould->users++ > 0) return true;
    figures->indexes -= mould->model.index_count;
    bool filled = fill_mould(mould, shapes, count, look);
    figures->indexes += mould->model.index_count;
    return filled && figures->indexes <= MOST_MESH_INDEXES;
}

/* Light from all round is blocked near where a ball touches, whatever the lamps do. */
static bool add_contact_shadow(World *world, const Ball *ball, Scene *scene) {
    Vec3 center = vec_from_floats(ball->position);
    double radius = ball->radius;
    carom_Hit hit;
    if (!carom_world_cast(world, &(carom_Cast){center, vec_madd(center, VEC_UP, -(1 + CONTACT_REACH) * radius)}, &hit))
        return true;
    BodyRef under = world_resolve(world, hit.body);
    if (!(under & REF_FIXED) && world->bodies.items[under].kind == BODY_BALL) return true;
    double nearness = clamp(1 - (hit.distance / radius - 1) / CONTACT_REACH, 0, 1);
    Sprite shadow = {.radius = (float)(radius * (2.6 - nearness)),
                     .color = {.a = (uint8_t)(ball->paint.color.a * nearness * nearness)},
                     .kind = SPRITE_FLAT,
                     .softness = 225};
    vec_to_floats(vec_madd(center, hit.normal, vec_dot(vec_sub(hit.point, center), hit.normal)), shadow.start);
    vec_to_floats(hit.normal, shadow.end);
    return scene_add_sprite(scene, shadow);
}

static bool add_ball(World *world, const Instance *at, double radius, const Look *look, Scene *scene) {
    const Surface *surface = &look->coat.surface;
    Ball ball = {.radius = (float)radius * at->scale,
                 .paint = look->coat.finish.paint,
                 .band = look->band,
                 .owner = at->owner,
                 .texture = surface->colors,
                 .patterned = surface->patterned,
                 .shadowless = !surface_casts(surface)};
    memcpy(ball.position, at->position, sizeof ball.position);
    memcpy(ball.rotation, at->rotation, sizeof ball.rotation);
    return ball.radius == 0 || (array_push(&scene->balls, ball) &&
                                (surface->shadowless || world->bodies.count > MOST_WITH_CONTACT_SHADOWS ||
                                 add_contact_shadow(world, &ball, scene)));
}

static bool add_body(Figures *figures, World *world, uint32_t index, const Looks *materials, Scene *scene) {
    const Body *body = &world->bodies.items[index];
    Figure *figure = figures_find(figures, world, index);
    if (!figure) return false;
    Look look = look_of(materials, &figure->look, body->material);
    bool put = figure->is_put;
    figure->is_put = false;
    if (look.coat.hidden || (body->motion == MOTION_OUT && !put)) return true;
    Instance instance = put ? figure->put : instance_at(NULL, figures_pose(figures, world, index), 1);
    instance.owner = index + 1;
    instance.model = look.model;
    if (look.model) return array_push(&scene->moving, instance);
    if (body->kind == BODY_BALL) return add_ball(world, &instance, body->radius, &look, scene);
    if ((!figure->mould || figure->moulded != look.key) &&
        !find_mould(figures, figure, world->parts.items + body->first_part, body->part_count, &look))
        return false;
    instance.model = &figure->mould->model;
    instance.tint = look.coat.finish.paint.color;
    return array_push(&scene->moving, instance);
}

bool figures_show(Figures *figures, World *world, const Looks *materials, Scene *scene) {
    for (uint32_t i = 0; i < world->bodies.count; i++)
        if (world->bodies.items[i].kind != BODY_VACANT && !add_body(figures, world, i, materials, scene)) return false;
    return true;
}
