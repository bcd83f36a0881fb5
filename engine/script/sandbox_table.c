/* `table`, with its loops counted and a stable sort. */
#include "script/sandbox.h"

static double length_of(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL) luaL_argerror(lua, 1, "a table with __len is not allowed here");
    return (double)lua_rawlen(lua, 1);
}

static int insert(lua_State *lua) {
    double length = length_of(lua);
    if (lua_gettop(lua) > 2) host_charge(lua, length - luaL_checknumber(lua, 2));
    return sandbox_pass(lua);
}

static int remove_item(lua_State *lua) {
    double length = length_of(lua);
    host_charge(lua, length - luaL_optnumber(lua, 2, length));
    return sandbox_pass(lua);
}

static int move(lua_State *lua) {
    host_charge(lua, 2 * (double)((uint64_t)luaL_checkinteger(lua, 3) - (uint64_t)luaL_checkinteger(lua, 2)) *
                         (lua_tointeger(lua, 3) > lua_tointeger(lua, 2)));
    return sandbox_pass(lua);
}

static int concat(lua_State *lua) {
    host_charge(lua, 4 * (luaL_optnumber(lua, 4, length_of(lua)) - luaL_optnumber(lua, 3, 1)));
    return sandbox_pass(lua);
}

static int unpack(lua_State *lua) {
    int count = sandbox_pass(lua);
    host_charge(lua, count);
    return count;
}

/* Compares the two values on top of the stack: is the upper one less? */
static bool upper_is_less(lua_State *lua) {
    if (lua_isnil(lua, 2)) return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    bool less = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return less;
}

/* Merge sort of the items from `first` up to `end`, with the spare table at index 3. */
static void sort_range(lua_State *lua, lua_Integer first, lua_Integer end) {
    if (end - first < 2) return;
    lua_Integer middle = first + (end - first) / 2;
    sort_range(lua, first, middle);
    sort_range(lua, middle, end);
    host_charge(lua, 8 * (double)(end - first));
    for (lua_Integer i = first; i < middle; i++) {
        lua_geti(lua, 1, i);
        lua_rawseti(lua, 3, i - first + 1);
    }
    for (lua_Integer left = first, right = middle, out = first; left < middle; out++) {
        lua_rawgeti(lua, 3, left - first + 1);
        if (right < end) lua_geti(lua, 1, right);
        bool take_right = right < end && upper_is_less(lua);
        if (!take_right) lua_settop(lua, 4);
        lua_seti(lua, 1, out);
        lua_settop(lua, 3);
        if (take_right) right++;
        else left++;
    }
}

static int sort(lua_State *lua) {
    double length = length_of(lua);
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    host_charge(lua, length);
    lua_settop(lua, 2);
    lua_newtable(lua);
    sort_range(lua, 1, (lua_Integer)length + 1);
    return 0;
}

void sandbox_amend_table(lua_State *lua) {
    const luaL_Reg guards[] = {{"insert", insert}, {"remove", remove_item}, {"move", move},
                               {"concat", concat}, {"unpack", unpack},      {"sort", sort}};
    for (size_t i = 0; i < COUNT_OF(guards); i++) sandbox_guard(lua, guards[i].name, guards[i].func);
}
