#include "script/field.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { LONGEST_WORD = 255, MOST_CHOICES = 1024 };

static bool push_number(const Reading *reading) {
    const Field *field = reading->field;
    double number, scale = reading->type->measure == MEASURE_ANGLE ? DEGREE : 1;
    if (!level_number(reading->level, reading->value, field->name, reading->type->measure, &number)) return false;
    if (number < field->least || number > field->most)
        return level_error(reading->level, reading->value.place, "\"%s\" is past its limit: it must be at %s %g",
                           field->name, number < field->least ? "least" : "most",
                           (number < field->least ? field->least : field->most) / scale);
    lua_pushnumber(reading->lua, number);
    return true;
}

static bool push_integer(const Reading *reading) {
    if (!push_number(reading)) return false;
    int whole;
    lua_Integer integer = lua_tointegerx(reading->lua, -1, &whole);
    lua_pop(reading->lua, 1);
    if (!whole)
        return level_error(reading->level, reading->value.place, "\"%s\" must be a whole number", reading->field->name);
    lua_pushinteger(reading->lua, integer);
    return true;
}

static void push_framed(lua_State *lua, Vec3 vector, Framing framing, const Pose *frame) {
    bool turned = frame->rotation.w != 1; /* leaves -0.0 alone where nothing moves it */
    if (framing == FRAME_ROTATION) {
        script_push_quat(lua, quat_mul(frame->rotation, quat_from_angles(vector)));
        return;
    }
    if (framing != FRAME_NONE && turned) vector = quat_rotate(frame->rotation, vector);
    script_push_vec(lua, framing == FRAME_POINT ? vec_add(vector, frame->position) : vector);
}

static bool push_tuple(const Reading *reading) {
    double numbers[3] = {0};
    const FieldType *type = reading->type;
    if (!level_tuple(reading->level, reading->value, reading->field->name, type->measure, type->count, numbers))
        return false;
    push_framed(reading->lua, (Vec3){numbers[0], numbers[1], numbers[2]}, type->framing, reading->frame);
    return true;
}

static bool push_text(const Reading *reading) {
    if (reading->value.kind >= VALUE_TUPLE)
        return level_error(reading->level, reading->value.place, "\"%s\" needs a word or a \"string\" here",
                           reading->field->name);
    lua_pushstring(reading->lua, reading->value.text);
    return true;
}

static bool push_name(const Reading *reading) {
    if (reading->value.kind > VALUE_STRING || !reading->value.text[0])
        return level_error(reading->level, reading->value.place, "\"%s\" needs a name here", reading->field->name);
    return push_text(reading);
}

static int find_choice(const Reading *reading, const char *const *choices) {
    Suggestion suggestion = {.wrong = reading->value.kind <= VALUE_STRING ? reading->value.text : ""};
    char listed[512] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(choices[i], suggestion.wrong) == 0) return i;
        suggestion_offer(&suggestion, choices[i]);
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), i ? ", %s" : "%s", choices[i]);
    }
    level_error(reading->level, reading->value.place, "\"%.60s\" will not do for \"%s\", which is one of: %s%s",
                suggestion.wrong, reading->field->name, listed, suggestion_hint(&suggestion));
    return -1;
}

static bool push_choice(const Reading *reading) {
    int choice = find_choice(reading, reading->field->choices);
    if (choice >= 0) lua_pushstring(reading->lua, reading->field->choices[choice]);
    return choice >= 0;
}

static bool push_boolean(const Reading *reading) {
    int choice = find_choice(reading, KEYS("on", "off", "true", "false", "yes", "no"));
    if (choice >= 0) lua_pushboolean(reading->lua, choice % 2 == 0);
    return choice >= 0;
}

static bool push_color(const Reading *reading) {
    const char *text = reading->value.kind <= VALUE_COLOR ? reading->value.text : "";
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits])
        return level_error(reading->level, reading->value.place, "\"%s\" needs a colour, such as #1d6b45 or #fff",
                           reading->field->name);
    char color[8] = "#";
    for (size_t i = 0; i < 6; i++) color[1 + i] = (char)tolower((unsigned char)text[1 + i * digits / 6]);
    lua_pushstring(reading->lua, color);
    return true;
}

static bool push_pairs(const Reading *reading) {
    const Value *value = &reading->value;
    if (value->kind < VALUE_TUPLE || value->count == 0)
        return level_error(reading->level, value->place,
                           "\"%s\" needs a list of pairs here, such as [(0, 0.9), (5, 0.7)]", reading->field->name);
    bool read = true;
    lua_newtable(reading->lua);
    for (uint32_t i = 0; i < value->count; i++) {
        double point[2] = {0};
        read &= level_tuple(reading->level, value->items[i], reading->field->name, reading->type->measure, 2, point);
        script_push_vec(reading->lua, (Vec3){point[0], point[1], 0});
        lua_rawseti(reading->lua, -2, i + 1);
    }
    if (!read) lua_pop(reading->lua, 1);
    return read;
}

static bool push_curve(const Reading *reading) {
    Reading points = *reading;
    points.type = &(FieldType){.measure = MEASURE_ANY};
    return reading->value.kind < VALUE_TUPLE ? push_number(reading) : push_pairs(&points);
}

