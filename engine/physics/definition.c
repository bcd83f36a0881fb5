#include "physics/definition.h"

#include <string.h>

#include "physics/kick.h"
#include "physics/vehicle.h"

carom_BodyDef carom_body_defaults(void) {
    return (carom_BodyDef){
        .rotation = QUAT_IDENTITY,
        .mass = 1,
        .inertia = 0.4,
        .layers = 1,
        .hits = UINT32_MAX,
        .joint = {.axis = VEC_UP, .least = -INFINITY, .most = INFINITY},
        .region = {.air = carom_air_defaults(), .friction = 1},
        .step = 0.3,
        .slope = 45 * DEGREE,
    };
}

bool curve_is_within(const carom_Curve *curve, double least, double most) {
    if (curve->count < 1 || curve->count > CAROM_MAX_CURVE_POINTS) return false;
    for (int i = 0; i < curve->count; i++)
        if (!within(curve->y[i], least, most) || !isfinite(curve->x[i]) || (i > 0 && curve->x[i] <= curve->x[i - 1]))
            return false;
    return true;
}

const char *position_problem(Vec3 position) {
    if (!vec_is_finite(position)) return "a position is not a finite number";
    return vec_largest(position) > CAROM_MAX_DISTANCE ? "a position is past the limit of 100 km from the origin" : NULL;
}

const char *velocity_problem(Vec3 velocity) {
    if (!vec_is_finite(velocity)) return "a velocity is not a finite number";
    return vec_length(velocity) > CAROM_MAX_SPEED ? "a speed is past the limit of 1,000 m/s" : NULL;
}

const char *spin_problem(Vec3 spin) {
    if (!vec_is_finite(spin)) return "a spin is not a finite number";
    return vec_length(spin) > 1e6 ? "a spin is past the limit of 1,000,000 rad/s" : NULL;
}

const char *rotation_problem(Quat rotation) {
    return isfinite(rotation.x * rotation.x + rotation.y * rotation.y + rotation.z * rotation.z +
                    rotation.w * rotation.w)
               ? NULL
               : "a rotation is not a finite number";
}

const char *gravity_problem(Vec3 gravity) {
    return vec_length(gravity) <= 1e4 ? NULL : "gravity must be at most 10,000 m/s^2";
}

const char *air_problem(const carom_Air *air) {
    if (!within(air->density, 0, 2e4)) return "the air's density must be from 0 to 20,000 kg/m^3";
    if (!within(air->damping, 0, 100)) return "the air's damping must be from 0 to 100 a second";
    if (!within(air->gust, 0, CAROM_MAX_SPEED)) return "a gust must be from 0 to 1,000 m/s";
    if (!within(air->gust_period, 0.2, 1e6)) return "the time between gusts must be at least 0.2 s";
    return velocity_problem(air->wind);
}

static bool is_size(double length) { return within(length, SMALLEST_SIZE, 2 * CAROM_MAX_DISTANCE); }

static const char *points_problem(const Vec3 *points, size_t count) {
    const char *problem = NULL;
    for (size_t i = 0; !problem && i < count; i++) problem = position_problem(points[i]);
    return problem;
}

static const char *terrain_problem(const carom_Terrain *terrain, int material_count) {
    if (!terrain || !terrain->heights || terrain->columns < 2 || terrain->rows < 2)
        return "terrain needs at least 2 x 2 heights";
    if (terrain->columns > CAROM_MAX_TERRAIN_SIDE || terrain->rows > CAROM_MAX_TERRAIN_SIDE)
        return "terrain is past the limit of 4097 x 4097 samples";
    for (size_t i = 0; i < (size_t)terrain->columns * terrain->rows; i++)
        if (!(fabs(terrain->heights[i]) <= CAROM_MAX_DISTANCE)) return "a height is not a number within 100 km";
    for (size_t i = 0; i < terrain->hole_count; i++) {
        const carom_Hole *hole = &terrain->holes[i];
        if (!is_size(hole->radius) || position_problem((Vec3){hole->x, hole->y, 0}))
            return "a hole needs a place and a radius";
    }
    for (size_t i = 0; i < terrain->patch_count; i++) {
        const carom_Patch *patch = &terrain->patches[i];
        if (patch->corner_count < 3 || points_problem(patch->outline, patch->corner_count))
            return "a patch needs an outline of 3 or more points";
        if (patch->material < 0 || patch->material >= material_count) return "a patch's material does not exist";
    }
    return NULL;
}

