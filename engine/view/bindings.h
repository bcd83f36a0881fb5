/* What views draw with. */
#ifndef VIEW_BINDINGS_H
#define VIEW_BINDINGS_H

#include "audio/mixer.h"
#include "script/world.h"
#include "view/picture.h"

enum { MOST_VERTICES = 8 << 20 }; /* in a scene's props and marks, or in one model */

/* Where a frame is being drawn. */
typedef struct {
    Renderer *renderer;
    int width, height;
    bool without_hud;
} Canvas;

typedef struct {
    const Canvas *canvas;
    Picture *picture;
    const ScriptWorld *world;
    int viewport; /* the chosen one, from 0 */
} ScriptScene;

/* What these are given must outlive the host. */
void script_push_hud(lua_State *lua, const Canvas *canvas);
/* From now on, using it is an error. */
void script_close_hud(lua_State *lua, int index);
ScriptScene *script_push_scene(lua_State *lua, ScriptScene scene);
/* With no mixer it is silent. Sounds are placed as the camera would hear them, if there is one. */
void script_push_speaker(lua_State *lua, Mixer *mixer, const Camera *listener);

/* The model, which from now on lives as long as the host. */
Model *script_keep_model(lua_State *lua, int index, const char *what);
/* Lets go of the models that were drawn in the last frame. */
void script_release_models(lua_State *lua);

/* ---- For the files that hold the scene's methods ---- */

ScriptScene *scene_self(lua_State *lua);
Wardrobe scene_wardrobe(lua_State *lua);
/* A body that must exist, and if `moving` be able to move. */
BodyRef scene_to_body(lua_State *lua, int index, const char *what, bool moving);
/* From a position at `index`, and an optional rotation and scale after it. */
Instance scene_to_instance(lua_State *lua, int index, const char *owner, Model *model);
int scene_check_memory(lua_State *lua, bool done);

/* Adds the table on top of the stack, and pops it. */
void script_add_mark(lua_State *lua, const char *owner, Kit *kit);

int bind_prop(lua_State *lua), bind_mark(lua_State *lua), bind_model(lua_State *lua), bind_draw(lua_State *lua);
int bind_line(lua_State *lua), bind_trail(lua_State *lua), bind_sprite(lua_State *lua), bind_burst(lua_State *lua);
int bind_viewport(lua_State *lua), bind_project(lua_State *lua), bind_ray(lua_State *lua);
int bind_get_camera(lua_State *lua), bind_set_camera(lua_State *lua);
int bind_light(lua_State *lua);

#endif
