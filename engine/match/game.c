#include "match/game.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "match/input.h"

const char *const GAME_EVENT_NAMES[] = {"contact", "enter", "leave", "lost", "rest", NULL};

int game_push(lua_State *lua, const char *field) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "game");
    int type = lua_getfield(lua, -1, field);
    lua_remove(lua, -2);
    return type;
}

void game_push_role(lua_State *lua) { lua_getfield(lua, LUA_REGISTRYINDEX, "role"); }

static void merge_into(lua_State *lua, int table) {
    if (!lua_istable(lua, -1)) host_fail(lua, "keywords must be a table of declarations, by name");
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, table);
    }
}

void game_push_keywords(lua_State *lua) {
    lua_newtable(lua);
    int table = lua_gettop(lua);
    host_require(lua, "lib.keywords");
    merge_into(lua, table);
    if (game_push(lua, "keywords") != LUA_TNIL) merge_into(lua, table);
    lua_settop(lua, table);
}

static void read_text(Options *options, const char *key, char *text, size_t size) {
    const char *given;
    if (options_string(options, key, &given) && (size_t)snprintf(text, size, "%s", given) >= size)
        host_fail(options->lua, "%s is past the limit of %zu bytes", options->what, size - 1);
}

static void read_parameter(lua_State *lua, Parameter *parameter) {
    Options options =
        options_open(lua, -1, "a command's value", KEYS("name", "type", "least", "most", "default", "help"));
    int type = PARAMETER_NUMBER;
    options_choice(&options, "type", KEYS("number", "integer", "boolean", "text"), &type);
    *parameter = (Parameter){.type = (ParameterType)type, .least = -INFINITY, .most = INFINITY};
    read_text(&options, "name", parameter->name, sizeof parameter->name);
    if (!parameter->name[0]) host_fail(lua, "a command's value needs a name");
    options_finite(&options, "least", &parameter->least);
    options_string(&options, "help", &(const char *){0});
    options_finite(&options, "most", &parameter->most);
    parameter->optional = options_push(&options, "default");
    if (parameter->optional) parameter->usual = input_to_value(lua, -1, parameter, options.what);
    lua_settop(lua, options.table);
}

static void check_keys(Options *options, const char *list) {
    const char *const kept[] = {"escape", "backspace", "`", "pad start", "pad back"};
    lua_State *lua = options->lua;
    for (int i = options_list(options, list); i > 0; i--, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        const char *key = script_to_string(lua, -1, options->what);
        bool is_kept = key[0] == 'f' && key[1] >= '1' && key[1] <= '9';
        for (size_t k = 0; k < COUNT_OF(kept); k++) is_kept |= strcmp(key, kept[k]) == 0;
        if (is_kept) host_fail(lua, "the key \"%s\" is kept for the engine in every game; choose another", key);
    }
}

static void read_action(lua_State *lua, const Game *game, Action *action) {
    Options options = options_open(lua, -1, "an action",
                                   KEYS("name", "kind", "help", "keys", "second_keys", "view", "values", "run"));
    read_text(&options, "name", action->name, sizeof action->name);
    if (!action->name[0] || strpbrk(action->name, " \t\n#")) host_fail(lua, "an action needs a name of one word");
    if (input_find_action(game, action->name) >= 0) host_fail(lua, "the action \"%s\" is declared twice", action->name);
    check_keys(&options, "keys");
    check_keys(&options, "second_keys");
    options_flag(&options, "view", &action->for_view);
    options_function(&options, "run");
    options_string(&options, "help", &(const char *){0});
    int count = options_list(&options, "values"), kind = count >= 0 ? ACTION_COMMAND : ACTION_BUTTON;
    options_choice(&options, "kind", KEYS("button", "axis", "command"), &kind);
    action->kind = (ActionKind)kind;
    if (count > (kind == ACTION_COMMAND ? MOST_VALUES : 0))
        host_fail(lua, "only a command has values, and at most %d", MOST_VALUES);
    for (int i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i + 1);
        read_parameter(lua, &action->parameters[action->parameter_count++]);
    }
    if (kind == ACTION_BUTTON)
        action->parameters[action->parameter_count++] = (Parameter){"held", PARAMETER_BOOLEAN, 0, 1, true, {1}};
    if (kind == ACTION_AXIS)
        action->parameters[action->parameter_count++] = (Parameter){"value", PARAMETER_NUMBER, -1, 1};
    lua_settop(lua, options.table);
}

