/* A showing's reloading and its console, in the shell's Lua. */
#include "app/bind_showing.h"

/* s between frames during a reload: software OpenGL would otherwise take the cores that the loading needs. */
static const double REST_FOR_LOADING = 0.025;

int live_changed(lua_State *lua) {
    lua_pushstring(lua, reload_look(script_to_showing(lua, false)));
    return 1;
}

int live_reload(lua_State *lua) {
    Showing *showing = script_to_showing(lua, true);
    if (showing->kind != SHOWING_PLAY || !showing->is_from_files) host_fail(lua, "this match cannot be reloaded");
    reload_begin(showing);
    return 0;
}

int live_reloaded(lua_State *lua) {
    Showing *showing = script_to_showing(lua, true);
    ReloadOutcome outcome = reload_finish(showing);
    if (outcome == RELOAD_UNDER_WAY) {
        showing->shell->rest = REST_FOR_LOADING;
        return 0;
    }
    lua_pushstring(lua, outcome == RELOAD_KEPT ? "kept" : outcome == RELOAD_ANEW ? "anew" : "failed");
    if (!showing->error.failed) return 1;
    shell_push_problem(lua, &showing->error);
    if (outcome == RELOAD_FAILED) showing_abort(showing);
    return 2;
}

int live_excerpt(lua_State *lua) {
    const Reload *reload = &script_to_showing(lua, false)->reload;
    lua_newtable(lua);
    script_set_string(lua, "text", buffer_text(&reload->excerpt));
    script_set_integer(lua, "line", reload->error_line);
    return 1;
}

/* Gives the console's text, or nil and the error. */
static int push_answer(lua_State *lua, const Console *console, Error *error) {
    Buffer *message = &script_to_showing(lua, false)->shell->bytes;
    bool failed = error->failed;
    buffer_truncate(message, 0);
    if (failed) buffer_print(message, "%s", carom_error_message(error));
    carom_error_clear(error);
    lua_pushstring(lua, failed ? NULL : buffer_text(&console->text));
    lua_pushstring(lua, failed ? buffer_text(message) : NULL);
    return 2;
}

static bool may_change(const Showing *showing, Error *error) {
    if (showing->kind == SHOWING_HOST || showing->kind == SHOWING_JOIN)
        return error_add(error, "a match on a network cannot be changed from the console");
    return (showing->kind == SHOWING_PLAY && showing->own.recorder->writing) ||
           error_add(error, "the past cannot be changed; play on from here first");
}

static bool carry_out(Showing *showing, Error *error) {
    Console *console = &showing->console;
    const Inputs *given = &console->copy->queue;
    if (console->change.size == 0 && given->count == 0) return true;
    if (!may_change(showing, error) || (console->change.size > 0 && !console_apply(console, &showing->own, error)))
        return false;
    showing->own.recorder->rewound = true;
    for (size_t i = 0; i < given->count; i++) {
        Input input = given->items[i];
        input.tick = 0; /* the next */
        if (!session_schedule(&showing->own, input)) return error_out_of_memory(error);
    }
    return true;
}

int live_evaluate(lua_State *lua) {
    Showing *showing = script_to_showing(lua, true);
    Console *console = &showing->console;
    const char *line = script_to_string(lua, 2, "the console's line");
    Error error = {0};
    bool done = console_run(console, showing_session(showing), line, &error) && carry_out(showing, &error);
    push_answer(lua, console, &error);
    lua_pushstring(lua, done && console->change.size > 0 ? console->change.data : NULL);
    return 3;
}

int live_outline(lua_State *lua) {
    Showing *showing = script_to_showing(lua, true);
    Error error = {0};
    console_outline(&showing->console, showing_session(showing), &error);
    return push_answer(lua, &showing->console, &error);
}
