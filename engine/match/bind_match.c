/* The `match` that scripts see. */
#include "match/match.h"
#include "match/timers.h"
#include "physics/world.h"
#include "script/codec.h"

#define MATCH_TYPE "match"

enum { MOST_QUEUED = 1024, MOST_TIMERS = 10000, LARGEST_SIGNAL = 1 << 16, LONGEST_ANNOUNCEMENT = 1000 };

static Match *self(lua_State *lua) { return script_self(lua, MATCH_TYPE); }

static Match *copy_only(lua_State *lua, const char *what) {
    Match *match = self(lua);
    if (!match->is_copy || match->running)
        host_fail(lua, "%s is for bots, views and forks; the rules cannot use it on the match that they are running",
                  what);
    return match;
}

static int64_t to_ticks(lua_State *lua, int index, const char *what) {
    double seconds = script_to_number(lua, index, what);
    if (seconds < 0 || seconds > 1e9) host_fail(lua, "%s must be from 0 to 1e9 seconds", what);
    return (int64_t)(seconds * CAROM_TICK_RATE + 0.5);
}

static void keep(lua_State *lua, const char *part, int value) {
    lua_getiuservalue(lua, 1, MATCH_KEPT);
    lua_pushvalue(lua, value);
    lua_setfield(lua, -2, part);
}

static Buffer *empty_scratch(lua_State *lua) {
    buffer_truncate(&host_of(lua)->scratch, 0);
    return &host_of(lua)->scratch;
}

/* A result may hold anything else that `state` can. */
static void check_result(Options *result, int last_seat) {
    lua_State *lua = result->lua;
    const char *text;
    options_string(result, "title", &text);
    options_string(result, "text", &text);
    options_number(result, "linger", &(double){0});
    options_flag(result, "record", &(bool){0});
    for (int i = options_list(result, "scores"); i > 0; i--, lua_pop(lua, 1))
        if (lua_rawgeti(lua, -1, i) != LUA_TNIL) script_to_finite(lua, -1, result->what);
    for (int i = options_list(result, "winners"); i > 0; i--, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        script_to_integer(lua, -1, result->what, 1, last_seat);
    }
}

static int finish(lua_State *lua) {
    Match *match = self(lua);
    if (lua_isnoneornil(lua, 2)) {
        lua_settop(lua, 1);
        lua_newtable(lua);
    }
    Options options = options_open(lua, 2, "match:finish", NULL);
    int winner = -1, last_seat = match->progress.seats > 1 ? match->progress.seats : MOST_SEATS;
    options_integer(&options, "winner", 0, last_seat, &winner);
    check_result(&options, last_seat);
    if (match->progress.finished) return 0;
    keep(lua, "result", 2);
    match->progress.finished = true;
    match->progress.winner = winner;
    match->progress.turn = 0;
    return 0;
}

static int after(lua_State *lua) {
    Match *match = self(lua);
    int64_t delay = to_ticks(lua, 2, "match:after's seconds"), tick = match_tick(match) + (delay > 0 ? delay : 1);
    const char *name = script_to_string(lua, 3, "match:after's name");
    lua_settop(lua, 4);
    if (game_push(lua, "timers") != LUA_TTABLE || lua_getfield(lua, -1, name) != LUA_TFUNCTION)
        host_fail(lua, "match:after's name: there is no function game.timers.%s", name);
    codec_encode(lua, 4, &(CodecOptions){"match:after's data", CODEC_STATE_LIMIT}, empty_scratch(lua));
    match_push_kept(lua, 1, "timers");
    int timers = lua_gettop(lua);
    if (lua_rawlen(lua, timers) >= MOST_TIMERS) host_fail(lua, "match:after: past the limit of %d timers", MOST_TIMERS);
    lua_pushvalue(lua, 3);
    lua_pushvalue(lua, 4);
    timers_add(lua, timers, tick);
    if (tick < match->progress.next_timer) match->progress.next_timer = tick;
    return 0;
}

static int fall_asleep(lua_State *lua) {
    self(lua)->progress.asleep = true;
    return 0;
}

static int set_listening(lua_State *lua) {
    Match *match = self(lua);
    unsigned kind = 1U << script_to_choice(lua, 2, "match:listen's event", GAME_EVENT_NAMES),
             kinds = match->world->world->state.listening;
    bool wanted = script_to_flag(lua, 3, "match:listen's wanted");
    carom_world_listen(match->world->world, (wanted ? kinds | kind : kinds & ~kind) & match->game->listening);
    return 0;
}

static int announce(lua_State *lua) {
    Match *match = self(lua);
    const char *text = script_to_string(lua, 2, "match:announce's text");
    if (lua_rawlen(lua, 2) > LONGEST_ANNOUNCEMENT)
        host_fail(lua, "match:announce's text is past the limit of 1,000 bytes");
    host_charge(lua, match->listener ? 100000 : 1000); /* the recording keeps it, and the terminal shows it */
    if (match->listener) match->listener(match->listener_context, text, NULL);
    return 0;
}

static int signal_views(lua_State *lua) {
    Match *match = self(lua);
    script_to_string(lua, 2, "match:signal's name");
    lua_settop(lua, 3);
    Buffer *bytes = empty_scratch(lua);
    buffer_put_count(bytes, (uint64_t)match_tick(match));
    codec_encode(lua, 2, &(CodecOptions){"match:signal's name", LARGEST_SIGNAL}, bytes);
    codec_encode(lua, 3, &(CodecOptions){"match:signal's data", LARGEST_SIGNAL}, bytes);
    if (match->notices) notices_add_signals(match->notices, bytes->data, bytes->size);
    return 0;
}

