/* A game's tools. scripts/lib/internal/tool.lua reads the command line; this gives it all that a tool can reach. */
#include <stdio.h>
#include <string.h>

#include "app/arguments.h"
#include "app/drawing.h"
#include "app/trial.h"
#include "base/text.h"

typedef struct {
    const Arguments *arguments;
    Sources *sources;
    Game *game;
    Buffer text; /* of the file last read */
    Drawing drawing;
    int status;
} Workbench;

static Workbench *self(lua_State *lua) { return lua_touserdata(lua, lua_upvalueindex(1)); }

/* A tool may touch only the files that its user has named. */
static const char *to_named_path(lua_State *lua, const char *what) {
    const char *path = script_to_string(lua, 1, what);
    const Arguments *arguments = self(lua)->arguments;
    for (size_t i = 2; i < arguments->operands.count; i++) {
        const char *word = arguments->operands.items[i], *joined = *word == '-' ? strchr(word, '=') : NULL;
        if (strcmp(joined ? joined + 1 : word, path) == 0) return path;
    }
    host_fail(lua, "%s: \"%.200s\" is not named on the command line", what, path);
}

/* The user's mistake, so it ends the tool with no traceback. */
static _Noreturn void give_up(lua_State *lua, Error *error) {
    fprintf(stderr, "%s\n", carom_error_message(error));
    self(lua)->status = EXIT_FAILED;
    host_raise(lua, error);
}

static int read_text(lua_State *lua) {
    Workbench *bench = self(lua);
    Error error = {0};
    const Source *source = sources_read(bench->sources, to_named_path(lua, "tool.read's path"), true, &error);
    if (!source) give_up(lua, &error);
    buffer_truncate(&bench->text, 0);
    text_decode(buffer_text(&source->bytes), source->bytes.size, &bench->text);
    if (bench->text.failed) host_fail(lua, "out of memory");
    lua_pushlstring(lua, buffer_text(&bench->text), bench->text.size);
    return 1;
}

static int write_text(lua_State *lua) {
    const char *text = script_to_string(lua, 1, "tool.write's text");
    if (fwrite(text, 1, lua_rawlen(lua, 1), stdout) > 0) host_renew(lua, BUDGET_LONG);
    return 0;
}

static int save_picture(lua_State *lua) {
    const char *path = to_named_path(lua, "tool.picture's path");
    script_check_function(lua, 2, "tool.picture's draw");
    Error error = {0};
    if (!path_ends_with(path, ".png")) error_add(&error, "%s: a picture's name must end in .png", path);
    if (error.failed || !drawing_save(&self(lua)->drawing, lua, 2, path, &error)) give_up(lua, &error);
    return 0;
}

static void run_tool(lua_State *lua, void *context) {
    Workbench *bench = context;
    const Arguments *arguments = bench->arguments;
    host_require(lua, "lib.internal.tool");
    lua_getfield(lua, -1, "run");
    lua_pushstring(lua, bench->game->name);
    lua_getfield(lua, LUA_REGISTRYINDEX, "game");
    lua_newtable(lua);
    lua_pushlightuserdata(lua, bench);
    luaL_setfuncs(lua, (luaL_Reg[]){{"read", read_text}, {"write", write_text}, {"picture", save_picture}, {0}}, 1);
    trial_push_play(lua, bench->game);
    lua_setfield(lua, -2, "play");
    lua_newtable(lua);
    for (size_t i = 1; i < arguments->operands.count; i++) {
        lua_pushstring(lua, arguments->operands.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i);
    }
    lua_pushboolean(lua, arguments->wants_help);
    lua_call(lua, 5, 1);
    bench->status = (int)lua_tointeger(lua, -1);
}

static int run(Arguments *arguments, Error *error) {
    if (!arguments_mount(arguments, NULL, error)) return EXIT_FAILED;
    Workbench bench = {arguments, sources_create()};
    if (!bench.sources) {
        error_out_of_memory(error);
        return EXIT_FAILED;
    }
    bench.game = game_load(bench.sources, arguments->operands.items[0], ROLE_RULES, error);
    bool ran = false;
    if (bench.game) {
        Random luck = {1};
        bench.game->host->random = &luck;
        ran = host_call(bench.game->host, BUDGET_LONG, run_tool, &bench, error);
    }
    if (bench.status == EXIT_FAILED) carom_error_clear(error); /* it has been told */
    buffer_free(&bench.text);
    game_destroy(bench.game);
    drawing_close(&bench.drawing);
    sources_destroy(bench.sources);
    return ran ? bench.status : EXIT_FAILED;
}

const Command COMMAND_TOOL = {
    "tool",
    "GAME NAME",
    "Runs one of a game's tools",
    "What follows NAME goes to the tool, which has --help of its own. With no NAME, the game's tools are listed.",
    1,
    SIZE_MAX,
    1 << OPTION_MOD,
    run,
    .passes_options = true,
};
