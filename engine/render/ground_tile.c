/* One tile of terrain. */
#include "render/ground.h"

enum { LINES_AT_A_HOLE = 17, MOST_FINE_HOLES = 8, BISECTIONS = 12, HOLE = -1 };

static const double MARGIN = 1e-6; /* m by which rounding may put a tile's points outside it */

typedef struct {
    Vec3 position, normal;
    int patch;       /* the top one, from 1; 0 for none; or HOLE */
    uint32_t vertex; /* in that patch's mesh, from 1, once it is there */
} Knot;

typedef struct {
    Terrain terrain; /* with only the patches that reach the tile */
    const Coat **coats;
    Mesh **meshes;
} Cutting;

typedef ARRAY(double) Lines;

static bool covers(const Terrain *terrain, int patch, Vec3 point) {
    if (patch == HOLE) {
        for (const TerrainHole *hole = terrain->holes; hole < terrain->holes + terrain->hole_count; hole++)
            if (hypot(point.x - hole->x, point.y - hole->y) < hole->radius) return true;
        return false;
    }
    Terrain alone = *terrain;
    alone.patches += patch - 1;
    alone.patch_count = 1;
    return terrain_material(&alone, point.x, point.y, -1) >= 0;
}

/* The top patch at a point, of those under `above`. */
static int patch_at(const Terrain *terrain, Vec3 point, int above) {
    int patch = above == HOLE ? (int)terrain->patch_count : above - 1;
    while (patch > 0 && !covers(terrain, patch, point)) patch--;
    return patch;
}

/* A hole is above every patch. */
static bool is_above(int a, int b) { return (unsigned)a > (unsigned)b; }

static void emit(const Cutting *cutting, int patch, Knot *corners[3]) {
    if (patch == HOLE || cutting->coats[patch]->hidden) return;
    Mesh *mesh = cutting->meshes[patch];
    for (int i = 0; i < 3; i++) {
        Knot *knot = corners[i];
        if (knot->vertex) continue;
        mesh_add_on_face(mesh, knot->position, knot->normal, VEC_UP, &cutting->coats[patch]->finish);
        knot->vertex = (uint32_t)mesh->vertices.count;
    }
    mesh_add_triangle(mesh, corners[0]->vertex - 1, corners[1]->vertex - 1, corners[2]->vertex - 1);
}

/* Where an edge leaves the patch that its first end is in. It stays on the straight edge, so no crack opens. */
static Knot crossing(const Terrain *terrain, const Knot *inside, const Knot *outside) {
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if (covers(terrain, inside->patch, vec_lerp(inside->position, outside->position, middle))) low = middle;
        else high = middle;
    }
    return (Knot){vec_lerp(inside->position, outside->position, high), vec_lerp(inside->normal, outside->normal, high),
                  inside->patch};
}

/* Takes the top patch's share of a triangle, and passes the rest down. */
static void cut(const Cutting *cutting, Knot *corners[3]) {
    int top = corners[0]->patch;
    if (corners[1]->patch == top && corners[2]->patch == top) return emit(cutting, top, corners);
    for (int i = 1; i < 3; i++) top = is_above(corners[i]->patch, top) ? corners[i]->patch : top;
    Knot edges[2][3], *sides[2][4] = {{0}};
    int counts[2] = {0};
    for (int i = 0; i < 3; i++) {
        Knot *from = corners[i], *to = corners[(i + 1) % 3];
        bool outside = from->patch != top;
        sides[outside][counts[outside]++] = from;
        if (outside == (to->patch != top)) continue;
        edges[0][i] = edges[1][i] = crossing(&cutting->terrain, outside ? to : from, outside ? from : to);
        edges[1][i].patch = patch_at(&cutting->terrain, edges[1][i].position, top);
        for (int side = 0; side < 2; side++) sides[side][counts[side]++] = &edges[side][i];
    }
    for (int side = 0; side < 2; side++)
        for (int i = 2; i < counts[side]; i++)
            cut(cutting, (Knot *[]){sides[side][0], sides[side][i - 1], sides[side][i]});
}

