/* Fields that name a file. Those that are for the view only check it, and give its path. */
#include "base/image.h"
#include "level/obj.h"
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

static bool is_model(const Source *source, Error *error) {
    ObjMesh mesh;
    bool read = obj_read(&mesh, source, error);
    obj_free(&mesh);
    return read;
}

static bool push_path(const Reading *reading, bool (*check)(const Source *source, Error *error)) {
    const Source *source = field_read_file(reading);
    if (!source) return false;
    Error error = {0};
    if (!check(source, &error)) return field_fail_with(reading, &error);
    lua_pushstring(reading->lua, source->path);
    return true;
}

bool field_push_texture(const Reading *reading) { return push_path(reading, is_picture); }

bool field_push_model(const Reading *reading) { return push_path(reading, is_model); }