static int fork_match(lua_State *lua) {
    Match *match = self(lua);
    host_charge(lua, 1000);
    match_write(lua, 1, &host_of(lua)->scratch);
    Match *fork = match_push_new(lua, match->game);
    fork->is_copy = true;
    match_read(lua, -1, match->world->world, &match->progress, &host_of(lua)->scratch);
    if (match->game->role == ROLE_BOT) { /* each of a bot's forks has its own luck */
        fork->progress.random.state = random_bits(&match->progress.random);
        carom_world_seed(fork->world->world, random_bits(&match->progress.random));
    }
    return 1;
}

static int input(lua_State *lua) {
    Match *match = copy_only(lua, "match:input");
    Input given = input_from_lua(lua, 2, match->game, match->progress.seats);
    if (match->queue.count == MOST_QUEUED)
        host_fail(lua, "match:input: past the limit of %d inputs in one tick", MOST_QUEUED);
    if (match->queue.count == match->most_queued) {
        host_hold(lua, sizeof given);
        match->most_queued++;
    }
    if (!array_push(&match->queue, given)) host_fail(lua, "out of memory");
    return 0;
}

static int step(lua_State *lua) {
    Match *match = copy_only(lua, "match:step");
    int64_t end = match_tick(match) + (lua_isnoneornil(lua, 2) ? 1 : to_ticks(lua, 2, "match:step's seconds"));
    bool has_condition = !lua_isnoneornil(lua, 3), met = false;
    if (has_condition) script_check_function(lua, 3, "match:step's done");
    while (!met && !match->progress.finished && match_tick(match) < end) {
        uint64_t calls = match->calls;
        match_run(lua, 1, end);
        if (!has_condition || calls == match->calls) continue;
        lua_pushvalue(lua, 3);
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 1);
        met = lua_toboolean(lua, -1);
        lua_pop(lua, 1);
    }
    lua_pushboolean(lua, met);
    return 1;
}

static int get_kept(lua_State *lua) {
    self(lua);
    match_push_kept(lua, 1, lua_tostring(lua, 2));
    return 1;
}

static int set_state(lua_State *lua) {
    self(lua);
    if (!lua_istable(lua, 3)) host_fail(lua, "match.state must be a table");
    keep(lua, "state", 3);
    return 0;
}

static int get_shared(lua_State *lua) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, lua_tostring(lua, 2));
    return 1;
}

static int get_world(lua_State *lua) {
    self(lua);
    lua_getiuservalue(lua, 1, MATCH_WORLD);
    return 1;
}

static int get_tick(lua_State *lua) {
    lua_pushinteger(lua, match_tick(self(lua)));
    return 1;
}

static int get_time(lua_State *lua) {
    lua_pushnumber(lua, (double)match_tick(self(lua)) / CAROM_TICK_RATE);
    return 1;
}

static int get_seats(lua_State *lua) {
    lua_pushinteger(lua, self(lua)->progress.seats);
    return 1;
}

static int get_turn(lua_State *lua) {
    if (self(lua)->progress.turn > 0) lua_pushinteger(lua, self(lua)->progress.turn);
    else lua_pushnil(lua);
    return 1;
}

static int set_turn(lua_State *lua) {
    Progress *progress = &self(lua)->progress;
    lua_Integer seat = lua_type(lua, 3) == LUA_TNUMBER ? lua_tointeger(lua, 3) : 0;
    if (!lua_isnil(lua, 3) && (seat < 1 || seat > progress->seats))
        host_fail(lua, "match.turn must be nil, or a seat from 1 to %d", progress->seats);
    progress->turn = progress->finished ? 0 : (int)seat;
    progress->turns++;
    return 0;
}

static int collect(lua_State *lua) {
    Match *match = lua_touserdata(lua, 1);
    array_free(&match->queue);
    buffer_free(&match->scratch);
    host_hold(lua, -(ptrdiff_t)(match->most_queued * sizeof(Input)));
    return 0;
}

static const luaL_Reg METHODS[] = {
    {"finish", finish},   {"after", after}, {"sleep", fall_asleep}, {"listen", set_listening}, {"announce", announce},
    {"fork", fork_match}, {"input", input}, {"step", step},         {"signal", signal_views},  {NULL, NULL}};

static const Property PROPERTIES[] = {
    {"state", get_kept, set_state},
    {"result", get_kept},
    {"level", get_shared},
    {"looks", get_shared},
    {"world", get_world},
    {"tick", get_tick},
    {"time", get_time},
    {"seats", get_seats},
    {"turn", get_turn, set_turn},
    {NULL},
};

static const ScriptType TYPE = {MATCH_TYPE, METHODS, PROPERTIES, collect};

Match *match_push_new(lua_State *lua, Game *game) {
    Match *match = script_new(lua, &TYPE, sizeof *match, 2);
    match->game = game;
    match->world = script_new_world(lua);
    lua_setiuservalue(lua, -2, MATCH_WORLD);
    lua_newtable(lua);
    lua_setiuservalue(lua, -2, MATCH_KEPT);
    return match;
}
