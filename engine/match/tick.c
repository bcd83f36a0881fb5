/* The tick, in the order that match.h gives. */
#include "match/match.h"
#include "match/timers.h"
#include "physics/world.h"

enum { LONGEST_STEP = 10 * CAROM_TICK_RATE, LONGEST_BUSY_STEP = 12 }; /* ticks between looks at the budget */

enum { WORK_AN_EVENT = 20000 }; /* that a tick's budget grows by, so that a large world is not a runaway */

/* Calls the function under the arguments, with the match before them. */
static void call_rules(lua_State *lua, int index, int arguments, int results) {
    Match *match = lua_touserdata(lua, index);
    match->calls++;
    lua_pushvalue(lua, index);
    lua_insert(lua, -arguments - 1);
    lua_call(lua, arguments + 1, results);
}

static void set_input(lua_State *lua, int index, const Input *input, bool given) {
    const Action *action = &((Match *)lua_touserdata(lua, index))->game->actions[input->action];
    match_push_kept(lua, index, "inputs");
    if (lua_rawgeti(lua, -1, input->seat) == LUA_TTABLE) {
        if (given) input_push(lua, action, input->values);
        else lua_pushnil(lua);
        lua_setfield(lua, -2, action->name);
    }
    lua_pop(lua, 2);
}

static void apply_input(lua_State *lua, int index, Input input) {
    Match *match = lua_touserdata(lua, index);
    int top = lua_gettop(lua);
    match->calls++;
    set_input(lua, index, &input, true);
    if (game_push(lua, "actions") == LUA_TTABLE && lua_rawgeti(lua, -1, input.action + 1) == LUA_TTABLE &&
        lua_getfield(lua, -1, "run") == LUA_TFUNCTION) {
        lua_pushinteger(lua, input.seat);
        input_push(lua, &match->game->actions[input.action], input.values);
        call_rules(lua, index, 2, 1);
        if (lua_type(lua, -1) == LUA_TSTRING && match->listener)
            match->listener(match->listener_context, lua_tostring(lua, -1), &input);
    }
    lua_settop(lua, top);
}

static void run_timers(lua_State *lua, int index) {
    Match *match = lua_touserdata(lua, index);
    int top = lua_gettop(lua);
    for (; match->progress.next_timer <= match_tick(match) && !match->progress.finished; lua_settop(lua, top)) {
        match_push_kept(lua, index, "timers");
        timers_take(lua, top + 1);
        match->progress.next_timer = timers_next_tick(lua, top + 1);
        game_push(lua, "timers");
        lua_geti(lua, top + 2, TIMER_NAME);
        lua_gettable(lua, -2);
        lua_geti(lua, top + 2, TIMER_DATA);
        call_rules(lua, index, 1, 0);
    }
}

static void step_world(lua_State *lua, Match *match, int64_t ticks) {
    World *world = match->world->world;
    int64_t longest = world->bodies.count > 64 ? LONGEST_BUSY_STEP : LONGEST_STEP;
    carom_Counters before = carom_world_counters(world);
    unsigned listening = world->state.listening;
    carom_world_listen(world, listening | (unsigned)(match->notices != NULL) << CAROM_CONTACT);
    Work outer = profile_turn(match->profile, WORK_PHYSICS);
    int64_t ran = carom_world_step(world, ticks < longest || !match->is_copy ? ticks : longest);
    profile_turn(match->profile, outer);
    carom_world_listen(world, listening);
    if (ran < 0) host_fail(lua, "%s", carom_world_error(world));
    if (!match->is_copy) return host_excuse(lua);
    carom_Counters after = carom_world_counters(world);
    script_world_account(lua, match->world);
    host_charge(lua, 100 + 200 * (double)(after.impacts - before.impacts) +
                         (double)world->bodies.count * (20 + 100 * (double)(after.solver_ticks - before.solver_ticks)));
}

static void run_handlers(lua_State *lua, int index) {
    Match *match = lua_touserdata(lua, index);
    size_t count;
    const carom_Event *events = carom_world_events(match->world->world, &count);
    unsigned listening = match->world->world->state.listening;
    bool woken = false;
    int top = lua_gettop(lua);
    for (size_t i = 0; i < count && !match->progress.finished; i++, lua_settop(lua, top)) {
        if (match->notices && events[i].kind == CAROM_CONTACT) notices_add_contact(match->notices, &events[i]);
        if (!(listening >> events[i].kind & 1)) continue;
        if (!woken) match->progress.asleep = false; /* only once, so that a handler can put it back to sleep */
        woken = true;
        if (!match->is_copy) host_extend(lua, WORK_AN_EVENT);
        lua_getiuservalue(lua, index, MATCH_WORLD);
        game_push(lua, "on");
        lua_getfield(lua, -1, GAME_EVENT_NAMES[events[i].kind]);
        script_push_event(lua, top + 1, &events[i]);
        call_rules(lua, index, 1, 0);
    }
}

static int run(lua_State *lua) {
    const int index = 1;
    int64_t end = lua_tointeger(lua, 2);
    Match *match = lua_touserdata(lua, index);
    Progress *progress = &match->progress;
    bool heard = match->queue.count > 0 || progress->next_timer <= match_tick(match);
    if (heard) progress->asleep = false;
    size_t input_count = match->queue.count;
    for (size_t i = 0; i < input_count && !progress->finished; i++) apply_input(lua, index, match->queue.items[i]);
    run_timers(lua, index);
    bool ticks = match->game->has_tick && !progress->asleep && !progress->finished;
    if (ticks) {
        game_push(lua, "tick");
        match_push_kept(lua, index, "inputs");
        call_rules(lua, index, 1, 0);
    }
    for (size_t i = 0; i < input_count; i++) /* a command lasts for its own tick only */
        if (match->game->actions[match->queue.items[i].action].kind == ACTION_COMMAND)
            set_input(lua, index, &match->queue.items[i], false);
    match->queue.count = 0;
    step_world(lua, match,
               heard || ticks ? 1 : (progress->next_timer < end ? progress->next_timer : end) - match_tick(match));
    run_handlers(lua, index);
    return 0;
}

void match_run(lua_State *lua, int index, int64_t end) {
    index = lua_absindex(lua, index);
    Match *match = lua_touserdata(lua, index);
    if (match->progress.finished || match_tick(match) >= end) return;
    Host *host = host_of(lua);
    Random *outer = host->random;
    host->random = &match->progress.random;
    match->running = true;
    lua_pushcfunction(lua, run);
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, end);
    bool ran = host_try(lua, 2, 0); /* a script may catch a fork's error, and go on without the fork */
    host->random = outer;
    match->running = false;
    if (!ran) host_rethrow(lua);
}