static const char *extent_problem(const carom_Shape *shape, int material_count) {
    const char *bad_size = "a size must be from 0.1 mm to 200 km",
               *bad_radius = "a radius must be from 0.1 mm to 200 km";
    switch (shape->kind) {
    case CAROM_SPHERE: return is_size(shape->radius) ? NULL : bad_radius;
    case CAROM_BOX: return is_size(shape->size.x) && is_size(shape->size.y) && is_size(shape->size.z) ? NULL : bad_size;
    case CAROM_CAPSULE:
    case CAROM_CYLINDER:
        if (!is_size(shape->radius)) return bad_radius;
        if (!is_size(shape->height)) return bad_size;
        return shape->kind == CAROM_CAPSULE && shape->height < 2 * shape->radius
                   ? "a capsule's height takes in both its ends, so it must be at least twice its radius"
                   : NULL;
    case CAROM_PLANE: return NULL;
    case CAROM_MESH:
        if (!shape->corners || shape->corner_count == 0 || shape->corner_count % 3)
            return "a mesh needs three corners to each triangle";
        return points_problem(shape->corners, shape->corner_count);
    case CAROM_TERRAIN:
        return is_size(shape->size.x) && is_size(shape->size.y) ? terrain_problem(shape->terrain, material_count)
                                                                : bad_size;
    }
    return "there is no such kind of shape";
}

static bool is_turned(Quat rotation) { return rotation.x != 0 || rotation.y != 0 || rotation.z != 0; }

static const char *shape_problem(const carom_BodyDef *body, const carom_Shape *shape, int material_count) {
    bool solid = shape->kind <= CAROM_CYLINDER;
    if (body->type == CAROM_FREE && !solid) return "only spheres, boxes, capsules and cylinders can have a mass";
    if (body->type == CAROM_DRIVEN && !solid && shape->kind != CAROM_MESH) return "planes and terrain cannot move";
    if (body->type == CAROM_TRIGGER && (body->shape_count > 1 || shape->kind > CAROM_PLANE))
        return "a trigger is one sphere, box, capsule, cylinder or plane";
    if (body->type == CAROM_WALKER && (body->shape_count > 1 || shape->kind != CAROM_CAPSULE))
        return "a walker is one capsule";
    if (shape->kind == CAROM_TERRAIN && (is_turned(shape->rotation) || is_turned(body->rotation)))
        return "terrain cannot be turned";
    const char *problem = position_problem(shape->offset);
    if (!problem) problem = rotation_problem(shape->rotation);
    return problem ? problem : extent_problem(shape, material_count);
}

static const char *joint_problem(const carom_BodyDef *body) {
    const carom_Joint *joint = &body->joint;
    if (joint->kind == CAROM_NO_JOINT) return NULL;
    if (joint->kind != CAROM_TURN && joint->kind != CAROM_SLIDE) return "there is no such kind of joint";
    if (body->type != CAROM_FREE && body->type != CAROM_DRIVEN) return "only a free or driven body can have a joint";
    if (!within(vec_length(joint->axis), 1e-9, 1e9)) return "a joint's axis needs a direction";
    if (!(joint->least <= 0 && joint->most >= 0)) return "a joint starts at 0, which must lie between its limits";
    if (!(fabs(joint->speed) <= CAROM_MAX_SPEED)) return "a joint's speed must be at most 1,000";
    return within(joint->pause, 0, 1e9) && joint->strength >= 0 ? NULL
                                                                : "a joint's pause and strength cannot be negative";
}

