#include "view/look.h"

#include <string.h>

#include "base/hash.h"
#include "view/bindings.h"

enum { USUAL_DETAIL = 6, GLOSSY_BELOW = 115, METALLIC_ABOVE = 100 };

static Look look_default(void) {
    Finish finish = {{{170, 176, 186, 255}, .roughness = 150}, .bevel = -1, .tile = 1, .detail = USUAL_DETAIL};
    return (Look){.coat.finish = finish, .band = {170, 176, 186, 0}};
}

Look look_of(const Looks *materials, const Look *own, int material) {
    if (own && own->key) return *own;
    return (size_t)material < materials->count && materials->items[material].key ? materials->items[material]
                                                                                 : look_default();
}

uint64_t look_identity(const Look *look) {
    return hash_bytes(look->key, &look->coat.finish.paint.color, sizeof(Color));
}

Color script_to_color(lua_State *lua, int index, const char *what) {
    const char *text = script_to_string(lua, index, what);
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || text[1 + digits])
        host_fail(lua, "%s must be a colour, such as \"#1d6b45\", not \"%.20s\"", what, text);
    unsigned long bits = strtoul(text + 1, NULL, 16);
    if (digits == 3) bits = ((bits & 0xf00) << 8 | (bits & 0xf0) << 4 | (bits & 0xf)) * 0x11;
    if (digits < 8) bits = bits << 8 | 0xff;
    return (Color){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
}

bool options_color(Options *options, const char *key, Color *color) {
    if (!options_push(options, key)) return false;
    *color = script_to_color(options->lua, -1, options->what);
    lua_pop(options->lua, 1);
    return true;
}

void options_byte(Options *options, const char *key, double most, uint8_t *byte) {
    double number;
    if (options_number(options, key, &number)) *byte = (uint8_t)lround(clamp(number / most, 0, 1) * 255);
}

Texture script_to_texture(lua_State *lua, int index, const char *what, Album *album) {
    Error error = {0};
    const char *path = script_to_string(lua, index, what);
    if (sources_left_out(host_of(lua)->sources, path)) return (Texture){0};
    const Source *source = sources_recall(host_of(lua)->sources, path, &error);
    Texture texture = source ? album_picture(album, source, &error) : (Texture){0};
    if (!texture.name) host_raise_about(lua, what, &error);
    return texture;
}

void coat_settle(Coat *coat, bool see_through) {
    const Paint *paint = &coat->finish.paint;
    coat->surface.layer = see_through || paint->color.a < 255 ? LAYER_SEE_THROUGH : LAYER_SOLID;
    coat->surface.glossy = paint->roughness < GLOSSY_BELOW || paint->metal > METALLIC_ABOVE;
    coat->hidden |= paint->color.a == 0;
}

/* Says whether they have holes. */
static bool read_textures(Options *options, const Wardrobe *wardrobe, Pattern pattern, Coat *coat) {
    lua_State *lua = options->lua;
    PatternFacts facts = pattern_facts(pattern);
    Texture texture = renderer_pattern(wardrobe->renderer, pattern),
            detail = renderer_pattern(wardrobe->renderer, facts.detail);
    bool water = pattern == PATTERN_WATER, flat = water || pattern == PATTERN_CHECKS || pattern == PATTERN_NET;
    coat->surface = (Surface){water ? 0 : texture.name, detail.name,
                              detail.name      ? detail.normals
                              : flat && !water ? 0
                                               : texture.normals,
                              .patterned = texture.name && !water, .water = water};
    coat->finish.tile = texture.name ? facts.tile : 1;
    coat->finish.grained = facts.grained;
    if (options_push(options, "texture")) {
        texture = script_to_texture(lua, -1, options->what, wardrobe->album);
        coat->surface = (Surface){texture.name};
        coat->finish.paint.color = COLOR_WHITE;
    }
    if (options_push(options, "normals")) {
        coat->surface.bumps = script_to_texture(lua, -1, options->what, wardrobe->album).name;
        coat->surface.details = 0;
    }
    if (options_number(options, "tile", &coat->finish.tile) && coat->finish.tile < 1e-4)
        host_fail(lua, "%s must be at least 0.0001", options->what);
    return texture.see_through;
}

static uint64_t key_of(const Look *look) {
    const Surface *surface = &look->coat.surface;
    const Finish *finish = &look->coat.finish;
    const double parts[] = {
        surface->colors,     surface->bumps,     surface->layer, surface->shadowless, finish->paint.roughness,
        finish->paint.metal, finish->paint.glow, finish->bevel,  finish->taper,       finish->tile,
        finish->detail,      look->coat.hidden,  look->smooth,   finish->one_sided};
    return hash_doubles((uintptr_t)look->model, parts, COUNT_OF(parts)) | 1;
}

Look look_read(Options *options, const Wardrobe *wardrobe) {
    int top = lua_gettop(options->lua), pattern = PATTERN_PLAIN, timbre;
    Look look = look_default();
    Finish *finish = &look.coat.finish;
    options_choice(options, "pattern", PATTERN_NAMES, &pattern);
    options_choice(options, "sound", KEYS("resin", "wood", "metal", "stone", "plastic", "rubber", "soft", "none"),
                   &timbre);
    if (pattern == PATTERN_WATER) finish->paint = (Paint){{28, 92, 120, 255}, .roughness = 30};
    bool has_holes = read_textures(options, wardrobe, (Pattern)pattern, &look.coat), shadow = pattern != PATTERN_WATER;
    finish->paint.marking = (uint8_t)pattern;
    options_color(options, "color", &finish->paint.color);
    options_byte(options, "opacity", 1, &finish->paint.color.a);
    options_byte(options, "roughness", 1, &finish->paint.roughness);
    options_byte(options, "metal", 1, &finish->paint.metal);
    options_byte(options, "glow", BRIGHTEST_GLOW, &finish->paint.glow);
    look.band = pattern == PATTERN_PANELS ? (Color){24, 26, 30} : finish->paint.color;
    options_color(options, "band", &look.band);
    options_color(options, "trail", &(Color){0}); /* which, like the sound, only scripts act on */
    const char *label;
    look.band.a = options_string(options, "label", &label) && *label
                      ? album_label(wardrobe->album, renderer_font(wardrobe->renderer, true), label)
                      : 0;
    options_number(options, "bevel", &finish->bevel);
    options_number(options, "taper", &finish->taper);
    options_integer(options, "detail", 1, MOST_DETAIL, &finish->detail);
    options_flag(options, "smooth", &look.smooth);
    options_flag(options, "one_sided", &finish->one_sided);
    options_flag(options, "hidden", &look.coat.hidden);
    options_flag(options, "shadow", &shadow);
    look.coat.surface.shadowless = !shadow;
    if (options_push(options, "model")) look.model = script_keep_model(options->lua, -1, options->what);
    coat_settle(&look.coat, has_holes);
    look.key = key_of(&look);
    lua_settop(options->lua, top);
    return look;
}
