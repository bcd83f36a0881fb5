#include <stdio.h>
#include <string.h>

#include "app/arguments.h"
#include "app/catalog.h"
#include "match/audit.h"
#include "match/findings.h"
#include "match/locate.h"

/* Prints how one level fared. A game's is also played. */
static bool check_level(const char *name, bool play) {
    Error report = {0};
    Session session;
    bool passed =
        session_open(&session, name, &(SessionOptions){.seed = 1, .players.count = -1, .with_looks = true}, &report) &&
        findings_report(&session, &report);
    session_close(&session);
    if (report.failed) fprintf(stderr, "%s\n", carom_error_message(&report));
    carom_error_clear(&report); /* it may hold warnings alone */
    passed = passed && (!play || audit_level(name, &report));
    if (report.failed) fprintf(stderr, "%s\n", carom_error_message(&report));
    if (passed) printf("%s: ok\n", name);
    fflush(stdout);
    carom_error_clear(&report);
    return passed;
}

static bool is_in_mod(const char *mod, const char *folder, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return data_comes_from(path, mod);
}

/* `folder` is under levels/. Given a mod that has levels there, it checks only those. */
static bool check_levels_in(const char *folder, const char *mod, size_t *count) {
    Names levels = locate_levels_of(folder);
    bool passed = true, only_own = mod && is_in_mod(mod, "levels", folder);
    for (*count = 0; *count < levels.count; ++*count) {
        char name[PATH_SIZE], file[PATH_SIZE + 8];
        snprintf(name, sizeof name, "%s/%s", folder, levels.items[*count]);
        snprintf(file, sizeof file, "%s.level", name);
        if (!only_own || is_in_mod(mod, "levels", file)) passed &= check_level(name, true);
    }
    names_free(&levels);
    return passed;
}

static bool check_game(const char *game, const char *mod) {
    Error report = {0};
    Buffer description = {0};
    size_t count;
    bool loads = catalog_describe_game(game, true, &description, &report);
    if (!loads) fprintf(stderr, "%s\n", carom_error_message(&report));
    buffer_free(&description);
    carom_error_clear(&report);
    return loads && check_levels_in(game, mod, &count) && (count > 0 || check_level(game, true));
}

/* Checks each game that the mod adds to or changes, and any levels that it keeps elsewhere. */
static bool check_mod(const Arguments *arguments, const char *path, Error *error) {
    char mod[PATH_SIZE];
    if (!mods_mount(arguments->mounted, path, error) || !disk_resolve(path, mod)) return false;
    Names games = catalog_games(), others = data_list("levels");
    bool passed = true;
    for (size_t i = 0; i < games.count; i++)
        if (is_in_mod(mod, "scripts/games", games.items[i]) || is_in_mod(mod, "levels", games.items[i]))
            passed &= check_game(games.items[i], mod);
    for (size_t i = 0, count; i < others.count; i++) {
        const char *name = others.items[i];
        bool is_game = false;
        for (size_t k = 0; k < games.count; k++) is_game |= strcmp(games.items[k], name) == 0;
        if (!is_game && is_in_mod(mod, "levels", name))
            passed &= path_ends_with(name, ".level") ? check_level(name, true) : check_levels_in(name, mod, &count);
    }
    if (passed) printf("%s: ok\n", path);
    names_free(&games);
    names_free(&others);
    data_unmount(mod);
    return passed;
}

/* The game that a path such as scripts/games/NAME, or a file in that folder, belongs to. */
static bool game_at(const char *path, char name[WORD_SIZE]) {
    char real[PATH_SIZE];
    const char *inside = disk_resolve(path, real) ? strstr(real, "/scripts/games/") : NULL;
    if (!inside) return false;
    inside += strlen("/scripts/games/");
    snprintf(name, WORD_SIZE, "%.*s", (int)strcspn(inside, "/"), inside);
    return true;
}

static bool check_path(const Arguments *arguments, const char *path, int depth, size_t *count, Error *error);

static bool check_folder(const Arguments *arguments, const char *folder, int depth, size_t *count, Error *error) {
    Names names = disk_list(folder);
    bool passed = true;
    for (size_t i = 0; i < names.count && depth < LEVEL_DEEPEST_GROUP; i++) {
        char path[PATH_SIZE];
        if (snprintf(path, sizeof path, "%s%s%s", folder, path_ends_with(folder, "/") ? "" : "/", names.items[i]) >=
            PATH_SIZE)
            continue;
        if (disk_is_folder(path) || path_ends_with(path, ".level"))
            passed &= check_path(arguments, path, depth + 1, count, error);
    }
    names_free(&names);
    return passed;
}

static bool check_path(const Arguments *arguments, const char *path, int depth, size_t *count, Error *error) {
    char manifest[PATH_SIZE + 16], game[WORD_SIZE], above[PATH_SIZE];
    snprintf(manifest, sizeof manifest, "%s/" MOD_MANIFEST, path);
    bool in_mod = mod_find_above(path, above), is_manifest = in_mod && path_ends_with(path, MOD_MANIFEST);
    if (!arguments_mount(arguments, is_manifest || disk_is_file(manifest) ? NULL : path, error)) return false;
    char script[PATH_SIZE + 32];
    snprintf(script, sizeof script, "scripts/games/%s/init.lua", path);
    bool passed;
    ++*count;
    if (is_manifest || disk_is_file(manifest) || (disk_is_file(path) && path_ends_with(path, ".zip"))) {
        passed = check_mod(arguments, is_manifest ? above : path, error);
    } else if (!path_ends_with(path, ".level") && game_at(path, game)) {
        passed = check_game(game, NULL);
    } else if (data_exists(script)) {
        passed = check_game(path, NULL);
    } else if (disk_is_folder(path)) {
        --*count;
        passed = check_folder(arguments, path, depth, count, error);
    } else {
        passed = check_level(path, in_mod && depth == 0);
    }
    if (in_mod) data_unmount(above);
    return passed;
}

static int run(Arguments *arguments, Error *error) {
    bool passed = true;
    for (size_t i = 0; i < arguments->operands.count; i++) {
        size_t count = 0;
        const char *path = arguments->operands.items[i];
        bool good = check_path(arguments, path, 0, &count, error);
        passed &= good && (count > 0 || error_add(error, "there is no level, game or mod in \"%s\"", path));
    }
    return passed ? EXIT_OK : EXIT_FAILED;
}

const Command COMMAND_CHECK = {
    "check",
    "PATH...",
    "Checks levels, games and mods",
    "A level is read and built, and its game looks it over. A game, by name or folder, also plays each of its\n"
    "levels while being restored into a fresh Lua state, and any variable that it keeps outside match.state is\n"
    "named. Of a game that a mod adds levels to, only those are checked; to check all, name the game, with --mod.",
    1,
    SIZE_MAX,
    1 << OPTION_MOD,
    run,
};
