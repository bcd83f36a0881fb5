/* Fields that name a file. Those that are for the view only check it and give its path. That reads it, so a
 * recording holds it. */
#include <string.h>

#include "base/image.h"
#include "level/model_file.h"
#include "script/field.h"

bool field_fail_with(const Reading *reading, Error *error) {
    level_error(reading->level, reading->value.place, "%s", carom_error_message(error));
    carom_error_clear(error);
    return false;
}

const Source *field_read_file(const Reading *reading) {
    Level *level = reading->level;
    const Value *value = &reading->value;
    if (value->kind >= VALUE_TUPLE) {
        level_error(level, value->place, "\"%s\" needs a file's name in quotes", reading->field->name);
        return NULL;
    }
    Error error = {0};
    const Source *source =
        sources_read_beside(level->sources, level->texts.items[value->place.text].source, value->text, &error);
    if (!source) field_fail_with(reading, &error);
    return source;
}

static bool is_picture(const Source *source, Error *error) {
    return image_facts(&source->bytes).format != IMAGE_UNKNOWN ||
           error_add(error, "\"%s\" is not a PNG or JPEG image", source->path);
}

/* Such a model's materials are not wanted, and need not be there. */
static bool is_repainted(const Entry *entry) {
    for (uint32_t i = 0; i < entry->argument_count; i++) {
        const char *key = entry->arguments[i].key;
        if (key && (strcmp(key, "color") == 0 || strcmp(key, "texture") == 0)) return true;
    }
    return false;
}

static bool is_model(const Reading *reading, const Source *source, Error *error) {
    ModelFile file;
    model_file_read(&file, reading->level->sources, source, !is_repainted(reading->entry), error);
    for (size_t number = 1; !error->failed && number <= file.mesh.materials.count; number++) {
        ModelMaterial material = model_file_material(&file, number, error);
        if (material.colors) is_picture(material.colors, error);
        if (material.bumps) is_picture(material.bumps, error);
    }
    model_file_free(&file);
    return !error->failed;
}

static bool push_path(const Reading *reading, bool of_model) {
    const Source *source = field_read_file(reading);
    if (!source) return false;
    Error error = {0};
    if (!(of_model ? is_model(reading, source, &error) : is_picture(source, &error)))
        return field_fail_with(reading, &error);
    lua_pushstring(reading->lua, source->path);
    return true;
}

bool field_push_texture(const Reading *reading) { return push_path(reading, false); }

bool field_push_model(const Reading *reading) { return push_path(reading, true); }
