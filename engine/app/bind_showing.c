/* A showing in the shell's Lua. A call that fails gives why, and closes it unless the match can go on. */
#include <stdio.h>
#include <time.h>

#include "app/bind_showing.h"
#include "app/catalog.h"
#include "app/shelf.h"
#include "script/codec.h"

#define SHOWING_TYPE "showing"

Showing *script_to_showing(lua_State *lua, bool must_be_open) {
    Showing *showing = luaL_checkudata(lua, 1, SHOWING_TYPE);
    if (must_be_open && !showing->open) host_fail(lua, "this match is not open");
    return showing;
}

static Showing *self(lua_State *lua) { return script_to_showing(lua, false); }

static Showing *opened(lua_State *lua) { return script_to_showing(lua, true); }

/* One whose time is its own. */
static Showing *local(lua_State *lua) {
    Showing *showing = opened(lua);
    if (showing->kind != SHOWING_PLAY && showing->kind != SHOWING_REPLAY)
        host_fail(lua, "this match has no past to go to");
    return showing;
}

static int close_showing(lua_State *lua) {
    showing_close(self(lua));
    return 0;
}

static int collect(lua_State *lua) {
    showing_close(self(lua));
    reload_free(&self(lua)->reload);
    return 0;
}

static int fail(lua_State *lua, Culprit culprit) {
    Showing *showing = self(lua);
    reload_note_error(showing, showing_session(showing)->sources);
    bool is_editors = showing->drafts && showing->kind == SHOWING_DEMO; /* whose faults are part of the work */
    if (is_editors) lua_pushstring(lua, carom_error_message(&showing->error));
    else shell_push_problem(lua, &showing->error);
    if (!reload_recover(showing, culprit)) showing_abort(showing);
    return 1;
}

static int outcome(lua_State *lua, bool done) { return done ? 0 : fail(lua, CULPRIT_UNKNOWN); }

static int start(lua_State *lua) {
    if (self(lua)->open || !atomic_load(&self(lua)->loaded)) host_fail(lua, "this match is not ready to start");
    return outcome(lua, showing_start(self(lua)));
}

static int advance(lua_State *lua) {
    profile_turn(&self(lua)->shell->profile, WORK_RULES);
    bool advanced = showing_advance(opened(lua), clamp(script_to_number(lua, 2, "a time"), 0, 60));
    profile_turn(&self(lua)->shell->profile, WORK_SHELL);
    return advanced ? 0 : fail(lua, CULPRIT_RULES);
}

static int seek(lua_State *lua) {
    profile_turn(&self(lua)->shell->profile, WORK_RULES);
    bool arrived = showing_seek(local(lua), script_to_number(lua, 2, "a time"));
    profile_turn(&self(lua)->shell->profile, WORK_SHELL);
    return outcome(lua, arrived);
}

static int resume(lua_State *lua) { return outcome(lua, showing_resume(local(lua))); }

static int mend_view(lua_State *lua) {
    return !local(lua)->view_failed || showing_restage(self(lua)) ? 0 : fail(lua, CULPRIT_VIEW);
}

static int undo(lua_State *lua) { return outcome(lua, showing_undo(local(lua))); }

static int leave_lobby(lua_State *lua) {
    return outcome(lua, opened(lua)->kind != SHOWING_HOST || server_start(&self(lua)->server, &self(lua)->error));
}

static int save(lua_State *lua) {
    Showing *showing = opened(lua);
    Session *session = showing_session(showing);
    char path[PATH_SIZE];
    Error *news = &showing->shell->news;
    if (shelf_new_path(SHELF_SAVES, session, path, news) && replay_write(session, showing_players(showing), path, news))
        error_add(news, "Saved %s", path);
    return 0;
}

static float to_pixels(lua_State *lua, int index) {
    return roundf((float)clamp(script_to_number(lua, index, "a place") * self(lua)->shell->canvas.height / HUD_HEIGHT,
                               -1e4, 1e4));
}

static int show_stand_in(const Showing *showing) {
    const Canvas *canvas = &showing->shell->canvas;
    const Color white = {255, 255, 255, 255};
    float x = (float)canvas->width / 2, y = (float)canvas->height / 2;
    if (showing->picture.width > 0)
        overlay_picture(renderer_overlay(canvas->renderer), (OverlayBox){x, y, x, y, 1, 0, 0, 0, white, white},
                        &showing->picture);
    return 0;
}

