#include "match/carry.h"

#include <string.h>

#include "physics/graft.h"
#include "script/codec.h"

/* Moves the reader past the next handle in encoded data, and gives whether there was one. */
static bool next_handle(Reader *reader, carom_Body *handle) {
    while (reader->left > 0 && !reader->failed) {
        CodecTag tag = (CodecTag)reader_byte(reader);
        if (tag == CODEC_FLOAT || tag == CODEC_BODY) *handle = reader_u64(reader);
        else if (tag == CODEC_STRING) reader_text(reader);
        else if (tag >= CODEC_INTEGER) reader_count(reader);
        if (tag == CODEC_BODY) return true;
    }
    return false;
}

static void translate(const Graft *graft, const Buffer *data, Buffer *translated) {
    Reader reader = buffer_reader(data);
    const char *copied = reader.data;
    for (carom_Body handle; next_handle(&reader, &handle); copied = reader.data) {
        buffer_append(translated, copied, (size_t)(reader.data - copied) - sizeof handle);
        buffer_put_u64(translated, graft_handle(graft, handle));
    }
    buffer_append(translated, copied, (size_t)(reader.data - copied));
}

static bool holds_lost_body(const Buffer *data) {
    Reader reader = buffer_reader(data);
    for (carom_Body handle; next_handle(&reader, &handle);)
        if (handle == GRAFT_LOST) return true;
    return false;
}

static size_t count_keys(lua_State *lua, int table) {
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) count++;
    return count;
}

static bool same(lua_State *lua, int first, int second) {
    if (!lua_istable(lua, first) || !lua_istable(lua, second)) return lua_rawequal(lua, first, second);
    luaL_checkstack(lua, 8, NULL);
    host_charge(lua, 10);
    int top = lua_gettop(lua);
    bool equal = count_keys(lua, first) == count_keys(lua, second);
    for (lua_pushnil(lua); equal && lua_next(lua, first); lua_settop(lua, top + 1)) {
        lua_pushvalue(lua, top + 1);
        lua_rawget(lua, second);
        equal = same(lua, top + 2, top + 3);
    }
    lua_settop(lua, top);
    return equal;
}

/* A vector changes whole, and a list's items cannot be told apart once play has made it longer or shorter. */
static bool merges_by_key(lua_State *lua, int played, int old, int fresh) {
    if (!lua_istable(lua, played) || !lua_istable(lua, old) || !lua_istable(lua, fresh)) return false;
    if (!lua_getmetatable(lua, played)) return lua_rawlen(lua, played) == lua_rawlen(lua, old);
    lua_pop(lua, 1);
    return false;
}

/* Brings the differences between the tables `old` and `fresh` into `played`. */
static void merge(lua_State *lua, int played, int old, int fresh) {
    luaL_checkstack(lua, 12, NULL);
    const int key = lua_gettop(lua) + 1, tables[] = {played, old, fresh}, now = key + 1, before = key + 2,
              after = key + 3;
    for (int side = 1; side <= 2; side++) {
        for (lua_pushnil(lua); lua_next(lua, tables[side]); lua_settop(lua, key)) {
            lua_settop(lua, key);
            for (int i = 0; i < 3; i++) {
                lua_pushvalue(lua, key);
                lua_rawget(lua, tables[i]);
            }
            if ((tables[side] == fresh && !lua_isnil(lua, before)) || same(lua, before, after)) continue;
            if (merges_by_key(lua, now, before, after)) {
                merge(lua, now, before, after);
            } else if (same(lua, now, before)) {
                lua_pushvalue(lua, key);
                lua_pushvalue(lua, after);
                lua_rawset(lua, played);
            }
        }
    }
}

typedef struct {
    Match *match;
    const Snapshot *fresh;
    Snapshot result;
    Buffer old; /* the old start's data, with the new handles */
} Carrying;

static void carry(lua_State *lua, void *context) {
    enum { MATCH = 1, WORLD, PLAYED, OLD, FRESH };
    Carrying *carrying = context;
    Snapshot *result = &carrying->result;
    match_push(lua, carrying->match);
    match_read(lua, MATCH, result->world, &result->progress, &result->data);
    lua_getiuservalue(lua, MATCH, MATCH_WORLD);
    Reader old = buffer_reader(&carrying->old), fresh = buffer_reader(&carrying->fresh->data);
    for (const char *const *part = MATCH_PARTS; *part; part++, lua_settop(lua, WORLD)) {
        match_push_kept(lua, MATCH, *part);
        codec_decode(lua, &old, WORLD);
        codec_decode(lua, &fresh, WORLD);
        if (strcmp(*part, "state") == 0 || strcmp(*part, "inputs") == 0) merge(lua, PLAYED, OLD, FRESH);
    }
    match_write(lua, MATCH, &result->data);
}

bool match_carry(Match *match, const Snapshot *fresh, const Snapshot *old, const Snapshot *played) {
    Graft graft = {old->world, played->world, fresh->world};
    Carrying carrying = {match, fresh, {carom_world_create(), played->progress}};
    Snapshot *result = &carrying.result;
    bool carried = result->world && graft_worlds(&graft, result->world);
    if (carried) {
        result->world->state.listening &= match->game->listening;
        translate(&graft, &old->data, &carrying.old);
        translate(&graft, &played->data, &result->data);
        carried = host_call(match->game->host, BUDGET_LONG, carry, &carrying, NULL) && !holds_lost_body(&result->data);
    }
    graft_free(&graft);
    snapshot_free(result);
    buffer_free(&carrying.old);
    return carried;
}
