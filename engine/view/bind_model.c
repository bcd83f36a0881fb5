/* Props, and the models that are made of them. */
#include <string.h>

#include "physics/definition.h"
#include "script/definition.h"
#include "view/bindings.h"
#include "view/sculpture.h"

#define MODEL_TYPE "model"

enum { MOST_COPIES = 1 << 20, EMPTY_MODEL_SIZE = 4096 /* bytes that the driver may take for one */ };

typedef struct {
    Kit kit; /* while it is being made */
    Model model;
    size_t held;
} ScriptModel;

static Model *hold_model(lua_State *lua, int index, const char *what, const char *holder) {
    ScriptModel *model = luaL_testudata(lua, index, MODEL_TYPE);
    if (!model) host_fail(lua, "%s must be a model from scene:model, not %s", what, luaL_typename(lua, index));
    lua_pushvalue(lua, index);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, holder);
    lua_insert(lua, -2);
    lua_rawsetp(lua, -2, model);
    lua_pop(lua, 1);
    return &model->model;
}

Model *script_keep_model(lua_State *lua, int index, const char *what) {
    return hold_model(lua, index, what, "kept models");
}

void script_release_models(lua_State *lua) {
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, "drawn models");
}

static Vec3 read_scale(Options *options) {
    Vec3 scale = vec_all(1);
    if (!options_push(options, "scale")) return scale;
    scale = lua_istable(options->lua, -1) ? script_to_vec(options->lua, -1, options->what)
                                          : vec_all(script_to_number(options->lua, -1, options->what));
    if (lesser(scale.x, lesser(scale.y, scale.z)) <= 0) host_fail(options->lua, "%s must be above 0", options->what);
    return scale;
}

static void add_shape(Options *options, Kit *kit, const Look *look, const Pose *pose, Vec3 scale) {
    lua_State *lua = options->lua;
    carom_Shape shape = script_read_shape(options, scene_self(lua)->world->world);
    carom_BodyDef definition = carom_body_defaults();
    definition.shapes = &shape;
    definition.shape_count = 1;
    definition.position = pose->position;
    const char *problem = shape.kind == CAROM_TERRAIN ? "terrain must be a body" : definition_problem(&definition, 1);
    if (problem) host_fail(lua, "%s: %s", options->owner, problem);
    Mesh *mesh = kit_mesh(kit, look->coat.surface);
    size_t first = mesh->vertices.count;
    for (size_t i = 0; i < definition_part_count(&shape) && !look->coat.hidden; i++) {
        Shape part;
        if (definition_part(&shape, i, pose, &part)) mesh_add_shape(mesh, &part, &look->coat.finish);
    }
    if (look->smooth) mesh_smooth(mesh, first);
    if (!vec_is_zero(vec_sub(scale, vec_all(1)))) mesh_stretch(mesh, first, pose, scale);
}

static void add_file(Options *options, const char *path, Kit *kit, const Look *look, Pose pose, Vec3 scale) {
    lua_State *lua = options->lua;
    if (sources_left_out(host_of(lua)->sources, path)) return;
    char what[sizeof options->what];
    memcpy(what, options->what, sizeof what);
    int up = 0;
    options_choice(options, "up", KEYS("y", "z"), &up);
    Sculpture sculpture = {kit,
                           scene_wardrobe(lua).album,
                           host_of(lua)->sources,
                           *look,
                           pose,
                           scale,
                           up == 0,
                           options_push(options, "color") || options_push(options, "texture")};
    Error error = {0};
    const Source *source = sources_recall(sculpture.sources, path, &error);
    if (source) host_charge(lua, (double)source->bytes.size);
    if (!source || !sculpture_add(&sculpture, source, &error)) host_raise_about(lua, what, &error);
}