/* Given a width and a height, it draws into its own picture, with no HUD. */
static int draw(lua_State *lua) {
    Showing *showing = opened(lua);
    Shell *shell = showing->shell;
    Options input = options_open(lua, 2, "the input", NULL);
    double seconds = 0;
    options_number(&input, "seconds", &seconds);
    buffer_truncate(&shell->bytes, 0);
    codec_encode(lua, 2, &(CodecOptions){"the input", CODEC_STATE_LIMIT, .no_bodies = true}, &shell->bytes);
    if (showing->view_failed) return show_stand_in(showing);
    bool apart = !lua_isnoneornil(lua, 3);
    if (apart)
        target_bind(&showing->picture, TARGET_COLOR, (int)fmaxf(to_pixels(lua, 3), 1),
                    (int)fmaxf(to_pixels(lua, 4), 1));
    showing->stage.canvas =
        apart ? (Canvas){shell->canvas.renderer, showing->picture.width, showing->picture.height, true} : shell->canvas;
    options_flag(&input, "bare", &showing->stage.canvas.without_hud);
    bool drawn = stage_draw(&showing->stage, &shell->bytes, seconds, apart ? &showing->picture : NULL, &showing->error);
    profile_turn(&shell->profile, WORK_SHELL);
    return drawn ? 0 : fail(lua, CULPRIT_VIEW);
}

static int show(lua_State *lua) {
    const Showing *showing = opened(lua);
    float width = to_pixels(lua, 4) / 2, height = to_pixels(lua, 5) / 2;
    Color tint = script_to_color(lua, 6, "show's tint");
    overlay_picture(renderer_overlay(showing->shell->canvas.renderer),
                    (OverlayBox){to_pixels(lua, 2) + width, to_pixels(lua, 3) + height, width, height, 1, 0,
                                 to_pixels(lua, 7), 0, tint, tint},
                    &showing->picture);
    return 0;
}

static int give_input(lua_State *lua) {
    Session *session = opened(lua)->stage.played;
    if (session && !session_input(session, input_from_lua(lua, 2, session->game, session->options.players.count)))
        host_fail(lua, "out of memory");
    return 0;
}

static int ground(lua_State *lua) {
    carom_Hit hit;
    if (!carom_world_ground(showing_session(opened(lua))->match->world->world, script_to_number(lua, 2, "x"),
                            script_to_number(lua, 3, "y"), &hit))
        return 0;
    lua_pushnumber(lua, hit.point.z);
    return 1;
}

static int facts(lua_State *lua) {
    Session *session = showing_session(opened(lua));
    Buffer *bytes = &self(lua)->shell->bytes;
    buffer_truncate(bytes, 0);
    if (!catalog_encode_game(session->game->name, session->sources, bytes, NULL)) return 0;
    shell_push_decoded(lua, bytes);
    return 1;
}

static int marks(lua_State *lua) {
    const Chronicle *chronicle = &local(lua)->own.recorder->chronicle;
    lua_newtable(lua);
    for (size_t i = 0; i < chronicle->marks.count; lua_rawseti(lua, -2, (lua_Integer)++i)) {
        lua_newtable(lua);
        script_set_number(lua, "time", tick_time(chronicle->marks.items[i].tick));
        script_set_string(lua, "text", chronicle->marks.items[i].text);
    }
    return 1;
}

/* Gives the lines that have come since it was last asked. */
static int news(lua_State *lua) {
    Buffer *lines = opened(lua)->kind == SHOWING_JOIN ? &self(lua)->client.news : &self(lua)->server.news;
    if (lines->size == 0) return 0;
    fputs(lines->data, stderr);
    lua_pushstring(lua, lines->data);
    buffer_truncate(lines, 0);
    return 1;
}

static void set_network(lua_State *lua, const Showing *showing) {
    bool hosts = showing->kind == SHOWING_HOST;
    const Roster *roster = hosts ? &showing->server.roster : &showing->client.roster;
    lua_newtable(lua);
    script_set_flag(lua, "started", roster->started);
    script_set_flag(lua, "host_gone", showing->client.host_gone || showing->client.ended);
    script_set_string(lua, "address", hosts ? showing->server.address : showing->name);
    if (hosts) script_set_string(lua, "code", showing->server.code);
    lua_newtable(lua);
    for (int i = 0; i < roster->watcher_count; lua_rawseti(lua, -2, ++i)) lua_pushstring(lua, roster->watchers[i]);
    lua_setfield(lua, -2, "watchers");
    lua_setfield(lua, -2, "network");
}

