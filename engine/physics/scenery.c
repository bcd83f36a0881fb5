#include "physics/scenery.h"

#include <string.h>

#include "base/hash.h"
#include "collision/terrain.h"
#include "physics/definition.h"

enum { FEW_PIECES = 512 }; /* so few that a whole path can be searched at once */

Scenery *scenery_create(void) {
    Scenery *scenery = calloc(1, sizeof *scenery);
    if (!scenery) return NULL;
    atomic_init(&scenery->users, 1);
    scenery->stride = INFINITY;
    return scenery;
}

Scenery *scenery_share(Scenery *scenery) {
    atomic_fetch_add(&scenery->users, 1);
    return scenery;
}

static void free_index(PieceIndex *index) {
    tree_free(&index->tree);
    array_free(&index->planes);
}

void scenery_release(Scenery *scenery) {
    if (!scenery || atomic_fetch_sub(&scenery->users, 1) > 1) return;
    array_free(&scenery->fixtures);
    array_free(&scenery->pieces);
    array_free(&scenery->named);
    array_free(&scenery->terrains);
    arena_free(&scenery->arena);
    free_index(&scenery->solids);
    free_index(&scenery->zones);
    free(scenery);
}

static bool copy_patch(Arena *arena, TerrainPatch *patch, const carom_Patch *given, Vec3 center) {
    Vec3 *outline = arena_alloc(arena, given->corner_count * sizeof *outline);
    if (!outline) return false;
    *patch = (TerrainPatch){outline, given->corner_count, BOUNDS_EMPTY, given->material};
    for (size_t i = 0; i < given->corner_count; i++) {
        outline[i] = vec_add(given->outline[i], center);
        patch->bounds = bounds_with(patch->bounds, outline[i]);
    }
    return true;
}

static const Terrain *copy_terrain(Arena *arena, const carom_Shape *shape, Vec3 center) {
    const carom_Terrain *given = shape->terrain;
    size_t samples = (size_t)given->columns * given->rows;
    Terrain *terrain = arena_alloc(arena, sizeof *terrain);
    double *heights = arena_alloc(arena, samples * sizeof *heights);
    TerrainHole *holes = arena_alloc(arena, given->hole_count * sizeof *holes);
    TerrainPatch *patches = arena_alloc(arena, given->patch_count * sizeof *patches);
    size_t blocks = (size_t)terrain_blocks_along(given->columns) * terrain_blocks_along(given->rows);
    float *curvatures = arena_alloc(arena, blocks * sizeof *curvatures);
    if (!terrain || !curvatures || !heights || !holes || !patches) return NULL;
    for (size_t i = 0; i < samples; i++) heights[i] = given->heights[i] + center.z;
    for (size_t i = 0; i < given->hole_count; i++)
        holes[i] = (TerrainHole){given->holes[i].x + center.x, given->holes[i].y + center.y, given->holes[i].radius};
    for (size_t i = 0; i < given->patch_count; i++)
        if (!copy_patch(arena, &patches[i], &given->patches[i], center)) return NULL;
    *terrain = (Terrain){.columns = given->columns,
                         .rows = given->rows,
                         .heights = heights,
                         .bounds = {vec_madd(center, shape->size, -0.5), vec_madd(center, shape->size, 0.5)},
                         .curvatures = curvatures,
                         .holes = holes,
                         .hole_count = given->hole_count,
                         .patches = patches,
                         .patch_count = given->patch_count};
    terrain_measure(terrain);
    return terrain;
}

static bool add_pieces(Scenery *scenery, const carom_Shape *shape, const Pose *pose) {
    Piece piece = {.fixture = (uint32_t)scenery->fixtures.count};
    if (shape->kind == CAROM_TERRAIN) {
        piece.shape = (Shape){.kind = SHAPE_TERRAIN,
                              .terrain = copy_terrain(&scenery->arena, shape, vec_add(pose->position, shape->offset))};
        return piece.shape.terrain && array_push(&scenery->terrains, (uint32_t)scenery->pieces.count) &&
               array_push(&scenery->pieces, piece);
    }
    for (size_t i = 0; i < definition_part_count(shape); i++)
        if (definition_part(shape, i, pose, &piece.shape) && !array_push(&scenery->pieces, piece)) return false;
    return true;
}

bool scenery_add(Scenery *scenery, const carom_BodyDef *definition) {
    const char *name = definition->name ? definition->name : "";
    bool is_trigger = definition->type == CAROM_TRIGGER;
    Fixture fixture = {
        .name = *name ? arena_text(&scenery->arena, name, strlen(name)) : "",
        .region = is_trigger ? arena_copy(&scenery->arena, &definition->region, sizeof(carom_Region)) : NULL,
        .pose = {definition->position, quat_unit(definition->rotation)},
        .material = definition->material,
        .layers = definition->layers,
        .hits = definition->hits,
        .first_piece = (uint32_t)scenery->pieces.count,
    };
    size_t terrain_count = scenery->terrains.count;
    bool added = fixture.name && (fixture.region || !is_trigger) &&
                 array_reserve(&scenery->fixtures, scenery->fixtures.count + 1);
    for (size_t i = 0; added && i < definition->shape_count; i++)
        added = add_pieces(scenery, &definition->shapes[i], &fixture.pose);
    if (!added || (*name && !array_push(&scenery->named, (uint32_t)scenery->fixtures.count))) {
        scenery->pieces.count = fixture.first_piece;
        scenery->terrains.count = terrain_count;
        return false;
    }
    fixture.piece_count = (uint32_t)scenery->pieces.count - fixture.first_piece;
    scenery->fixtures.items[scenery->fixtures.count++] = fixture;
    scenery->hash = hash_integer(scenery->hash, (uint64_t)fixture.material * 2 + is_trigger);
    for (size_t i = fixture.first_piece; i < scenery->pieces.count; i++)
        scenery->hash = shape_hash(scenery->hash, &scenery->pieces.items[i].shape);
    return true;
}

static bool build_index(Scenery *scenery, PieceIndex *index, bool of_zones, TreeNode *leaves) {
    uint32_t count = 0;
    double total_size = 0;
    index->planes.count = 0;
    for (uint32_t i = 0; i < scenery->pieces.count; i++) {
        const Piece *piece = &scenery->pieces.items[i];
        if ((scenery->fixtures.items[piece->fixture].region != NULL) != of_zones) continue;
        if (piece->shape.kind == SHAPE_PLANE) {
            if (!array_push(&index->planes, i)) return false;
            continue;
        }
        Bounds bounds = shape_bounds(&piece->shape);
        leaves[count++] = (TreeNode){.bounds = bounds, .item = i};
        total_size += vec_distance(bounds.low, bounds.high);
    }
    if (!of_zones) scenery->stride = count > FEW_PIECES ? 4 * total_size / count : INFINITY;
    return tree_build(&index->tree, leaves, count);
}

bool scenery_index(Scenery *scenery) {
    if (scenery->indexed == scenery->pieces.count) return true;
    TreeNode *leaves = calloc(scenery->pieces.count, sizeof *leaves);
    bool built = leaves && build_index(scenery, &scenery->solids, false, leaves) &&
                 build_index(scenery, &scenery->zones, true, leaves);
    free(leaves);
    if (built) scenery->indexed = scenery->pieces.count;
    return built;
}

int scenery_material(const Scenery *scenery, uint32_t piece, Vec3 point) {
    const Piece *found = &scenery->pieces.items[piece];
    int material = scenery->fixtures.items[found->fixture].material;
    return found->shape.kind == SHAPE_TERRAIN ? terrain_material(found->shape.terrain, point.x, point.y, material)
                                              : material;
}
