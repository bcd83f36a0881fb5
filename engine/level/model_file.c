#include "level/model_file.h"

#include <string.h>

#include "base/text.h"

bool model_file_read(ModelFile *file, Sources *sources, const Source *source, bool with_materials, Error *error) {
    *file = (ModelFile){sources};
    if (!obj_read(&file->mesh, source, error)) return false;
    if (!with_materials || !file->mesh.library.text[0]) return true;
    file->library = sources_read_beside(sources, source, file->mesh.library.text, error);
    if (file->library) return mtl_read(&file->materials, file->library, error);
    return error_add(error, "\"%s\" names it as its materials; put it beside that, or give the model a color",
                     source->path);
}

/* Modellers often write the whole path on their own machine, so its last part will do. */
static const Source *read_picture(const ModelFile *file, const char *name, Error *error) {
    if (!*name) return NULL;
    const char *last = name;
    for (const char *letter = name; *letter; letter++)
        if (strchr("/\\", *letter)) last = letter + 1;
    const Source *source = sources_read_beside(file->sources, file->library, name, NULL);
    return source ? source : sources_read_beside(file->sources, file->library, last, error);
}

static void report_unknown(const ModelFile *file, const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < file->materials.count; i++)
        suggestion_offer(&suggestion, file->materials.items[i].name.text);
    const char *hint = suggestion_hint(&suggestion);
    error_add(error, "\"%s\" has no material \"%s\", which the model uses%s", file->library->path, name,
              *hint ? hint : "; export both again, or give the model a color");
}

ModelMaterial model_file_material(const ModelFile *file, size_t number, Error *error) {
    if (number == 0 || !file->library) return (ModelMaterial){0};
    const char *name = file->mesh.materials.items[number - 1].text;
    ModelMaterial material = {mtl_find(&file->materials, name)};
    if (material.stated) {
        material.colors = read_picture(file, material.stated->colors.text, error);
        material.bumps = read_picture(file, material.stated->bumps.text, error);
    } else if (strcmp(name, "None") != 0 && strcmp(name, "(null)") != 0) { /* Blender's words for no material */
        report_unknown(file, name, error);
    }
    return material;
}

void model_file_free(ModelFile *file) {
    array_free(&file->materials);
    obj_free(&file->mesh);
}
