#include "collision/shape.h"

#include "base/hash.h"
#include "collision/terrain.h"

/* A point this far past a face's edge still counts as over the face, so seams have no crack. */
static const double FACE_MARGIN = 1e-9;

bool shape_make_triangle(Shape *shape, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 ab = vec_sub(b, a), ac = vec_sub(c, a), area = vec_cross(ab, ac);
    *shape = (Shape){.kind = SHAPE_TRIANGLE, .corners = {a, b, c}, .normal = vec_unit(area)};
    return vec_square(area) > 1e-24 * vec_square(ab) * vec_square(ac) && !vec_is_zero(shape->normal);
}

Shape shape_placed(const Shape *local, Vec3 position, const Mat3 *axes) {
    Shape placed = *local;
    if (local->kind == SHAPE_TRIANGLE) {
        for (int i = 0; i < 3; i++) placed.corners[i] = vec_add(position, mat_apply(axes, local->corners[i]));
        placed.normal = mat_apply(axes, local->normal);
    } else {
        placed.center = vec_add(position, mat_apply(axes, local->center));
        placed.axes =
            (Mat3){mat_apply(axes, local->axes.x), mat_apply(axes, local->axes.y), mat_apply(axes, local->axes.z)};
    }
    return placed;
}

static Nearest nearest_from_offset(Vec3 offset, double radius, Vec3 fallback) {
    double length = vec_length(offset);
    return (Nearest){length - radius, length > 1e-150 ? vec_scale(offset, 1 / length) : fallback, false};
}

static Nearest nearest_on_box(const Shape *box, Vec3 point) {
    Vec3 local = mat_unapply(&box->axes, vec_sub(point, box->center));
    Vec3 out = vec_sub(vec_abs(local), box->half);
    if ((out.x > FACE_MARGIN) + (out.y > FACE_MARGIN) + (out.z > FACE_MARGIN) > 1) {
        Vec3 offset = vec_sub(local, vec_min(vec_max(local, vec_negate(box->half)), box->half));
        return nearest_from_offset(mat_apply(&box->axes, offset), 0, VEC_UP);
    }
    if (out.z >= out.x && out.z >= out.y) return (Nearest){out.z, vec_scale(box->axes.z, copysign(1, local.z)), true};
    if (out.y >= out.x) return (Nearest){out.y, vec_scale(box->axes.y, copysign(1, local.y)), true};
    return (Nearest){out.x, vec_scale(box->axes.x, copysign(1, local.x)), true};
}

static Nearest nearest_on_cylinder(const Shape *cylinder, Vec3 point) {
    Vec3 offset = vec_sub(point, cylinder->center);
    double along = vec_dot(offset, cylinder->axes.z), over = fabs(along) - cylinder->half.z;
    Vec3 cap = vec_scale(cylinder->axes.z, copysign(1, along));
    Nearest side = nearest_from_offset(vec_madd(offset, cylinder->axes.z, -along), cylinder->half.x, cylinder->axes.x);
    if (over > 0 && side.distance > FACE_MARGIN)
        return nearest_from_offset(vec_madd(vec_scale(side.normal, side.distance), cap, over), 0, cap);
    return over > side.distance ? (Nearest){over, cap, true} : side;
}

static Nearest nearest_on_triangle(const Shape *triangle, Vec3 point) {
    Vec3 best = VEC_ZERO;
    double best_square = INFINITY;
    for (int i = 0; i < 3; i++) {
        Vec3 from = triangle->corners[i], edge = vec_sub(triangle->corners[i == 2 ? 0 : i + 1], from);
        Vec3 offset = vec_sub(point, from);
        double beyond = vec_dot(offset, vec_cross(edge, triangle->normal)), edge_square = vec_square(edge);
        if (beyond <= 0 || beyond * beyond <= FACE_MARGIN * FACE_MARGIN * edge_square) continue;
        offset = vec_madd(offset, edge, -clamp(vec_dot(offset, edge) / edge_square, 0, 1));
        if (vec_square(offset) < best_square) {
            best = offset;
            best_square = vec_square(offset);
        }
    }
    if (best_square < INFINITY) return nearest_from_offset(best, 0, triangle->normal);
    double height = vec_dot(vec_sub(point, triangle->corners[0]), triangle->normal);
    return (Nearest){fabs(height), height < 0 ? vec_negate(triangle->normal) : triangle->normal, true};
}

Nearest shape_nearest(const Shape *shape, Vec3 point, double radius) {
    switch (shape->kind) {
    case SHAPE_BOX: return nearest_on_box(shape, point);
    case SHAPE_CYLINDER: return nearest_on_cylinder(shape, point);
    case SHAPE_TRIANGLE: return nearest_on_triangle(shape, point);
    case SHAPE_TERRAIN: return terrain_nearest(shape->terrain, point, radius, NULL);
    case SHAPE_PLANE: return (Nearest){vec_dot(vec_sub(point, shape->center), shape->axes.z), shape->axes.z, true};
    case SHAPE_SPHERE: return nearest_from_offset(vec_sub(point, shape->center), shape->half.x, VEC_UP);
    case SHAPE_CAPSULE: break;
    }
    Vec3 offset = vec_sub(point, shape->center);
    double along = clamp(vec_dot(offset, shape->axes.z), -shape->half.z, shape->half.z);
    return nearest_from_offset(vec_madd(offset, shape->axes.z, -along), shape->half.x, shape->axes.x);
}