static void read_players(Options *options, Game *game) {
    game->least_players = game->most_players = game->usual_players = 1;
    if (!options_push(options, "players")) return;
    if (!lua_istable(options->lua, -1)) {
        options_integer(options, "players", 0, MOST_SEATS, &game->usual_players);
        game->least_players = game->most_players = game->usual_players;
        return;
    }
    Options players = options_open(options->lua, -1, "game.players", KEYS("least", "most", "default"));
    options_integer(&players, "least", 0, MOST_SEATS, &game->least_players);
    game->most_players = game->usual_players = game->least_players;
    options_integer(&players, "most", game->least_players, MOST_SEATS, &game->most_players);
    options_integer(&players, "default", game->least_players, game->most_players, &game->usual_players);
}

/* Checks what only scripts read, so that its author hears of a mistake at once. */
static void check_the_rest(Options *options) {
    lua_State *lua = options->lua;
    const char *text;
    options_string(options, "about", &text);
    options_string(options, "hint", &text);
    options_function(options, "check");
    for (const char *const *key = KEYS("keywords", "timers", "tools"); *key; key++)
        if (options_push(options, *key)) options_open(lua, -1, options->what, NULL);
    for (const char *const *key = KEYS("bot", "view"); *key; key++)
        if (options_push(options, *key) && lua_type(lua, -1) != LUA_TSTRING) options_open(lua, -1, options->what, NULL);
    if (!options_push(options, "record")) return;
    Options record = options_open(lua, -1, options->what, KEYS("title", "best", "time"));
    options_flag(&record, "time", &(bool){0});
    if (!options_string(&record, "title", &text) ||
        !options_choice(&record, "best", KEYS("lowest", "highest"), &(int){0}))
        host_fail(lua, "%s needs a title, and best = \"lowest\" or \"highest\"", record.owner);
}

static int read_declarations(lua_State *lua) {
    Game *game = lua_touserdata(lua, 1);
    Options options = options_open(lua, 2, "the game", NULL);
    snprintf(game->title, sizeof game->title, "%s", game->name);
    read_text(&options, "title", game->title, sizeof game->title);
    read_text(&options, "level", game->level, sizeof game->level);
    read_players(&options, game);
    check_the_rest(&options);
    options_function(&options, "prepare");
    options_function(&options, "start");
    game->has_tick = options_function(&options, "tick");
    game->has_bot = options_push(&options, "bot");
    int count = options_list(&options, "actions");
    if (count > MOST_ACTIONS) host_fail(lua, "past the limit of %d actions", MOST_ACTIONS);
    for (; game->action_count < count; game->action_count++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, game->action_count + 1);
        read_action(lua, game, &game->actions[game->action_count]);
    }
    if (!options_push(&options, "on")) return 0;
    Options handlers = options_open(lua, -1, "game.on", GAME_EVENT_NAMES);
    for (int kind = 0; GAME_EVENT_NAMES[kind]; kind++)
        game->listening |= (unsigned)options_function(&handlers, GAME_EVENT_NAMES[kind]) << kind;
    return 0;
}

/* A bot or a view is a table, or the name of a module that gives one, so that the rules need not load it. */
static void load_role(lua_State *lua, const Game *game) {
    const char *field = game->role == ROLE_BOT ? "bot" : "view";
    if (*game->added_bot) {
        host_require(lua, lua_pushfstring(lua, "games.%s.bots.%s", game->name, game->added_bot));
        if (!lua_istable(lua, -1))
            host_fail(lua, "scripts/games/%s/bots/%s.lua:1: this script must return the bot's table", game->name,
                      game->added_bot);
    } else if (game_push(lua, field) == LUA_TSTRING) host_require(lua, lua_tostring(lua, -1));
    else if (lua_isnil(lua, -1) && game->role == ROLE_VIEW) host_require(lua, "lib.spectator");
    if (!lua_istable(lua, -1))
        host_fail(lua, "scripts/games/%s/init.lua:1: game.%s must be a table, or name a module that returns one",
                  game->name, field);
    lua_setfield(lua, LUA_REGISTRYINDEX, "role");
    if (game->role == ROLE_VIEW) host_require(lua, "lib.internal.stage");
}

