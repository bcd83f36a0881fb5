/* Fields: how a value written in a level becomes the Lua value that a keyword declared. */
#ifndef SCRIPT_FIELD_H
#define SCRIPT_FIELD_H

#include "level/number.h"
#include "script/bind.h"

typedef struct Field Field;

/* One value on its way. */
typedef struct {
    lua_State *lua;
    Level *level;
    const Entry *entry;
    const Pose *frame;
    const Field *field;
    const struct FieldType *type;
    Value value;
} Reading;

/* What an include or a repeat does to a value. */
typedef enum { FRAME_NONE, FRAME_POINT, FRAME_DIRECTION, FRAME_ROTATION } Framing;

typedef struct FieldType {
    const char *name;
    bool (*push)(const Reading *reading); /* false, with the problem reported and nothing pushed */
    Measure measure;
    uint32_t count; /* of a tuple's numbers, or 0 */
    Framing framing;
} FieldType;

struct Field {
    const char *name;
    const FieldType *types[2]; /* the second, if any, is a tuple that will do instead */
    bool plain, required, list;
    double least, most;
    const char *of;             /* the kind of thing that it names */
    const char *const *choices; /* ends with NULL */
};

/* A copy, since a declaration is a script's to change. NULL stays NULL. */
const char *field_keep_word(lua_State *lua, Arena *arena, const char *word, const char *owner);
/* Reads the declaration on top of the stack, which must outlive the field. */
Field field_declare(lua_State *lua, Arena *arena, const char *keyword);
/* The reading's type is chosen here. */
bool field_push(Reading reading);
/* Replaces the declared default on top of the stack with what the frame makes of it. */
void field_frame_default(lua_State *lua, const Field *field, const Pose *frame);

/* The file that the value names; or NULL, with the problem reported. */
const Source *field_read_file(const Reading *reading);
/* Reports the error at the value, and clears it. Always false. */
bool field_fail_with(const Reading *reading, Error *error);

/* The types that hold bulk data. */
bool field_push_grid(const Reading *reading);
bool field_push_map(const Reading *reading);
bool field_push_formula(const Reading *reading);
bool field_push_mesh(const Reading *reading);
bool field_push_heightmap(const Reading *reading);

/* The types that name a file for the view. */
bool field_push_texture(const Reading *reading);
bool field_push_model(const Reading *reading);

#endif
