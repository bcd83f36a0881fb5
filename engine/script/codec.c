#include "script/codec.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "script/body.h"
#include "script/order.h"

typedef struct {
    lua_State *lua;
    const CodecOptions *options;
    Buffer *bytes;
    size_t start;
    int seen; /* stack index of a table: the number of each table written, negative while it is open */
    lua_Integer table_count;
    int depth;
    int keys[CODEC_DEEPEST + 1]; /* stack indexes of the keys that lead here */
} Encoder;

void codec_describe_key(lua_State *lua, int index, char *path, size_t size) {
    size_t length = strlen(path);
    path += length;
    size -= length;
    if (lua_type(lua, index) == LUA_TSTRING) {
        const char *key = lua_tostring(lua, index);
        bool plain = isalpha((unsigned char)*key) || *key == '_';
        for (const char *letter = key; *letter; letter++) plain &= isalnum((unsigned char)*letter) || *letter == '_';
        snprintf(path, size, plain ? ".%.60s" : "[\"%.60s\"]", key);
    } else if (lua_isinteger(lua, index)) {
        snprintf(path, size, "[%lld]", lua_tointeger(lua, index));
    } else if (lua_type(lua, index) == LUA_TNUMBER) {
        snprintf(path, size, "[%g]", lua_tonumber(lua, index));
    } else {
        snprintf(path, size, "[%s]", script_test_body(lua, index) ? "body" : luaL_typename(lua, index));
    }
}

static _Noreturn void refuse(const Encoder *encoder, const char *problem, const char *detail) {
    char path[512];
    snprintf(path, sizeof path, "%s", encoder->options->name);
    for (int i = 0; i < encoder->depth; i++) codec_describe_key(encoder->lua, encoder->keys[i], path, sizeof path);
    host_fail(encoder->lua, "%s %s%s", path, problem, detail);
}

static _Noreturn void refuse_kind(const Encoder *encoder, const char *problem, const char *kind) {
    char detail[160];
    snprintf(detail, sizeof detail,
             "%s; only booleans, finite numbers, strings, %svectors and plain tables of them can be kept there", kind,
             encoder->options->no_bodies ? "" : "bodies, ");
    refuse(encoder, problem, detail);
}

static _Noreturn void refuse_size(const Encoder *encoder) {
    size_t limit = encoder->options->limit;
    host_fail(encoder->lua, "%s is past the limit of %zu %s, encoded", encoder->options->name,
              limit >> (limit >> 20 ? 20 : 10), limit >> 20 ? "MiB" : "KiB");
}

static void encode(Encoder *encoder, int index);

static CodecTag table_tag(const Encoder *encoder, int table, bool is_sequence, size_t count) {
    lua_State *lua = encoder->lua;
    if (!lua_getmetatable(lua, table)) return is_sequence ? CODEC_LIST : CODEC_MAP;
    luaL_getmetatable(lua, VEC_TYPE);
    if (!lua_rawequal(lua, -1, -2) || !is_sequence || count != 3)
        refuse_kind(encoder, "is a ", "table with a metatable");
    lua_pop(lua, 2);
    return CODEC_VEC;
}

static void mark(const Encoder *encoder, int table, lua_Integer number) {
    lua_pushvalue(encoder->lua, table);
    lua_pushinteger(encoder->lua, number);
    lua_rawset(encoder->lua, encoder->seen);
}

static void encode_table(Encoder *encoder, int table) {
    lua_State *lua = encoder->lua;
    luaL_checkstack(lua, 12, NULL);
    int top = lua_gettop(lua);
    lua_pushvalue(lua, table);
    lua_rawget(lua, encoder->seen);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number < 0) refuse(encoder, "is a table that holds itself: a cycle has no end, and the limit is 64 deep", "");
    if (number > 0 && !encoder->options->by_value) {
        buffer_put_byte(encoder->bytes, CODEC_AGAIN);
        buffer_put_count(encoder->bytes, (uint64_t)number);
        return;
    }
    if (encoder->depth == CODEC_DEEPEST) refuse(encoder, "is past the limit of 64 tables deep", "");
    number = ++encoder->table_count;
    mark(encoder, table, -number);
    bool is_sequence;
    size_t count = order_count(lua, table, &is_sequence);
    buffer_put_byte(encoder->bytes, table_tag(encoder, table, is_sequence, count));
    buffer_put_count(encoder->bytes, count);
    if (!is_sequence && !order_keys(lua, table, count))
        refuse_kind(encoder, "has a key that is a ", luaL_typename(lua, -1));
    for (size_t i = 1; i <= count; i++, lua_pop(lua, 2)) {
        if (is_sequence) lua_pushinteger(lua, (lua_Integer)i);
        else lua_rawgeti(lua, top + 1, (lua_Integer)i);
        int key = encoder->keys[encoder->depth++] = lua_gettop(lua);
        if (!is_sequence) encode(encoder, key);
        lua_pushvalue(lua, key);
        lua_rawget(lua, table);
        encode(encoder, key + 1);
        encoder->depth--;
    }
    mark(encoder, table, number);
    lua_settop(lua, top);
}

