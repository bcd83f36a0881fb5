#include "level/mtl.h"

#include <string.h>

#include "base/text.h"

enum { MOST_MATERIALS = 65536 };

/* A picture's file comes after any options. */
static ObjName picture_name(const char *at) {
    ObjName line = obj_name(at);
    return line.text[0] == '-' && strrchr(line.text, ' ') ? obj_name(strrchr(line.text, ' ') + 1) : line;
}

static const char *read_property(MtlMaterial *material, const char *line) {
    enum { KD, OPACITY, SHININESS, ROUGHNESS, METAL, GLOW, COLORS, BUMPS, NORMALS, KEY_COUNT };
    const char *const keys[KEY_COUNT] = {"Kd", "d", "Ns", "Pr", "Pm", "Ke", "map_Kd", "map_Bump", "norm"};
    int key = 0;
    while (key < KEY_COUNT && !obj_after(line, keys[key])) key++;
    if (key == KEY_COUNT) return NULL;
    const char *at = obj_after(line, keys[key]);
    Vec3 given = VEC_ZERO;
    int count = key < COLORS ? obj_numbers(at, &given) : 1;
    if (count < 1) return count < 0 ? "a decimal comma is not allowed; write a point" : "this needs a number";
    switch (key) {
    case KD: material->color = count == 1 ? (Vec3){given.x, given.x, given.x} : given; break;
    case OPACITY: material->opacity = given.x; break;
    case SHININESS: material->roughness = 1 - sqrt(fabs(given.x) / 1000); break; /* as Blender writes it */
    case ROUGHNESS: material->roughness = given.x; break;
    case METAL: material->metal = given.x; break;
    case GLOW: material->glow = vec_largest(given); break;
    case COLORS: material->colors = picture_name(at); break;
    default: material->bumps = picture_name(at);
    }
    return NULL;
}

static const char *read_line(MtlLibrary *library, const char *line, size_t number) {
    const char *name = obj_after(line, "newmtl");
    if (!name) return library->count > 0 ? read_property(&library->items[library->count - 1], line) : NULL;
    if (library->count == MOST_MATERIALS) return "the file is past the limit of 65,536 materials";
    MtlMaterial material = {obj_name(name), number, {NAN, NAN, NAN}, NAN, NAN, NAN, NAN};
    return array_push(library, material) ? NULL : "out of memory";
}

static int by_name(const void *left, const void *right) {
    const MtlMaterial *a = left, *b = right;
    int order = strcmp(a->name.text, b->name.text);
    return order != 0 ? order : (a->line > b->line) - (a->line < b->line);
}

bool mtl_read(MtlLibrary *library, const Source *source, Error *error) {
    *library = (MtlLibrary){0};
    Buffer text = {0};
    text_decode(buffer_text(&source->bytes), source->bytes.size, &text);
    const char *problem = text.failed ? "out of memory" : NULL;
    size_t line = 0;
    for (const char *at = buffer_text(&text); !problem && *at; at += strcspn(at, "\n"), at += *at == '\n')
        problem = read_line(library, at, ++line);
    buffer_free(&text);
    if (library->count > 0) qsort(library->items, library->count, sizeof *library->items, by_name);
    return !problem || error_add(error, "%s:%zu: %s", source->path, line, problem);
}

const MtlMaterial *mtl_find(const MtlLibrary *library, const char *name) {
    size_t low = 0;
    for (size_t high = library->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(library->items[middle].name.text, name) < 0) low = middle + 1;
        else high = middle;
    }
    return low < library->count && strcmp(library->items[low].name.text, name) == 0 ? &library->items[low] : NULL;
}
