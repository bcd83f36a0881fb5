/* Looks: how scripts say that something should be drawn. */
#ifndef VIEW_LOOK_H
#define VIEW_LOOK_H

#include "render/renderer.h"
#include "script/bind.h"

#define LOOK_KEYS                                                                                                      \
    "color", "opacity", "roughness", "metal", "glow", "pattern", "texture", "normals", "tile", "band", "label",        \
        "bevel", "taper", "detail", "smooth", "one_sided", "hidden", "shadow", "model", "sound", "trail"

typedef struct {
    uint64_t key; /* the same for looks that differ only in colour; 0 if none was given */
    Coat coat;
    Color band;
    bool smooth;
    Model *model; /* drawn instead of the shape */
} Look;

typedef ARRAY(Look) Looks;

/* Where a look's textures come from. */
typedef struct {
    Renderer *renderer;
    Album *album;
} Wardrobe;

/* A body's own look, if it was given one; or else its material's. */
Look look_of(const Looks *materials, const Look *own, int material);
/* Its key, with its colour. */
uint64_t look_identity(const Look *look);
/* Reads the keys above from a table that may have others. */
Look look_read(Options *options, const Wardrobe *wardrobe);
/* Chooses the layer and the shader's kind, after the paint or the textures have changed. */
void coat_settle(Coat *coat, bool see_through);
Texture script_to_texture(lua_State *lua, int index, const char *what, Album *album);
/* From "#rrggbb" or "#rrggbbaa". */
Color script_to_color(lua_State *lua, int index, const char *what);
bool options_color(Options *options, const char *key, Color *color);
/* A number from 0 to `most`, as a byte. */
void options_byte(Options *options, const char *key, double most, uint8_t *byte);

#endif