static void encode(Encoder *encoder, int index) {
    lua_State *lua = encoder->lua;
    Buffer *bytes = encoder->bytes;
    int type = lua_type(lua, index);
    const ScriptBody *body =
        type == LUA_TUSERDATA && !encoder->options->no_bodies ? script_test_body(lua, index) : NULL;
    if (bytes->size - encoder->start + (type == LUA_TSTRING ? lua_rawlen(lua, index) : 0) > encoder->options->limit)
        refuse_size(encoder);
    if (type == LUA_TTABLE) {
        encode_table(encoder, index);
    } else if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
        buffer_put_byte(bytes, type == LUA_TNIL ? CODEC_NIL : lua_toboolean(lua, index) ? CODEC_TRUE : CODEC_FALSE);
    } else if (lua_isinteger(lua, index)) {
        buffer_put_byte(bytes, CODEC_INTEGER);
        buffer_put_integer(bytes, lua_tointeger(lua, index));
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, index);
        if (!isfinite(number)) refuse_kind(encoder, "is ", isnan(number) ? "NaN (not a number)" : "infinite");
        buffer_put_byte(bytes, CODEC_FLOAT);
        buffer_put_double(bytes, number);
    } else if (type == LUA_TSTRING) {
        host_of(lua)->budget -= (int64_t)(lua_rawlen(lua, index) / 32);
        buffer_put_byte(bytes, CODEC_STRING);
        buffer_put_text(bytes, lua_tostring(lua, index), lua_rawlen(lua, index));
    } else if (body) {
        if (encoder->options->owner && body->owner != encoder->options->owner)
            refuse(encoder, "is a body of another match; ", SCRIPT_FORK_ADVICE);
        buffer_put_byte(bytes, CODEC_BODY);
        buffer_put_u64(bytes, body->handle);
    } else {
        refuse_kind(encoder, "is a ",
                    luaL_getmetafield(lua, index, "__name") == LUA_TSTRING ? lua_tostring(lua, -1)
                                                                           : lua_typename(lua, type));
    }
}

void codec_encode(lua_State *lua, int index, const CodecOptions *options, Buffer *bytes) {
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    encode(&(Encoder){lua, options, bytes, bytes->size, lua_gettop(lua)}, index);
    lua_pop(lua, 1);
    if (bytes->failed) host_fail(lua, "out of memory");
}

typedef struct {
    lua_State *lua;
    Reader *reader;
    int world, tables;
    lua_Integer table_count;
} Decoder;

static _Noreturn void damaged(lua_State *lua) { host_fail(lua, "stored data is damaged"); }

static void decode(Decoder *decoder, int depth);

static void decode_table(Decoder *decoder, CodecTag tag, int depth) {
    lua_State *lua = decoder->lua;
    uint64_t count = reader_count(decoder->reader);
    if (count > decoder->reader->left || depth > CODEC_DEEPEST) damaged(lua);
    host_charge(lua, 10 + 5 * (double)count);
    luaL_checkstack(lua, 8, NULL);
    lua_createtable(lua, tag == CODEC_MAP ? 0 : (int)count, tag == CODEC_MAP ? (int)count : 0);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, decoder->tables, ++decoder->table_count);
    for (uint64_t i = 1; i <= count; i++) {
        if (tag == CODEC_MAP) decode(decoder, depth + 1);
        else lua_pushinteger(lua, (lua_Integer)i);
        decode(decoder, depth + 1);
        lua_rawset(lua, -3);
    }
    if (tag == CODEC_VEC) luaL_setmetatable(lua, VEC_TYPE);
}

static void decode(Decoder *decoder, int depth) {
    lua_State *lua = decoder->lua;
    Reader *reader = decoder->reader;
    CodecTag tag = (CodecTag)reader_byte(reader);
    switch (tag) {
    case CODEC_NIL: lua_pushnil(lua); break;
    case CODEC_FALSE:
    case CODEC_TRUE: lua_pushboolean(lua, tag == CODEC_TRUE); break;
    case CODEC_INTEGER: lua_pushinteger(lua, reader_integer(reader)); break;
    case CODEC_FLOAT:
        lua_pushnumber(lua, reader_double(reader));
        if (!isfinite(lua_tonumber(lua, -1))) damaged(lua);
        break;
    case CODEC_BODY: script_push_body(lua, decoder->world, reader_u64(reader)); break;
    case CODEC_AGAIN: lua_rawgeti(lua, decoder->tables, (lua_Integer)reader_count(reader)); break;
    case CODEC_STRING: {
        Reader text = reader_text(reader);
        lua_pushlstring(lua, text.data, text.left);
        break;
    }
    case CODEC_LIST:
    case CODEC_VEC:
    case CODEC_MAP: decode_table(decoder, tag, depth); break;
    default: damaged(lua);
    }
    if (reader->failed) damaged(lua);
}

void codec_decode(lua_State *lua, Reader *reader, int world) {
    world = lua_absindex(lua, world);
    lua_newtable(lua);
    decode(&(Decoder){lua, reader, world, lua_gettop(lua)}, 0);
    lua_remove(lua, -2);
}