static const FieldType TYPES[] = {
    {"number", push_number},
    {"integer", push_integer},
    {"length", push_number, MEASURE_LENGTH},
    {"mass", push_number, MEASURE_MASS},
    {"time", push_number, MEASURE_TIME},
    {"speed", push_number, MEASURE_SPEED},
    {"angle", push_number, MEASURE_ANGLE},
    {"rate", push_number, MEASURE_SPIN},
    {"point", push_tuple, MEASURE_LENGTH, 3, FRAME_POINT},
    {"point2", push_tuple, MEASURE_LENGTH, 2, FRAME_POINT},
    {"size", push_tuple, MEASURE_LENGTH, 3},
    {"size2", push_tuple, MEASURE_LENGTH, 2},
    {"angle2", push_tuple, MEASURE_ANGLE, 2},
    {"vector", push_tuple, MEASURE_NONE, 3},
    {"direction", push_tuple, MEASURE_NONE, 3, FRAME_DIRECTION},
    {"offset", push_tuple, MEASURE_LENGTH, 3, FRAME_DIRECTION},
    {"velocity", push_tuple, MEASURE_SPEED, 3, FRAME_DIRECTION},
    {"spin", push_tuple, MEASURE_SPIN, 3, FRAME_DIRECTION},
    {"rotation", push_tuple, MEASURE_ANGLE, 3, FRAME_ROTATION},
    {"name", push_name},
    {"text", push_text},
    {"choice", push_choice},
    {"boolean", push_boolean},
    {"color", push_color},
    {"curve", push_curve},
    {"outline", push_pairs, MEASURE_LENGTH},
    {"grid", field_push_grid},
    {"map", field_push_map},
    {"formula", field_push_formula},
    {"mesh", field_push_mesh},
    {"heightmap", field_push_heightmap},
    {"texture", field_push_texture},
    {"model", field_push_model},
};

static const FieldType *find_type(lua_State *lua, const char *name, size_t length, const char *owner) {
    Suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (strlen(TYPES[i].name) == length && strncmp(TYPES[i].name, name, length) == 0) return &TYPES[i];
        suggestion_offer(&suggestion, TYPES[i].name);
    }
    host_fail(lua, "%s has the unknown type \"%.60s\"%s", owner, name, suggestion_hint(&suggestion));
}

const char *field_keep_word(lua_State *lua, Arena *arena, const char *word, const char *owner) {
    if (!word) return NULL;
    if (strnlen(word, LONGEST_WORD + 1) > LONGEST_WORD)
        host_fail(lua, "%s has a name or a choice that is past the limit of %d bytes", owner, LONGEST_WORD);
    host_charge(lua, 50 + (double)strlen(word));
    const char *kept = arena_text(arena, word, strlen(word));
    if (!kept) host_fail(lua, "out of memory");
    return kept;
}

Field field_declare(lua_State *lua, Arena *arena, const char *keyword) {
    char owner[96];
    snprintf(owner, sizeof owner, "a field of keyword \"%.20s\"", keyword);
    Options options = options_open(lua, -1, owner,
                                   KEYS("name", "type", "help", "default", "plain", "required", "list", "least", "most",
                                        "of", "choices", "cell", "storey", "legend"));
    Field field = {.least = -INFINITY, .most = INFINITY};
    const char *type = NULL, *help;
    options_string(&options, "help", &help);
    if (!options_string(&options, "name", &field.name) || !options_string(&options, "type", &type))
        host_fail(lua, "%s needs a name and a type", owner);
    size_t first = strcspn(type, "|");
    field.types[0] = find_type(lua, type, first, owner);
    if (type[first]) field.types[1] = find_type(lua, type + first + 1, strlen(type + first + 1), owner);
    options_flag(&options, "plain", &field.plain);
    options_flag(&options, "required", &field.required);
    options_flag(&options, "list", &field.list);
    options_finite(&options, "least", &field.least);
    options_finite(&options, "most", &field.most);
    options_string(&options, "of", &field.of);
    field.name = field_keep_word(lua, arena, field.name, owner);
    field.of = field_keep_word(lua, arena, field.of, owner);
    int count = options_list(&options, "choices");
    if (count > MOST_CHOICES) host_fail(lua, "%s is past the limit of 1,024 choices", owner);
    const char **choices = arena_alloc(arena, (size_t)(count + 2) * sizeof *choices);
    if (!choices) host_fail(lua, "out of memory");
    for (int i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i + 1);
        choices[i] = field_keep_word(lua, arena, script_to_string(lua, -1, options.what), owner);
    }
    field.choices = choices;
    lua_settop(lua, options.table);
    return field;
}

static bool push_one(Reading reading) {
    if (!level_resolve(reading.level, &reading.value)) return false;
    const FieldType *const *types = reading.field->types;
    bool is_tuple = reading.value.kind == VALUE_TUPLE;
    reading.type = types[types[1] && is_tuple && (types[0]->count == 0 || reading.value.count == types[1]->count)];
    return reading.type->push(&reading);
}

bool field_push(Reading reading) {
    lua_State *lua = reading.lua;
    const Field *field = reading.field;
    if (!field->list) return push_one(reading);
    Value value = reading.value;
    if (!level_resolve(reading.level, &value)) return false;
    bool is_list = value.kind == VALUE_LIST ||
                   (value.kind == VALUE_TUPLE &&
                    (field->types[0]->count == 0 || (value.count > 0 && value.items->kind == VALUE_TUPLE)));
    uint32_t count = is_list ? value.count : 1; /* one value will do for a list of one */
    bool read = true;
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        reading.value = is_list ? value.items[i] : value;
        if (push_one(reading)) lua_rawseti(lua, -2, i + 1);
        else read = false;
    }
    if (!read) lua_pop(lua, 1);
    return read;
}

void field_frame_default(lua_State *lua, const Field *field, const Pose *frame) {
    if (field->list || field->types[0]->count != 3) return;
    push_framed(lua, script_to_vec(lua, -1, "a field's default"), field->types[0]->framing, frame);
    lua_remove(lua, -2);
}
