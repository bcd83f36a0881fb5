#include "script/survey.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "script/codec.h"
#include "script/order.h"

enum { DEEPEST = 100, LONGEST_PATH = 256 };

typedef struct {
    lua_State *lua;
    Survey *survey;
    int seen; /* stack index */
} Surveyor;

static uint64_t hash_value(lua_State *lua) {
    uint64_t hash = (uint64_t)lua_type(lua, -1);
    if (lua_type(lua, -1) == LUA_TSTRING) return hash_bytes(hash, lua_tostring(lua, -1), lua_rawlen(lua, -1));
    if (lua_isinteger(lua, -1)) return hash_integer(hash, (uint64_t)lua_tointeger(lua, -1));
    if (lua_type(lua, -1) == LUA_TNUMBER) return hash_doubles(hash, &(double){lua_tonumber(lua, -1)}, 1);
    if (!lua_isfunction(lua, -1)) return hash_integer(hash, (uint64_t)lua_toboolean(lua, -1));
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    return hash_integer(hash, (uint64_t)function.linedefined);
}

/* Pops a key, and says whether this is the first time that it is met. */
static bool is_new(const Surveyor *surveyor) {
    lua_State *lua = surveyor->lua;
    lua_pushvalue(lua, -1);
    bool fresh = lua_rawget(lua, surveyor->seen) == LUA_TNIL;
    lua_pop(lua, 1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, surveyor->seen);
    return fresh;
}

static void look_at(const Surveyor *surveyor, const char *variable, const char *path, int depth);

static void look_in_table(const Surveyor *surveyor, const char *variable, const char *path, int depth) {
    lua_State *lua = surveyor->lua;
    int table = lua_gettop(lua);
    bool is_sequence;
    size_t count = order_count(lua, table, &is_sequence);
    bool ordered = order_keys(lua, table, count);
    char inner[LONGEST_PATH];
    for (size_t i = 1; ordered && i <= count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, table + 1, (lua_Integer)i);
        snprintf(inner, sizeof inner, "%s", path);
        codec_describe_key(lua, -1, inner, sizeof inner);
        lua_rawget(lua, table);
        look_at(surveyor, variable, inner + (*inner == '.'), depth + 1);
    }
    snprintf(inner, sizeof inner, "%.200s's %s", path, ordered ? "metatable" : "number of keys");
    if (!ordered) lua_pushinteger(lua, (lua_Integer)count);
    if (!ordered || lua_getmetatable(lua, table)) look_at(surveyor, variable, inner, depth + 1);
    lua_settop(lua, table);
}

static void look_in_function(const Surveyor *surveyor, int depth) {
    lua_State *lua = surveyor->lua;
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    const char *name;
    for (int i = 1; !lua_iscfunction(lua, -1) && (name = lua_getupvalue(lua, -1, i)); i++, lua_pop(lua, 1)) {
        char variable[LONGEST_PATH];
        snprintf(variable, sizeof variable, "%.150s:%d: the local \"%.60s\"", function.source + 1, function.linedefined,
                 name);
        lua_pushlightuserdata(lua, lua_upvalueid(lua, -2, i));
        if (is_new(surveyor) && strcmp(name, "_ENV") != 0) look_at(surveyor, variable, name, depth + 1);
    }
}

/* Notes the value on top of the stack, and all that it leads to. */
static void look_at(const Surveyor *surveyor, const char *variable, const char *path, int depth) {
    lua_State *lua = surveyor->lua;
    Buffer *text = &surveyor->survey->text;
    luaL_checkstack(lua, 12, NULL);
    buffer_put_string(text, variable);
    buffer_put_string(text, path);
    buffer_put_u64(text, hash_value(lua));
    if ((!lua_istable(lua, -1) && !lua_isfunction(lua, -1)) || depth > DEEPEST) return;
    lua_pushvalue(lua, -1);
    if (!is_new(surveyor)) return;
    if (lua_istable(lua, -1)) look_in_table(surveyor, variable, path, depth);
    else look_in_function(surveyor, depth);
}

static int compare_findings(const void *first, const void *second) {
    const Finding *a = first, *b = second;
    int order = strcmp(a->variable, b->variable);
    if (order == 0) order = strcmp(a->path, b->path);
    return order ? order : (a->value > b->value) - (a->value < b->value);
}

static void look_at_modules(const Surveyor *surveyor) {
    lua_State *lua = surveyor->lua;
    host_push_modules(lua);
    bool is_sequence;
    size_t count = order_count(lua, -1, &is_sequence);
    order_keys(lua, -1, count);
    for (size_t i = 1; i <= count; i++, lua_pop(lua, 2)) {
        char variable[LONGEST_PATH];
        lua_rawgeti(lua, -1, (lua_Integer)i);
        snprintf(variable, sizeof variable, "the table of module \"%.200s\"", lua_tostring(lua, -1));
        lua_getfield(lua, -3, lua_tostring(lua, -1));
        look_at(surveyor, variable, "", 0);
    }
}

void survey_take(lua_State *lua, Survey *survey, int root, const char *root_name) {
    int top = lua_gettop(lua);
    root = lua_absindex(lua, root);
    lua_newtable(lua);
    Surveyor surveyor = {lua, survey, top + 1};
    look_at_modules(&surveyor);
    host_push_globals(lua);
    look_at(&surveyor, "a global", "", 0);
    lua_newtable(lua); /* the root may share tables with a module, and its copy in another host does not */
    lua_replace(lua, surveyor.seen);
    lua_pushvalue(lua, root);
    look_at(&surveyor, root_name, root_name, 0);
    lua_settop(lua, top);
    bool kept = !survey->text.failed;
    for (Reader reader = buffer_reader(&survey->text); kept && reader.left > 0;) {
        const char *variable = reader_text(&reader).data, *path = reader_text(&reader).data;
        kept = array_push(&survey->findings, (Finding){path, variable, reader_u64(&reader)});
    }
    if (!kept) host_fail(lua, "out of memory");
    qsort(survey->findings.items, survey->findings.count, sizeof(Finding), compare_findings);
}

bool survey_compare(const Survey *before, const Survey *after, const char *advice, Error *report) {
    const Finding *a = before->findings.items, *a_end = a + before->findings.count, *b = after->findings.items,
                  *b_end = b + after->findings.count;
    const char *reported = "";
    while (a < a_end || b < b_end) {
        int order = a == a_end ? 1 : b == b_end ? -1 : compare_findings(a, b);
        const Finding *changed = order < 0 ? a : b;
        a += order <= 0;
        b += order >= 0;
        if (order == 0 || strcmp(changed->variable, reported) == 0) continue;
        reported = changed->variable;
        error_add(report, "%s changes during play (at %s); %s", changed->variable, changed->path, advice);
    }
    return !*reported;
}

void survey_free(Survey *survey) {
    buffer_free(&survey->text);
    array_free(&survey->findings);
}
