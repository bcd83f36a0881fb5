/* Field types that hold much data: grids, formulas, meshes and images. */
#include <stb_image.h>
#include <string.h>

#include "base/image.h"
#include "carom/world.h"
#include "level/formula.h"
#include "level/obj.h"
#include "script/field.h"

static bool is_text(const Reading *reading, const char *wanted) {
    return reading->value.kind < VALUE_TUPLE ||
           level_error(reading->level, reading->value.place, "\"%s\" needs %s", reading->field->name, wanted);
}

/* Rows are written as on a map, with the highest y first. They are given with the lowest first. */
static void reverse_rows(lua_State *lua) {
    for (lua_Integer low = 1, high = (lua_Integer)lua_rawlen(lua, -1); low < high; low++, high--) {
        lua_rawgeti(lua, -1, low);
        lua_rawgeti(lua, -2, high);
        lua_rawseti(lua, -3, low);
        lua_rawseti(lua, -2, high);
    }
}

static const char *push_row(lua_State *lua, const char **at, size_t *count) {
    lua_createtable(lua, (int)*count, 0);
    bool commas = false, spaces = false;
    for (*count = 0;; ++*count) {
        const char *gap = *at;
        while (**at && (strchr(" \t,;", **at) || strncmp(*at, "\u00a0", 2) == 0))
            *at += (unsigned char)**at < 0x80 ? 1 : 2;
        if (!**at || **at == '\n')
            return commas && spaces
                       ? "has a decimal comma, or mixes separators; write a point, and separate numbers in one way"
                       : NULL;
        bool lone_comma = *gap == ',' && *at == gap + 1;
        commas |= *count > 0 && lone_comma;
        spaces |= *count > 0 && !lone_comma;
        double number;
        const char *end = number_scan(*at, 0, &number);
        if (end == *at || !isfinite(number) || (*count > 0 && gap == *at)) return "has something that is not a number";
        if (*count == CAROM_MAX_TERRAIN_SIDE) return "is past the limit of 4097 x 4097 samples";
        *at = end;
        lua_pushnumber(lua, number);
        lua_rawseti(lua, -2, (lua_Integer)*count + 1);
    }
}

bool field_push_grid(const Reading *reading) {
    lua_State *lua = reading->lua;
    if (!is_text(reading, "a \"\"\" block with a row of numbers on each line")) return false;
    lua_newtable(lua);
    size_t rows = 0, columns = 0;
    for (const char *at = reading->value.text; *at; at += *at == '\n') {
        size_t count = columns;
        const char *problem = push_row(lua, &at, &count);
        if (!problem && count > 0 && rows > 0 && count != columns)
            problem = "does not have as many numbers as the first";
        if (!problem && count > 0 && rows == CAROM_MAX_TERRAIN_SIDE)
            problem = "is past the limit of 4097 x 4097 samples";
        if (problem) {
            lua_pop(lua, 2);
            return level_error(reading->level, reading->value.place, "row %zu of this grid %s", rows + 1, problem);
        }
        if (count > 0) columns = count;
        if (count > 0) lua_rawseti(lua, -2, (lua_Integer)++rows);
        else lua_pop(lua, 1);
    }
    reverse_rows(lua);
    return true;
}

static int evaluate(lua_State *lua) {
    Formula *formula = lua_touserdata(lua, lua_upvalueindex(1));
    host_charge(lua, formula->count);
    lua_pushnumber(
        lua, formula_at(formula, script_to_number(lua, 1, "a formula's x"), script_to_number(lua, 2, "a formula's y")));
    return 1;
}

bool field_push_formula(const Reading *reading) {
    if (!is_text(reading, "a formula in quotes, such as \"0.1 * sin(x)\"")) return false;
    char problem[256];
    if (formula_compile(lua_newuserdatauv(reading->lua, sizeof(Formula), 0), reading->value.text, problem,
                        sizeof problem)) {
        lua_pushcclosure(reading->lua, evaluate, 1);
        return true;
    }
    lua_pop(reading->lua, 1);
    return level_error(reading->level, reading->value.place, "%s", problem);
}

/* Runs `push` on `data` protected, so that the caller can free the data before an error goes on. */
static bool try_push(lua_State *lua, lua_CFunction push, void *data) {
    lua_pushcfunction(lua, push);
    lua_pushlightuserdata(lua, data);
    return lua_pcall(lua, 1, 1, 0) == LUA_OK;
}

static int push_corners(lua_State *lua) {
    const ObjMesh *mesh = lua_touserdata(lua, 1);
    lua_createtable(lua, (int)mesh->vertices.count, 0);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        script_push_vec(lua, mesh->vertices.items[i]);
        lua_rawseti(lua, 2, (lua_Integer)i + 1);
    }
    lua_createtable(lua, (int)mesh->corners.count, 0);
    for (size_t i = 0; i < mesh->corners.count; i++) {
        lua_rawgeti(lua, 2, mesh->corners.items[i] + 1);
        lua_rawseti(lua, 3, (lua_Integer)i + 1);
    }
    return 1;
}

bool field_push_mesh(const Reading *reading) {
    const Source *source = field_read_file(reading);
    if (!source) return false;
    Error error = {0};
    ObjMesh mesh;
    bool read = obj_read(&mesh, source, &error), pushed = read && try_push(reading->lua, push_corners, &mesh);
    obj_free(&mesh);
    if (read && !pushed) lua_error(reading->lua);
    return read || field_fail_with(reading, &error);
}

typedef struct {
    int width, height;
    stbi_us *pixels;
} Greys;

static int push_greys(lua_State *lua) {
    const Greys *image = lua_touserdata(lua, 1);
    lua_createtable(lua, image->height, 0);
    for (int row = 0; row < image->height; row++) {
        lua_createtable(lua, image->width, 0);
        for (int column = 0; column < image->width; column++) {
            lua_pushnumber(lua, image->pixels[(size_t)row * image->width + column] / 65535.0);
            lua_rawseti(lua, -2, column + 1);
        }
        lua_rawseti(lua, -2, image->height - row);
    }
    return 1;
}

bool field_push_heightmap(const Reading *reading) {
    const Source *source = field_read_file(reading);
    if (!source) return false;
    const stbi_uc *bytes = (const stbi_uc *)buffer_text(&source->bytes);
    int size = (int)source->bytes.size, channels;
    Greys image = {0};
    /* Only PNG: decoders of lossy formats do not all give the same pixels. */
    ImageFacts facts = image_facts(&source->bytes);
    bool is_png = facts.format == IMAGE_PNG;
    if (is_png && (facts.width > CAROM_MAX_TERRAIN_SIDE || facts.height > CAROM_MAX_TERRAIN_SIDE))
        return level_error(reading->level, reading->value.place, "the image is past the limit of 4097 x 4097 samples");
    if (is_png) image.pixels = stbi_load_16_from_memory(bytes, size, &image.width, &image.height, &channels, 1);
    if (!image.pixels)
        return level_error(reading->level, reading->value.place, "\"%s\" is not a whole PNG image", source->path);
    bool pushed = try_push(reading->lua, push_greys, &image);
    stbi_image_free(image.pixels);
    if (!pushed) lua_error(reading->lua);
    return true;
}
