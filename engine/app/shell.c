#include "app/shell.h"

#include <stdio.h>
#include <time.h>

#include "app/screenshot.h"
#include "platform/folders.h"
#include "platform/gamepad.h"
#include "platform/loudspeaker.h"

static const double LONGEST_FRAME = 0.25; /* s: after a longer stall, the match does not rush to catch up */

static void push_events(lua_State *lua, Shell *shell) {
    const char *const kinds[] = {"down", "up", "lean", "move", "wheel", "blur", "plug", "unplug", "text", "close"};
    lua_newtable(lua);
    lua_Integer count = 0;
    for (WindowEvent event; window_next_event(shell->window, &event); lua_rawseti(lua, -2, ++count)) {
        double scale = event.kind == WINDOW_MOVE ? HUD_HEIGHT : 1;
        shell->quitting |= event.kind == WINDOW_CLOSE;
        lua_createtable(lua, 0, 8);
        script_set_string(lua, "kind", kinds[event.kind]);
        script_set_string(lua, "key", event.key);
        script_set_flag(lua, "again", event.repeat);
        script_set_integer(lua, "pad", event.pad);
        script_set_number(lua, "x", event.x * scale);
        script_set_number(lua, "y", event.y * scale);
        script_set_number(lua, "dx", event.dx * scale);
        script_set_number(lua, "dy", event.dy * scale);
    }
}

static void start(lua_State *lua, void *context) {
    Shell *shell = context;
    const Arguments *arguments = shell->arguments;
    host_require(lua, "shell");
    host_freeze(lua);
    shell_push_app(lua, shell);
    script_push_hud(lua, &shell->canvas);
    script_push_speaker(lua, shell->mixer, NULL);
    lua_newtable(lua);
    const Command *command = arguments->command;
    script_set_string(lua, "kind", command == &COMMAND_MENU ? "play" : command->name);
    if (arguments->operands.count > 0) script_set_string(lua, "source", arguments->operands.items[0]);
    const char *const keys[OPTION_COUNT] = {
        [OPTION_PLAYERS] = "players", [OPTION_QUALITY] = "quality", [OPTION_CODE] = "code", [OPTION_NAME] = "name"};
    for (int i = 0; i < OPTION_COUNT; i++)
        if (keys[i] && arguments->options[i]) script_set_string(lua, keys[i], arguments->options[i]);
    script_set_string(lua, "usual_name", arguments_name(arguments));
    lua_call(lua, 4, 1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "frame");
}

static void frame(lua_State *lua, void *context) {
    Shell *shell = context;
    lua_getfield(lua, LUA_REGISTRYINDEX, "frame");
    push_events(lua, shell);
    lua_pushnumber(lua, shell->seconds);
    if (shell->news.failed) shell_push_problem(lua, &shell->news);
    else lua_pushnil(lua);
    lua_call(lua, 3, 0);
}

static void save_screenshot(const uint8_t *pixels, const Canvas *canvas, Error *news) {
    char stem[64], path[PATH_SIZE];
    strftime(stem, sizeof stem, "screenshots/%Y-%m-%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    if (folder_new_path(stem, ".png", path, news) && png_write(path, pixels, canvas->width, canvas->height, news))
        error_add(news, "Saved %s", path);
}

/* A screenshot is one frame at the best quality. */
static bool draw_frame(Shell *shell, Error *error) {
    Canvas *canvas = &shell->canvas;
    window_size(shell->window, &canvas->width, &canvas->height);
    Quality quality = renderer_quality(canvas->renderer);
    uint8_t *pixels = shell->wants_screenshot ? calloc((size_t)canvas->width * canvas->height, 3) : NULL;
    bool is_screenshot = pixels != NULL;
    shell->wants_screenshot = false;
    if (pixels) renderer_set_quality(canvas->renderer, QUALITY_HIGH);
    renderer_begin(canvas->renderer, canvas->width, canvas->height, true);
    shell->is_profiled = false;
    bool drawn = host_call(shell->host, BUDGET_LONG, frame, shell, error);
    profile_turn(&shell->profile, WORK_DRAWING);
    drawn = drawn && renderer_end(canvas->renderer, pixels, error);
    if (shell->is_profiled) renderer_wait();
    profile_turn(&shell->profile, WORK_SCREEN);
    shell->tally = renderer_tally(canvas->renderer);
    if (pixels) renderer_set_quality(canvas->renderer, quality);
    if (pixels && drawn) save_screenshot(pixels, canvas, &shell->news);
    free(pixels);
    mixer_end_frame(shell->mixer);
    window_present(shell->window);
    profile_turn(&shell->profile, WORK_SHELL);
    if (!is_screenshot) shell->last_profile = shell->profile;
    shell->profile = (Profile){.since = shell->profile.since};
    return drawn;
}

static bool loop(Shell *shell, Error *error) {
    window_size(shell->window, &shell->canvas.width, &shell->canvas.height);
    if (!host_call(shell->host, BUDGET_LONG, start, shell, error) || !draw_frame(shell, error)) return false;
    loudspeaker_start(shell->mixer); /* these can be slow, so the first frame does not wait for them */
    gamepads_start();
    for (double last = clock_now(); !shell->quitting;) {
        profile_turn(&shell->profile, WORK_SCREEN);
        if (shell->rest > 0) window_wait(shell->rest);
        profile_turn(&shell->profile, WORK_SHELL);
        shell->rest = 0;
        double now = clock_now();
        shell->seconds = lesser(now - last, LONGEST_FRAME);
        last = now;
        if (!draw_frame(shell, error)) return false;
    }
    return true;
}

int shell_run(const Arguments *arguments, Error *error) {
    Shell *shell = &(Shell){arguments, window_open(true, error), .mixer = mixer_create()};
    if (shell->window) shell->canvas.renderer = renderer_create(window_find_function, error);
    Sources *sources = shell->canvas.renderer && shell->mixer ? sources_create() : NULL;
    if (sources) sources_ignore_mods(sources); /* the shell can do what no mod may */
    shell->host = sources ? host_create(sources, error) : NULL;
    if (shell->host) shell->host->untimed = true;
    bool done = shell->host && loop(shell, error);
    host_destroy(shell->host); /* which closes its matches */
    if (shell->lost.failed) done = error_add(error, "%s", carom_error_message(&shell->lost));
    carom_error_clear(&shell->lost);
    if (shell->news.failed) fprintf(stderr, "%s\n", carom_error_message(&shell->news));
    carom_error_clear(&shell->news);
    buffer_free(&shell->bytes);
    sources_destroy(sources);
    renderer_destroy(shell->canvas.renderer);
    window_close(shell->window);
    mixer_destroy(shell->mixer);
    return done ? EXIT_OK : EXIT_FAILED;
}