Vec3 shape_support(const Shape *shape, Vec3 direction) {
    if (shape->kind == SHAPE_TRIANGLE) {
        Vec3 best = shape->corners[0];
        for (int i = 1; i < 3; i++)
            if (vec_dot(shape->corners[i], direction) > vec_dot(best, direction)) best = shape->corners[i];
        return best;
    }
    Vec3 local = mat_unapply(&shape->axes, direction), half = shape->half, point;
    if (shape->kind == SHAPE_BOX) {
        point = (Vec3){copysign(half.x, local.x), copysign(half.y, local.y), 0};
    } else {
        point = vec_scale(vec_unit((Vec3){local.x, local.y, shape->kind == SHAPE_CYLINDER ? 0 : local.z}), half.x);
    }
    point.z += copysign(half.z, local.z);
    return vec_add(shape->center, mat_apply(&shape->axes, point));
}

bool shape_is_behind(const Shape *shape, Vec3 normal, double offset) {
    if (shape->kind == SHAPE_TERRAIN) return false;
    if (shape->kind == SHAPE_PLANE)
        return vec_square(vec_sub(shape->axes.z, normal)) < 1e-24 && vec_dot(shape->center, normal) <= offset;
    return vec_dot(shape_support(shape, normal), normal) <= offset;
}

Bounds shape_bounds(const Shape *shape) {
    if (shape->kind == SHAPE_TERRAIN) return shape->terrain->bounds;
    if (shape->kind == SHAPE_PLANE) return bounds_around(VEC_ZERO, INFINITY);
    const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = 0; i < 3; i++) {
        bounds = bounds_with(bounds, shape_support(shape, axes[i]));
        bounds = bounds_with(bounds, shape_support(shape, vec_negate(axes[i])));
    }
    return bounds;
}

static double barrel_volume(const Shape *shape) { return 2 * PI * shape->half.x * shape->half.x * shape->half.z; }

double shape_volume(const Shape *shape) {
    Vec3 half = shape->half;
    if (shape->kind == SHAPE_BOX) return 8 * half.x * half.y * half.z;
    return barrel_volume(shape) + (shape->kind == SHAPE_CYLINDER ? 0 : 4 * PI / 3 * half.x * half.x * half.x);
}

Mat3 shape_inertia(const Shape *shape, double mass) {
    Vec3 half = shape->half, square = {half.x * half.x, half.y * half.y, half.z * half.z}, moments;
    if (shape->kind == SHAPE_BOX) {
        moments = vec_scale((Vec3){square.y + square.z, square.x + square.z, square.x + square.y}, mass / 3);
    } else { /* a barrel, and the two half spheres that cap it */
        double barrel = mass * barrel_volume(shape) / shape_volume(shape), caps = mass - barrel;
        double across =
            barrel * (square.x / 4 + square.z / 3) + caps * (0.4 * square.x + square.z + 0.75 * half.x * half.z);
        moments = (Vec3){across, across, (barrel / 2 + caps * 0.4) * square.x};
    }
    Mat3 own = mat_diagonal(moments);
    Mat3 shift = mat_add(mat_diagonal(vec_all(mass * vec_square(shape->center))), mat_outer(shape->center, -mass));
    return mat_add(mat_turned(&own, &shape->axes), shift);
}

double shape_thickness(const Shape *shape) {
    if (shape->kind == SHAPE_BOX) return lesser(shape->half.x, lesser(shape->half.y, shape->half.z));
    return shape->kind == SHAPE_CYLINDER ? lesser(shape->half.x, shape->half.z) : shape->half.x;
}

double shape_reach(const Shape *shape) {
    Vec3 half = shape->half;
    switch (shape->kind) {
    case SHAPE_TRIANGLE:
        return greater(vec_length(shape->corners[0]),
                       greater(vec_length(shape->corners[1]), vec_length(shape->corners[2])));
    case SHAPE_BOX: return vec_length(shape->center) + vec_length(half);
    case SHAPE_CYLINDER: return vec_length(shape->center) + sqrt(half.x * half.x + half.z * half.z);
    default: return vec_length(shape->center) + half.x + half.z;
    }
}

uint64_t shape_hash(uint64_t hash, const Shape *shape) {
    hash = hash_integer(hash, shape->kind);
    if (shape->kind == SHAPE_TRIANGLE) return hash_bytes(hash, shape->corners, sizeof shape->corners);
    if (shape->kind != SHAPE_TERRAIN)
        return hash_bytes(hash, &shape->center, sizeof shape->center + sizeof shape->axes + sizeof shape->half);
    const Terrain *terrain = shape->terrain;
    hash = hash_doubles(hash_bytes(hash, &terrain->bounds, sizeof(Bounds)), terrain->heights,
                        (size_t)terrain->columns * terrain->rows);
    for (size_t i = 0; i < terrain->patch_count; i++)
        hash = hash_bytes(hash, terrain->patches[i].outline, terrain->patches[i].corner_count * sizeof(Vec3));
    return hash_bytes(hash, terrain->holes, terrain->hole_count * sizeof(TerrainHole));
}