/* Adds the table on top of the stack, and pops it. One that is a copy of a model goes to `copies`. */
static void add_prop(lua_State *lua, const char *owner, Kit *kit, Instances *copies) {
    Options options =
        options_open(lua, -1, owner, KEYS(SHAPE_KEYS, LOOK_KEYS, "position", "rotation", "scale", "file", "up"));
    Wardrobe wardrobe = scene_wardrobe(lua);
    Look look = look_read(&options, &wardrobe);
    Pose pose = POSE_IDENTITY;
    options_vec(&options, "position", &pose.position);
    options_quat(&options, "rotation", &pose.rotation);
    Vec3 scale = read_scale(&options);
    size_t before = kit_vertex_count(kit);
    const char *path;
    if (before > MOST_VERTICES) host_fail(lua, "%s: past the limit of 8 million vertices", owner);
    if (look.model && !copies)
        host_fail(lua, "%s: a model is made of shapes and files, and cannot hold another model", owner);
    if (look.model && copies) {
        Instance copy = instance_at(look.model, pose, scale.x);
        options_color(&options, "color", &copy.tint);
        if (copies->count == MOST_COPIES) host_fail(lua, "past the limit of a million copies of models");
        scene_check_memory(lua, look.coat.hidden || array_push(copies, copy));
    } else if (options_string(&options, "file", &path)) {
        add_file(&options, path, kit, &look, pose, scale);
    } else {
        add_shape(&options, kit, &look, &pose, scale);
    }
    lua_settop(lua, options.table - 1);
    host_charge(lua, 500 + 20 * (double)(kit_vertex_count(kit) - before));
}

int bind_prop(lua_State *lua) {
    Fixtures *fixtures = &scene_self(lua)->picture->fixtures;
    lua_settop(lua, 2);
    fixtures->props_changed = true;
    add_prop(lua, "scene:prop", &fixtures->props, &fixtures->copies);
    return 0;
}

int bind_mark(lua_State *lua) {
    Fixtures *fixtures = &scene_self(lua)->picture->fixtures;
    lua_settop(lua, 2);
    fixtures->props_changed = true;
    script_add_mark(lua, "scene:mark", &fixtures->props);
    return 0;
}

static int collect_model(lua_State *lua) {
    ScriptModel *model = lua_touserdata(lua, 1);
    kit_free(&model->kit);
    model_free(&model->model);
    host_hold(lua, -(ptrdiff_t)model->held);
    return 0;
}

static const ScriptType MODEL = {MODEL_TYPE, (const luaL_Reg[]){{NULL, NULL}}, (const Property[]){{NULL}},
                                 collect_model};

/* The scene, the props, the marks and the model are its arguments. */
static int fill_model(lua_State *lua) {
    ScriptModel *model = lua_touserdata(lua, 4);
    for (int i = 1, count = script_to_list(lua, 2, "scene:model's props"); i <= count; i++) {
        lua_rawgeti(lua, 2, i);
        add_prop(lua, "scene:model's props", &model->kit, NULL);
    }
    for (int i = 1, count = lua_isnil(lua, 3) ? 0 : script_to_list(lua, 3, "scene:model's marks"); i <= count; i++) {
        lua_rawgeti(lua, 3, i);
        script_add_mark(lua, "scene:model's marks", &model->kit);
    }
    size_t size = EMPTY_MODEL_SIZE + kit_vertex_count(&model->kit) * sizeof(Vertex);
    host_hold(lua, (ptrdiff_t)size);
    model->held = size;
    return scene_check_memory(lua, model_load(&model->model, &model->kit));
}

int bind_model(lua_State *lua) {
    scene_self(lua);
    lua_settop(lua, 3);
    ScriptModel *model = script_new(lua, &MODEL, sizeof *model, 0);
    lua_pushcfunction(lua, fill_model);
    for (int i = 1; i <= 4; i++) lua_pushvalue(lua, i);
    bool filled = host_try(lua, 4, 0);
    kit_free(&model->kit); /* at once, since nothing counts it */
    if (!filled) host_rethrow(lua);
    return 1;
}

int bind_draw(lua_State *lua) {
    Scene *scene = &scene_self(lua)->picture->scene;
    Instance instance =
        scene_to_instance(lua, 3, "scene:draw", hold_model(lua, 2, "scene:draw's model", "drawn models"));
    host_charge(lua, 1000 + (double)instance.model->index_count);
    return scene_check_memory(lua, array_push(&scene->moving, instance));
}
