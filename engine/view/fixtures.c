#include "view/fixtures.h"

#include "base/hash.h"

enum { LOT_SIZE = 128 };

static void empty_lot(Lot *lot) {
    model_free(&lot->model);
    for (size_t i = 0; i < lot->grounds.count; i++) ground_destroy(lot->grounds.items[i]);
    array_free(&lot->grounds);
    array_free(&lot->copies);
}

void fixtures_free(Fixtures *fixtures) {
    for (size_t i = 0; i < fixtures->lots.count; i++) empty_lot(&fixtures->lots.items[i]);
    array_free(&fixtures->lots);
    array_free(&fixtures->looks);
    array_free(&fixtures->copies);
    kit_free(&fixtures->props);
    model_free(&fixtures->props_model);
}

static Look look_of_fixture(const Fixtures *fixtures, const World *world, const Looks *materials, size_t index) {
    const Fixture *fixture = &world->scenery->fixtures.items[index];
    const Look *own = index < fixtures->looks.count ? &fixtures->looks.items[index] : NULL;
    Look look = look_of(materials, own, fixture->material);
    look.coat.hidden |=
        (fixture->region && !(own && own->key)) || world_fixture_state(world, (uint32_t)index) != FIXTURE_IN_PLAY;
    return look;
}

static bool add_ground(Lot *lot, const Terrain *terrain, const Look *look, const Looks *materials) {
    Coat *coats = calloc(terrain->patch_count + 1, sizeof *coats);
    for (size_t i = 0; coats && i <= terrain->patch_count; i++)
        coats[i] = i == 0 ? look->coat : look_of(materials, NULL, terrain->patches[i - 1].material).coat;
    Ground *ground = coats ? ground_create(terrain, coats) : NULL;
    free(coats);
    if (ground && array_push(&lot->grounds, ground)) return true;
    ground_destroy(ground);
    return false;
}

static bool add_fixture(Lot *lot, Kit *kit, const Scenery *scenery, const Fixture *fixture, const Look *look,
                        const Looks *materials) {
    if (look->model) return array_push(&lot->copies, instance_at(look->model, fixture->pose, 1));
    Mesh *mesh = kit_mesh(kit, look->coat.surface);
    size_t first = mesh->vertices.count;
    for (uint32_t piece = fixture->first_piece; piece < fixture->first_piece + fixture->piece_count; piece++) {
        const Shape *shape = &scenery->pieces.items[piece].shape;
        if (shape->kind != SHAPE_TERRAIN) mesh_add_shape(mesh, shape, &look->coat.finish);
        else if (!add_ground(lot, shape->terrain, look, materials)) return false;
        if (mesh->failed) return false;
    }
    if (look->smooth) mesh_smooth(mesh, first);
    return kit_vertex_count(kit) <= MOST_MESH_INDEXES / 3;
}

static bool update_lot(Fixtures *fixtures, size_t number, const World *world, const Looks *materials, bool *changed) {
    const Scenery *scenery = world->scenery;
    size_t first = number * LOT_SIZE,
           end = first + LOT_SIZE < scenery->fixtures.count ? first + LOT_SIZE : scenery->fixtures.count;
    uint64_t key = 1;
    for (size_t i = 0; i < materials->count; i++) key = hash_integer(key, look_identity(&materials->items[i]));
    for (size_t i = first; i < end; i++) {
        Look look = look_of_fixture(fixtures, world, materials, i);
        key = hash_integer(key, look.coat.hidden ? 0 : look_identity(&look));
    }
    Lot *lot = &fixtures->lots.items[number];
    if (lot->key == key) return true;
    empty_lot(lot);
    lot->key = key;
    *changed = true;
    Kit kit = {0};
    bool made = true;
    for (size_t i = first; made && i < end; i++) {
        Look look = look_of_fixture(fixtures, world, materials, i);
        made = look.coat.hidden || add_fixture(lot, &kit, scenery, &scenery->fixtures.items[i], &look, materials);
    }
    made = made && model_load(&lot->model, &kit);
    kit_free(&kit);
    return made;
}

static bool list(Scene *scene, Model *model, const Instances *copies) {
    bool listed = array_push(&scene->fixed, instance_at(model, POSE_IDENTITY, 1));
    for (size_t i = 0; i < copies->count; i++) listed = listed && array_push(&scene->fixed, copies->items[i]);
    return listed;
}

static bool update(Fixtures *fixtures, const World *world, const Looks *materials, Scene *scene) {
    uint64_t states =
        hash_bytes(world->scenery->fixtures.count, world->fixture_states.items, world->fixture_states.count);
    bool changed = fixtures->props_changed;
    if (changed && !model_load(&fixtures->props_model, &fixtures->props)) return false;
    if (!array_resize(&fixtures->lots, (world->scenery->fixtures.count + LOT_SIZE - 1) / LOT_SIZE)) return false;
    for (size_t i = 0, indexes = 0; (fixtures->restyled || states != fixtures->states) && i < fixtures->lots.count; i++)
        if (!update_lot(fixtures, i, world, materials, &changed) ||
            (indexes += fixtures->lots.items[i].model.index_count) > MOST_MESH_INDEXES)
            return false;
    fixtures->states = states;
    fixtures->props_changed = fixtures->restyled = false;
    if (!changed) return true;
    scene->edition++;
    scene->fixed.count = 0;
    for (size_t i = 0; i < fixtures->lots.count; i++)
        if (!list(scene, &fixtures->lots.items[i].model, &fixtures->lots.items[i].copies)) return false;
    return list(scene, &fixtures->props_model, &fixtures->copies);
}

bool fixtures_show(Fixtures *fixtures, const World *world, const Looks *materials, Scene *scene, Quality quality) {
    const double fineness[] = {[QUALITY_LOW] = 10, [QUALITY_MEDIUM] = 24, [QUALITY_HIGH] = 36};
    bool shown = update(fixtures, world, materials, scene);
    for (size_t lot = 0; shown && lot < fixtures->lots.count; lot++)
        for (size_t i = 0; i < fixtures->lots.items[lot].grounds.count; i++)
            for (Viewport *viewport = scene->viewports; viewport < scene->viewports + MOST_VIEWPORTS; viewport++)
                shown &= !viewport->shown ||
                         ground_show(fixtures->lots.items[lot].grounds.items[i], viewport, fineness[quality]);
    return shown;
}