static void load(lua_State *lua, void *context) {
    Game *game = context;
    host_require(lua, lua_pushfstring(lua, "games.%s", game->name));
    if (!lua_istable(lua, -1))
        host_fail(
            lua,
            "scripts/games/%s/init.lua:1: this script must return the game's table; does it end with \"return game\"?",
            game->name);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "game");
    lua_pushcfunction(lua, read_declarations);
    lua_pushlightuserdata(lua, game);
    lua_pushvalue(lua, -3);
    if (!host_catch(lua, 2, 0)) host_fail(lua, "scripts/games/%s/init.lua: %s", game->name, lua_tostring(lua, -1));
    if (game->role == ROLE_RULES) game_push_keywords(lua);
    else load_role(lua, game);
    host_freeze(lua);
}

bool game_exists(Sources *sources, const char *name) {
    char path[128];
    snprintf(path, sizeof path, "scripts/games/%s/init.lua", name);
    return strlen(name) < WORD_SIZE && !strpbrk(name, "./\\") && sources_have(sources, path);
}

void game_explain_missing(const char *name, char *text, size_t size) {
    Suggestion suggestion = {.wrong = name};
    Names games = data_list("scripts/games");
    for (size_t i = 0; i < games.count; i++)
        if (strcmp(games.items[i], name) != 0) suggestion_offer(&suggestion, games.items[i]);
    names_free(&games);
    snprintf(text, size, "there is no game \"%.60s\"%s", name,
             *suggestion_hint(&suggestion) ? suggestion.hint
                                           : "; \"carom list\" shows those there are, and --mod adds more");
}

Names game_added_bots(const char *name) {
    char folder[128];
    snprintf(folder, sizeof folder, "scripts/games/%s/bots", name);
    return data_list_stems(folder, ".lua");
}

bool game_has_bot(const Game *game, const char *bot, Error *error) {
    char path[160];
    snprintf(path, sizeof path, "scripts/games/%s/bots/%s.lua", game->name, bot);
    if (*bot ? !strpbrk(bot, "./\\") && sources_have(game->host->sources, path) : game->has_bot) return true;
    if (!*bot) return error_add(error, "%s has no bot; its seats can be human or none", game->name);
    Names added = game_added_bots(game->name);
    Buffer list = {0};
    for (size_t i = 0; i < added.count; i++) buffer_print(&list, "%sbot:%s", i > 0 ? ", " : "", added.items[i]);
    error_add(error, "%s has no bot or skill \"%s\"; there are bot:easy, bot:medium and bot:hard, and %s%s", game->name,
              bot, added.count > 0 ? "mods add " : "--mod can add more", buffer_text(&list));
    buffer_free(&list);
    names_free(&added);
    return false;
}

static Game *open_game(Sources *sources, const char *name, Role role, const char *bot, Error *error) {
    if (!game_exists(sources, name)) {
        char text[256];
        game_explain_missing(name, text, sizeof text);
        error_add(error, "%s", text);
        return NULL;
    }
    Game *game = calloc(1, sizeof *game);
    if (!game) {
        error_out_of_memory(error);
        return NULL;
    }
    game->role = role;
    snprintf(game->added_bot, sizeof game->added_bot, "%s", bot);
    snprintf(game->name, sizeof game->name, "%s", name);
    game->host = host_create(sources, error);
    if (game->host && host_call(game->host, BUDGET_LONG, load, game, error)) return game;
    game_destroy(game);
    return NULL;
}

Game *game_load(Sources *sources, const char *name, Role role, Error *error) {
    return open_game(sources, name, role, "", error);
}

Game *game_load_bot(Sources *sources, const char *name, const char *bot, Error *error) {
    return open_game(sources, name, ROLE_BOT, bot, error);
}

void game_destroy(Game *game) {
    if (!game) return;
    host_destroy(game->host);
    free(game);
}
