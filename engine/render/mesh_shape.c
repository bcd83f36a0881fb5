/* Boxes with rounded edges, round solids, triangles and planes. */
#include "render/mesh.h"

enum { PLANE_RINGS = 6 };

static double bevel_of(const Shape *shape, const Finish *finish) {
    double thickness = shape_thickness(shape);
    return lesser(finish->bevel < 0 ? lesser(thickness / 8, 0.02) : finish->bevel, thickness * 0.999);
}

/* Where a face is cut along one axis: at its ends, and across the half of each bevel that it holds. */
static size_t cut_face(double half, double bevel, int steps, double *cuts) {
    size_t count = 2 * (size_t)steps + 2;
    for (int i = 0; i <= steps; i++) {
        cuts[count - 1 - i] = half - bevel + (steps > 0 ? bevel * tan(PI / 4 * (steps - i) / steps) : 0);
        cuts[i] = -cuts[count - 1 - i];
    }
    return count;
}

/* Each face is a flat grid, whose points are then pulled onto the rounded box. */
static void add_face(Mesh *mesh, const Shape *shape, int axis, double side, const Finish *finish) {
    const Vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double bevel = bevel_of(shape, finish), columns[MOST_DETAIL + 2] = {0}, rows[MOST_DETAIL + 2] = {0};
    int steps = bevel == 0 ? 0 : finish->bevel < 0 ? 1 : (finish->detail + 3) / 4;
    Vec3 out = vec_scale(units[axis], side), down = units[axis == 2 ? 1 : 2], across = vec_cross(down, out);
    double half_across = fabs(vec_dot(shape->half, across)), half_down = vec_dot(shape->half, down);
    size_t column_count = cut_face(half_across, bevel, steps, columns),
           row_count = cut_face(half_down, bevel, steps, rows);
    Vec3 core = vec_sub(shape->half, vec_all(bevel));
    Vec3 u = mat_apply(&shape->axes, across), v = mat_apply(&shape->axes, down);
    bool turned = finish->grained && half_down > half_across;
    for (size_t i = 0; i < column_count * row_count; i++) {
        Vec3 flat =
            vec_madd(vec_madd(vec_scale(out, vec_component(shape->half, axis)), across, columns[i % column_count]),
                     down, rows[i / column_count]);
        Vec3 inner = vec_max(vec_min(flat, core), vec_negate(core));
        Vec3 normal = bevel > 0 ? vec_unit_or(vec_sub(flat, inner), out) : out;
        Vec3 place = vec_add(shape->center, mat_apply(&shape->axes, vec_madd(inner, normal, bevel)));
        mesh_add_vertex(mesh, place, mat_apply(&shape->axes, normal), vec_dot(place, turned ? v : u),
                        vec_dot(place, turned ? u : v), finish);
    }
    mesh_join_grid(mesh, column_count, row_count);
}

/* One circle of a round shape. Its normal tilts up by an angle. */
typedef struct {
    double radius, z, tilt;
} Ring;

static void add_rings(Mesh *mesh, const Shape *shape, const Ring *rings, int count, bool flat, const Finish *finish) {
    int columns = 4 * finish->detail + 1;
    double girth = greater(round(2 * PI * shape->half.x / finish->tile), 1) * finish->tile, climbed = rings->z;
    for (const Ring *ring = rings; ring < rings + count; ring++) {
        if (ring > rings) climbed += hypot(ring->radius - ring[-1].radius, ring->z - ring[-1].z);
        for (int column = 0; column < columns; column++) {
            double share = (double)column / (columns - 1), x = cos(2 * PI * share), y = sin(2 * PI * share);
            Vec3 place =
                vec_add(shape->center, mat_apply(&shape->axes, (Vec3){ring->radius * x, ring->radius * y, ring->z}));
            Vec3 normal = mat_apply(&shape->axes, (Vec3){x * cos(ring->tilt), y * cos(ring->tilt), sin(ring->tilt)});
            if (flat) mesh_add_on_face(mesh, place, normal, normal, finish);
            else if (finish->grained) mesh_add_vertex(mesh, place, normal, climbed, girth * share, finish);
            else mesh_add_vertex(mesh, place, normal, girth * share, climbed, finish);
        }
    }
    mesh_join_grid(mesh, (size_t)columns, (size_t)count);
}

static void add_round(Mesh *mesh, const Shape *shape, const Finish *finish) {
    bool capped = shape->kind == SHAPE_CYLINDER;
    double bevel = capped ? bevel_of(shape, finish) : shape->half.x;
    double half_height = shape->half.z - (capped ? bevel : 0), waist = shape->half.x - bevel;
    double lean = capped ? atan2(finish->taper * shape->half.x, 2 * shape->half.z) : 0;
    int steps = !capped ? finish->detail : bevel == 0 ? 0 : finish->bevel < 0 ? 1 : (finish->detail + 1) / 2, count = 0;
    Ring rings[2 * MOST_DETAIL + 2] = {0};
    for (int top = 0; top < 2; top++) {
        for (int step = top && half_height == 0; step <= steps; step++) {
            double tilt = steps > 0 ? PI / 2 * ((double)step / steps - !top) : 0;
            rings[count++] = (Ring){(waist + bevel * cos(tilt)) * (1 - top * finish->taper),
                                    (top ? half_height : -half_height) + bevel * sin(tilt), tilt + lean * cos(tilt)};
        }
    }
    add_rings(mesh, shape, rings, count, false, finish);
    if (!capped) return;
    Ring low = rings[0], high = rings[count - 1];
    add_rings(mesh, shape, (Ring[]){{0, low.z, -PI / 2}, {low.radius, low.z, -PI / 2}}, 2, true, finish);
    if (high.radius > 0)
        add_rings(mesh, shape, (Ring[]){{high.radius, high.z, PI / 2}, {0, high.z, PI / 2}}, 2, true, finish);
}

/* In widening rings, so that depth stays precise near its centre. */
static void add_plane(Mesh *mesh, const Shape *shape, Finish finish) {
    Ring rings[PLANE_RINGS + 1] = {[PLANE_RINGS] = {0, 0, PI / 2}};
    for (int i = 0; i < PLANE_RINGS; i++) rings[i] = (Ring){pow(5, PLANE_RINGS - i), 0, PI / 2};
    finish.detail = 2;
    add_rings(mesh, shape, rings, PLANE_RINGS + 1, true, &finish);
}

void mesh_add_shape(Mesh *mesh, const Shape *shape, const Finish *finish) {
    if (shape->kind == SHAPE_TRIANGLE) {
        for (int back = 0; back < (finish->one_sided ? 1 : 2); back++) {
            size_t first = mesh->vertices.count;
            Vec3 normal = back ? vec_negate(shape->normal) : shape->normal;
            for (int i = 0; i < 3; i++) mesh_add_on_face(mesh, shape->corners[i], normal, normal, finish);
            mesh_add_triangle(mesh, first, first + 1 + back, first + 2 - back);
        }
    } else if (shape->kind == SHAPE_PLANE) {
        add_plane(mesh, shape, *finish);
    } else if (shape->kind == SHAPE_BOX) {
        for (int face = 0; face < 6; face++) add_face(mesh, shape, face / 2, face % 2 ? 1 : -1, finish);
    } else if (shape->kind != SHAPE_TERRAIN) {
        add_round(mesh, shape, finish);
    }
}