static int compare_lines(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Even lines along one axis, and close ones across each hole that is too small for those. */
static bool rule_lines(const Terrain *terrain, const Bounds *area, int axis, int cells, Lines *lines) {
    double low = vec_component(area->low, axis), high = vec_component(area->high, axis);
    if (!array_reserve(lines, (size_t)cells + 1 + (size_t)MOST_FINE_HOLES * LINES_AT_A_HOLE)) return false;
    for (int i = 0; i <= cells; i++) lines->items[lines->count++] = low + (high - low) * i / cells;
    for (size_t i = 0, fine = 0; i < terrain->hole_count && fine < MOST_FINE_HOLES; i++) {
        const TerrainHole *hole = &terrain->holes[i];
        if (hole->radius > 6 * (high - low) / cells ||
            bounds_distance(area, (Vec3){hole->x, hole->y, 0}) > hole->radius)
            continue;
        fine++;
        for (int k = 0; k < LINES_AT_A_HOLE; k++) {
            double line = (axis ? hole->y : hole->x) + 1.02 * hole->radius * cos(PI * k / (LINES_AT_A_HOLE - 1));
            if (line > low && line < high) lines->items[lines->count++] = line;
        }
    }
    qsort(lines->items, lines->count, sizeof(double), compare_lines);
    return true;
}

static Knot knot_at(const Terrain *terrain, double x, double y) {
    TerrainSample sample = terrain_sample(terrain, x, y);
    Vec3 position = {x, y, sample.height};
    return (Knot){position, terrain_normal(&sample),
                  covers(terrain, HOLE, position) ? HOLE : patch_at(terrain, position, HOLE)};
}

/* A strip that hangs from an edge between tiles, and hides the crack where their levels differ. */
static void hang_skirt(const Cutting *cutting, Knot *from, Knot *to, double depth) {
    const Bounds *all = &cutting->terrain.bounds;
    Vec3 middle = vec_lerp(from->position, to->position, 0.5);
    Vec3 room = vec_min(vec_sub(middle, all->low), vec_sub(all->high, middle));
    if (lesser(room.x, room.y) < 1e-9) return;
    Knot below[2] = {{vec_madd(from->position, VEC_UP, -depth), from->normal, from->patch},
                     {vec_madd(to->position, VEC_UP, -depth), to->normal, to->patch}};
    cut(cutting, (Knot *[]){from, &below[0], &below[1]});
    cut(cutting, (Knot *[]){from, &below[1], to});
}

static void cut_grid(const Cutting *cutting, const Lines *xs, const Lines *ys, Knot *knots, double depth) {
    for (size_t row = 0; row < ys->count; row++) {
        Knot *far = knots + row % 2 * xs->count, *near = knots + (row + 1) % 2 * xs->count;
        for (size_t i = 0; i < xs->count; i++) {
            far[i] = knot_at(&cutting->terrain, xs->items[i], ys->items[row]);
            if (i > 0 && row == 0) hang_skirt(cutting, &far[i - 1], &far[i], depth);
            if (i > 0 && row + 1 == ys->count) hang_skirt(cutting, &far[i], &far[i - 1], depth);
            if (row > 0 && i == 0) hang_skirt(cutting, &far[i], &near[i], depth);
            if (row > 0 && i + 1 == xs->count) hang_skirt(cutting, &near[i], &far[i], depth);
            if (row == 0 || i == 0) continue;
            cut(cutting, (Knot *[]){&near[i - 1], &near[i], &far[i]});
            cut(cutting, (Knot *[]){&near[i - 1], &far[i], &far[i - 1]});
        }
    }
}

static bool reaches(const Bounds *patch, const Bounds *area) {
    return patch->low.x <= area->high.x && patch->high.x >= area->low.x && patch->low.y <= area->high.y &&
           patch->high.y >= area->low.y;
}

/* A bit for each side of the area that a point is beyond. */
static int sides_beyond(const Bounds *area, Vec3 point) {
    return (point.x < area->low.x) | (point.x > area->high.x) << 1 | (point.y < area->low.y) << 2 |
           (point.y > area->high.y) << 3;
}

/* The same patch within the area, with fewer corners, which go in `room`. A corner can be cut off when it and both its
 * neighbours are beyond one side. */
static TerrainPatch shortened(const TerrainPatch *patch, Bounds area, Vec3 *room) {
    area = bounds_grown(area, MARGIN);
    const Vec3 *corners = patch->outline;
    size_t count = 0;
    for (size_t i = 0; i < patch->corner_count; i++) {
        bool is_end = i == 0 || i + 1 == patch->corner_count;
        if (is_end || !(sides_beyond(&area, room[count - 1]) & sides_beyond(&area, corners[i]) &
                        sides_beyond(&area, corners[i + 1])))
            room[count++] = corners[i];
    }
    return (TerrainPatch){room, count, patch->bounds, patch->material};
}

static size_t corners_reaching(const Terrain *terrain, const Bounds *area) {
    size_t count = 0;
    for (const TerrainPatch *patch = terrain->patches; patch < terrain->patches + terrain->patch_count; patch++)
        if (reaches(&patch->bounds, area)) count += patch->corner_count;
    return count;
}

bool ground_cut_tile(Kit *kit, const Terrain *terrain, const Coat *coats, Bounds area, int cells) {
    size_t count = terrain->patch_count + 1;
    TerrainPatch *patches = calloc(count, sizeof *patches);
    Vec3 *corners = calloc(corners_reaching(terrain, &area) + 1, sizeof *corners), *room = corners;
    Cutting cutting = {*terrain, calloc(count, sizeof(Coat *)), calloc(count, sizeof(Mesh *))};
    Lines xs = {0}, ys = {0};
    bool ready = patches && corners && cutting.coats && cutting.meshes && rule_lines(terrain, &area, 0, cells, &xs) &&
                 rule_lines(terrain, &area, 1, cells, &ys);
    Knot *knots = ready ? calloc(2 * xs.count, sizeof *knots) : NULL;
    cutting.terrain.patches = patches;
    cutting.terrain.patch_count = 0;
    for (size_t i = 0; knots && i < count; i++) {
        if (i > 0 && !reaches(&terrain->patches[i - 1].bounds, &area)) continue;
        if (i > 0) {
            patches[cutting.terrain.patch_count++] = shortened(&terrain->patches[i - 1], area, room);
            room += terrain->patches[i - 1].corner_count;
        }
        cutting.coats[cutting.terrain.patch_count] = &coats[i];
        cutting.meshes[cutting.terrain.patch_count] = kit_mesh(kit, coats[i].surface);
    }
    if (knots) cut_grid(&cutting, &xs, &ys, knots, (area.high.x - area.low.x) / cells / 4);
    ready = knots != NULL;
    free(knots);
    free(patches);
    free(corners);
    free(cutting.coats);
    free(cutting.meshes);
    array_free(&xs);
    array_free(&ys);
    return ready;
}
