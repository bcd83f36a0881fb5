/* The physics overlay. */
#include "view/picture.h"

enum { CIRCLE_STEPS = 20, MOST_LINES = 60000 };

static const Color FIXED = {120, 200, 255, 150}, TRIGGER = {255, 110, 230, 200}, RESTING = {190, 190, 190, 255},
                   COASTING = {110, 255, 130, 255}, SOLVED = {255, 170, 50, 255}, VELOCITY = {255, 255, 255, 255};
static const double VELOCITY_TIME = 0.2; /* s: an arrow shows how far a body goes in this */

typedef struct {
    Scene *scene;
    Color color;
    bool failed;
} Tracer;

static void trace(Tracer *tracer, Vec3 from, Vec3 to) {
    Sprite style = {.radius = 0.6F,
                    .end_radius = 0.6F,
                    .color = tracer->color,
                    .end_color = tracer->color,
                    .flags = SPRITE_ON_SCREEN | SPRITE_THROUGH};
    if (tracer->scene->sprites[1].count < MOST_LINES) tracer->failed |= !scene_add_line(tracer->scene, from, to, style);
}

static void trace_circle(Tracer *tracer, Vec3 center, Vec3 x, Vec3 y, double radius) {
    Vec3 last = vec_madd(center, x, radius);
    for (int i = 1; i <= CIRCLE_STEPS; i++) {
        double angle = 2 * PI * i / CIRCLE_STEPS;
        Vec3 next = vec_madd(vec_madd(center, x, radius * cos(angle)), y, radius * sin(angle));
        trace(tracer, last, next);
        last = next;
    }
}

static Vec3 corner_of(const Shape *box, int bits) {
    Vec3 local = {bits & 1 ? box->half.x : -box->half.x, bits & 2 ? box->half.y : -box->half.y,
                  bits & 4 ? box->half.z : -box->half.z};
    return vec_add(box->center, mat_apply(&box->axes, local));
}

static void trace_round(Tracer *tracer, const Shape *shape) {
    const Mat3 *axes = &shape->axes;
    double radius = shape->half.x;
    for (int end = shape->half.z > 0 ? -1 : 1; end <= 1; end += 2) {
        Vec3 center = vec_madd(shape->center, axes->z, end * shape->half.z);
        trace_circle(tracer, center, axes->x, axes->y, radius);
        for (int i = 0; i < 2; i++) {
            Vec3 out = i ? axes->x : axes->y, side = vec_madd(shape->center, out, end * radius);
            if (shape->kind != SHAPE_CYLINDER) trace_circle(tracer, center, out, axes->z, radius);
            if (shape->half.z > 0)
                trace(tracer, vec_madd(side, axes->z, -shape->half.z), vec_madd(side, axes->z, shape->half.z));
        }
    }
}

static void trace_shape(Tracer *tracer, const Shape *shape) {
    if (shape->kind == SHAPE_TRIANGLE) {
        for (int i = 0; i < 3; i++) trace(tracer, shape->corners[i], shape->corners[(i + 1) % 3]);
    } else if (shape->kind == SHAPE_BOX) {
        for (int corner = 0; corner < 8; corner++)
            for (int axis = 1; axis < 8; axis <<= 1)
                if (!(corner & axis)) trace(tracer, corner_of(shape, corner), corner_of(shape, corner | axis));
    } else if (shape->kind != SHAPE_PLANE && shape->kind != SHAPE_TERRAIN) {
        trace_round(tracer, shape);
    }
}

bool picture_outline_physics(Picture *picture, const World *world) {
    Tracer tracer = {&picture->scene};
    for (uint32_t i = 0; i < world->bodies.count; i++) {
        const Body *body = &world->bodies.items[i];
        if (body->motion == MOTION_OUT) continue;
        Pose pose = figures_pose(&picture->figures, world, i);
        Mat3 axes = mat_from_quat(pose.rotation);
        tracer.color = body_is_idle(body) ? RESTING : body->motion == MOTION_SOLVED ? SOLVED : COASTING;
        for (uint32_t part = 0; part < body_shape_count(body); part++) {
            Shape shape = world_body_shape(world, body, part, pose.position, &axes);
            trace_shape(&tracer, &shape);
        }
        tracer.color = VELOCITY;
        trace(&tracer, pose.position,
              vec_madd(pose.position, body_moment(body, world_now(world)).velocity, VELOCITY_TIME));
    }
    const Camera *camera = &picture->scene.viewports[0].camera;
    Bounds near = bounds_around(camera->target, greater(vec_distance(camera->position, camera->target), 6));
    for (int zones = 0; zones < 2; zones++) {
        PieceSearch search = {zones ? &world->scenery->zones : &world->scenery->solids, near};
        tracer.color = zones ? TRIGGER : FIXED;
        for (uint32_t piece; (piece = scenery_next(&search)) != NONE;)
            if (world_fixture_state(world, world->scenery->pieces.items[piece].fixture) == FIXTURE_IN_PLAY)
                trace_shape(&tracer, &world->scenery->pieces.items[piece].shape);
    }
    return !tracer.failed;
}
