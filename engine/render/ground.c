#include "render/ground.h"

#include <string.h>

enum { TILE_CELLS = 32, LEVELS = 4, LEAST_CELLS = 128, MOST_CELLS = 2048 };

typedef struct {
    Model models[LEVELS];
    bool made[LEVELS];
} Tile;

struct Ground {
    const Terrain *terrain;
    Coat *coats;
    Tile *tiles;
    int columns, rows;
};

Ground *ground_create(const Terrain *terrain, const Coat *coats) {
    Vec3 size = vec_sub(terrain->bounds.high, terrain->bounds.low);
    double longest = greater(size.x, size.y);
    double side =
        TILE_CELLS * clamp(lesser(terrain->step_x, terrain->step_y), longest / MOST_CELLS, longest / LEAST_CELLS);
    Ground *ground = calloc(1, sizeof *ground);
    if (!ground) return NULL;
    *ground = (Ground){terrain, calloc(terrain->patch_count + 1, sizeof(Coat)), NULL,
                       (int)greater(round(size.x / side), 1), (int)greater(round(size.y / side), 1)};
    ground->tiles = calloc((size_t)ground->columns * ground->rows, sizeof(Tile));
    if (!ground->coats || !ground->tiles) {
        ground_destroy(ground);
        return NULL;
    }
    memcpy(ground->coats, coats, (terrain->patch_count + 1) * sizeof(Coat));
    return ground;
}

void ground_destroy(Ground *ground) {
    if (!ground) return;
    for (int i = 0; ground->tiles && i < ground->columns * ground->rows * LEVELS; i++)
        model_free(&ground->tiles[i / LEVELS].models[i % LEVELS]);
    free(ground->tiles);
    free(ground->coats);
    free(ground);
}

static Vec3 corner_at(const Ground *ground, int column, int row) {
    const Bounds *all = &ground->terrain->bounds;
    return (Vec3){all->low.x + (all->high.x - all->low.x) * column / ground->columns,
                  all->low.y + (all->high.y - all->low.y) * row / ground->rows, 0};
}

static int level_for(const Ground *ground, const Bounds *area, const Camera *camera, double fineness) {
    Vec3 eye = camera->position, nearest = vec_min(vec_max(eye, area->low), area->high);
    nearest.z = terrain_sample(ground->terrain, nearest.x, nearest.y).height;
    double distance = camera->span > 0 ? camera->span : vec_distance(eye, nearest) * lesser(camera_span(camera), 1);
    double cell = greater(area->high.x - area->low.x, area->high.y - area->low.y) / TILE_CELLS;
    return (int)clamp(log2(distance / (fineness * cell) + 1e-9), 0, LEVELS - 1);
}

bool ground_show(Ground *ground, Viewport *viewport, double fineness) {
    for (int i = 0; i < ground->columns * ground->rows; i++) {
        div_t at = div(i, ground->columns);
        Bounds area = {corner_at(ground, at.rem, at.quot), corner_at(ground, at.rem + 1, at.quot + 1)};
        int level = level_for(ground, &area, &viewport->camera, fineness);
        Tile *tile = &ground->tiles[i];
        if (!tile->made[level]) {
            Kit kit = {0};
            tile->made[level] = ground_cut_tile(&kit, ground->terrain, ground->coats, area, TILE_CELLS >> level) &&
                                model_load(&tile->models[level], &kit);
            kit_free(&kit);
        }
        if (!tile->made[level] || !array_push(&viewport->ground, instance_at(&tile->models[level], POSE_IDENTITY, 1)))
            return false;
    }
    return true;
}