static const char *type_problem(const carom_BodyDef *body) {
    switch (body->type) {
    case CAROM_FREE:
        if (!within(body->mass, 1e-9, 1e12)) return "a mass must be above 0 (from 1e-9 to 1e12 kg)";
        return within(body->inertia, 0.01, 1) ? NULL : "a ball's inertia must be from 0.01 to 1";
    case CAROM_TRIGGER:
        if (!within(body->region.friction, 0, 1e3)) return "a region's friction must be from 0 to 1,000";
        return gravity_problem(body->region.gravity) ? gravity_problem(body->region.gravity)
                                                     : air_problem(&body->region.air);
    case CAROM_WALKER:
        if (!within(body->step, 0, body->shapes->height - 2 * body->shapes->radius))
            return "a walker's step must be from 0 to its height less its width";
        return within(body->slope, 0, 85 * DEGREE) ? NULL : "a walker's slope must be from 0 to 85 degrees";
    case CAROM_FIXED:
        return vec_is_zero(body->velocity) && vec_is_zero(body->spin)
                   ? NULL
                   : "a fixed body cannot move; give it a mass, or make it driven";
    case CAROM_DRIVEN: return NULL;
    }
    return "there is no such type of body";
}

const char *definition_problem(const carom_BodyDef *definition, int material_count) {
    if (definition->name && strlen(definition->name) > CAROM_MAX_NAME) return "a name is past the limit of 47 bytes";
    if (!definition->shapes || definition->shape_count == 0) return "a body needs a shape";
    if (definition->material < 0 || definition->material >= material_count) return "the material does not exist";
    const char *problem = position_problem(definition->position);
    if (!problem) problem = velocity_problem(definition->velocity);
    if (!problem) problem = spin_problem(definition->spin);
    if (!problem) problem = rotation_problem(definition->rotation);
    for (size_t i = 0; !problem && i < definition->shape_count; i++)
        problem = shape_problem(definition, &definition->shapes[i], material_count);
    if (!problem) problem = joint_problem(definition);
    if (!problem && definition->vehicle) problem = vehicle_problem(definition);
    if (!problem && definition->kick.speed.count != 0) problem = kick_problem(definition);
    return problem ? problem : type_problem(definition);
}

size_t definition_part_count(const carom_Shape *shape) {
    return shape->kind == CAROM_MESH ? shape->corner_count / 3 : 1;
}

/* A quarter turn should leave an axis exact, or a ball sent square at a wall would come back askew. */
static Vec3 squared_up(Vec3 axis) {
    Vec3 rounded = {round(axis.x), round(axis.y), round(axis.z)};
    return vec_distance(axis, rounded) < 2e-15 ? rounded : axis;
}

bool definition_part(const carom_Shape *shape, size_t index, const Pose *pose, Shape *part) {
    Pose placed = pose_compose(pose, &(Pose){shape->offset, quat_unit(shape->rotation)});
    if (shape->kind == CAROM_MESH) {
        const Vec3 *corners = shape->corners + 3 * index;
        return shape_make_triangle(part, pose_apply(&placed, corners[0]), pose_apply(&placed, corners[1]),
                                   pose_apply(&placed, corners[2]));
    }
    *part = (Shape){.kind = SHAPE_PLANE, .center = placed.position, .axes = mat_from_quat(placed.rotation)};
    part->axes = (Mat3){squared_up(part->axes.x), squared_up(part->axes.y), squared_up(part->axes.z)};
    if (shape->kind == CAROM_BOX) {
        part->kind = SHAPE_BOX;
        part->half = vec_scale(shape->size, 0.5);
    } else if (shape->kind == CAROM_SPHERE) {
        part->kind = SHAPE_SPHERE;
        part->half.x = shape->radius;
    } else if (shape->kind != CAROM_PLANE) {
        part->kind = shape->kind == CAROM_CAPSULE ? SHAPE_CAPSULE : SHAPE_CYLINDER;
        part->half = (Vec3){shape->radius, 0, shape->height / 2 - (shape->kind == CAROM_CAPSULE ? shape->radius : 0)};
    }
    return true;
}