static int status(lua_State *lua) {
    Showing *showing = opened(lua);
    const Session *session = showing_session(showing);
    const Recorder *recorder = session->recorder;
    lua_newtable(lua);
    script_set_string(lua, "game", session->game->name);
    script_set_string(lua, "level", session->level->path);
    script_set_flag(lua, "finished", session->match->progress.finished);
    script_set_flag(lua, "can_undo", showing->kind == SHOWING_PLAY && playback_can_undo(session));
    script_set_flag(lua, "waiting", (!recorder || recorder->writing) && session_is_waiting(session));
    script_set_number(lua, "time", stage_tick(&showing->stage) * TICK);
    script_set_integer(lua, "turn", showing->stage.feed.match->progress.turn);
    if (recorder) {
        script_set_number(lua, "first", tick_time(playback_first(session)));
        script_set_number(lua, "last", tick_time(playback_last(session)));
        script_set_flag(lua, "rewound", recorder->rewound);
        script_set_flag(lua, "from_track", recorder->playback.from_track);
        script_set_flag(lua, "is_cut", showing->facts.is_cut);
    }
    if (showing->kind == SHOWING_HOST || showing->kind == SHOWING_JOIN) set_network(lua, showing);
    script_push_players(lua, showing_players(showing));
    lua_setfield(lua, -2, "players");
    shell_push_decoded(lua, &showing->stage.wishes);
    lua_setfield(lua, -2, "told");
    return 1;
}

static int get_loaded(lua_State *lua) {
    lua_pushboolean(lua, atomic_load(&self(lua)->loaded));
    return 1;
}

static int get_open(lua_State *lua) {
    lua_pushboolean(lua, self(lua)->open);
    return 1;
}

static const luaL_Reg METHODS[] = {{"start", start},
                                   {"advance", advance},
                                   {"seek", seek},
                                   {"resume", resume},
                                   {"undo", undo},
                                   {"leave_lobby", leave_lobby},
                                   {"save", save},
                                   {"draw", draw},
                                   {"show", show},
                                   {"input", give_input},
                                   {"marks", marks},
                                   {"facts", facts},
                                   {"news", news},
                                   {"ground", ground},
                                   {"status", status},
                                   {"close", close_showing},
                                   {"mend_view", mend_view},
                                   {"changed", live_changed},
                                   {"reload", live_reload},
                                   {"reloaded", live_reloaded},
                                   {"evaluate", live_evaluate},
                                   {"outline", live_outline},
                                   {NULL, NULL}};
static const Property PROPERTIES[] = {{"loaded", get_loaded}, {"open", get_open}, {"excerpt", live_excerpt}, {NULL}};
static const ScriptType TYPE = {SHOWING_TYPE, METHODS, PROPERTIES, collect};

static void read_text(Options *options, const char *key, char *text, size_t size) {
    const char *given;
    if (options_string(options, key, &given)) snprintf(text, size, "%s", given);
}

/* The table on top of the stack has texts, by path, that stand in for the level's files. */
static void read_drafts(lua_State *lua, Showing *showing) {
    bool on_disk = disk_is_file(showing->name) || !data_exists(showing->name);
    luaL_checktype(lua, -1, LUA_TTABLE);
    showing->drafts = sources_create();
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *path = script_to_string(lua, -2, "a draft's path");
        size_t size;
        const char *text = luaL_checklstring(lua, -1, &size);
        if (!showing->drafts || !sources_put(showing->drafts, path, on_disk, text, size))
            host_fail(lua, "out of memory");
    }
    lua_pop(lua, 1);
}

void shell_push_showing(lua_State *lua, Shell *shell, int request) {
    Options options = options_open(lua, request, "a request", NULL);
    Showing *showing = script_new(lua, &TYPE, sizeof *showing, 0);
    const Arguments *arguments = shell->arguments;
    showing->shell = shell;
    int kind = SHOWING_PLAY;
    options_choice(&options, "kind", KEYS("play", "demo", "replay", "host", "join"), &kind);
    showing->kind = (ShowingKind)kind;
    read_text(&options, "source", showing->name, sizeof showing->name);
    read_text(&options, "code", showing->code, sizeof showing->code);
    read_text(&options, "name", showing->own_name, sizeof showing->own_name);
    showing->options =
        (SessionOptions){arguments->session.seed, {-1}, kind != SHOWING_DEMO, true, true, arguments->session.threads};
    if (!arguments->options[OPTION_SEED])
        showing->options.seed = (uint64_t)time(NULL) * 1000 + (uint64_t)(clock_now() * 1000) % 1000;
    if (kind == SHOWING_HOST) showing->options.open_seats = arguments->seats;
    options_integer(&options, "seats", 1, MOST_SEATS, &showing->options.open_seats);
    if (options_push(&options, "drafts")) read_drafts(lua, showing);
    const char *players;
    if (options_string(&options, "players", &players) &&
        !players_parse(players, &showing->options.players, &showing->error))
        atomic_store(&showing->loaded, true);
    else showing_load(showing);
}
