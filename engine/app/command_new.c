#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "app/arguments.h"
#include "app/catalog.h"
#include "app/json.h"
#include "app/template.h"
#include "base/bundle.h"
#include "base/text.h"
#include "match/locate.h"

#define NEXT_STEPS "next.txt"        /* a template's commands to try, which are printed and not written */
#define EDITOR_SETTINGS "luarc.json" /* it is written as a hidden file */

enum { LONGEST_NAME = 32 };

typedef struct {
    const char *folder;
    char game[WORD_SIZE], kind[WORD_SIZE]; /* from --from; empty for a new game */
    int seats;                             /* that the game usually has */
    char name[WORD_SIZE], title[96];
    Buffer quoted_folder, scripts, players;
    Drafts drafts;
} Plan;

static void last_part(const char *folder, char part[PATH_SIZE]) {
    char path[PATH_SIZE];
    if (!disk_resolve(folder, path)) snprintf(path, sizeof path, "%s", folder);
    while (path_ends_with(path, "/") || path_ends_with(path, "/.")) path_go_up(path);
    snprintf(part, PATH_SIZE, "%s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
}

/* One word that suits a file, a module and a level's text alike. */
static void make_name(const char *part, char name[WORD_SIZE]) {
    char word[LONGEST_NAME + 2] = "";
    for (size_t length = 0, parted = 0; *part && length < LONGEST_NAME; part++) {
        bool counts = isalnum((unsigned char)*part);
        if (counts && parted && length > 0) word[length++] = '-';
        if (counts) word[length++] = (char)tolower((unsigned char)*part);
        parted = !counts;
    }
    bool is_skill = false;
    for (const char *const *skill = SKILL_NAMES; *skill; skill++) is_skill |= strcmp(word, *skill) == 0;
    snprintf(name, WORD_SIZE, "%s%s", isalpha((unsigned char)*word) && !is_skill ? "" : "my-", *word ? word : "mod");
}

/* Text that can stand between the quotes of a script or a level. */
static void make_title(const char *part, char *title, size_t room) {
    Buffer text = {0};
    for (const char *end = part + strlen(part); part < end;) {
        uint32_t letter = text_next(&part, end);
        bool is_quote = letter == '"' || letter == '\\' || (letter >= 0x2018 && letter <= 0x201f);
        text_put(&text, is_quote ? '\'' : letter == '-' || letter == '_' ? ' ' : letter);
    }
    text_printable(buffer_text(&text), title, room);
    if (!title[strspn(title, " ")]) snprintf(title, room, "My mod");
    title[0] = (char)toupper((unsigned char)title[0]);
    buffer_free(&text);
}

static void quote_for_shell(const char *path, Buffer *quoted) {
    bool plain = true;
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') length--;
    for (size_t i = 0; i < length; i++) plain &= isalnum((unsigned char)path[i]) || strchr("-_./", path[i]);
    buffer_print(quoted, "%s%s", plain ? "" : "'", *path == '-' ? "./" : "");
    for (size_t i = 0; i < length; i++) buffer_print(quoted, path[i] == '\'' ? "%c\\''" : "%c", path[i]);
    buffer_print(quoted, "%s", plain ? "" : "'");
}

/* Where the type definitions and the library are, as the inside of a JSON string. */
static void find_scripts(Buffer *escaped) {
    char bundle[PATH_SIZE], scripts[PATH_SIZE + 16], folder[PATH_SIZE] = "";
    if (bundle_find(bundle, NULL) && snprintf(scripts, sizeof scripts, "%s/scripts", bundle) > 0)
        disk_resolve(scripts, folder);
    json_t *string = json_text(folder, strlen(folder));
    char *dumped = json_dumps(string, JSON_ENCODE_ANY);
    if (dumped) buffer_append(escaped, dumped + 1, strlen(dumped) - 2);
    free(dumped);
    json_decref(string);
}

static const char *template_of(const char *game, const char *kind, char folder[PATH_SIZE]) {
    snprintf(folder, PATH_SIZE, TEMPLATES "/%s/%s", game, kind);
    return folder;
}

static bool choose_template(Plan *plan, const char *from, Error *error) {
    Names games = catalog_games();
    Sources *sources = sources_create();
    Buffer known = {0};
    for (size_t i = 0; i < games.count; i++) {
        Game *game = sources ? game_load(sources, games.items[i], ROLE_RULES, NULL) : NULL;
        Names kinds = game ? template_kinds(game->name, game->has_bot) : (Names){0};
        for (size_t k = 0; k < kinds.count; k++) {
            buffer_print(&known, k == 0 ? "\n  " : "  ");
            size_t start = known.size;
            buffer_print(&known, "%s/%s", games.items[i], kinds.items[k]);
            if (known.failed || strcmp(known.data + start, from) != 0) continue;
            plan->seats = game->usual_players;
            snprintf(plan->game, sizeof plan->game, "%s", games.items[i]);
            snprintf(plan->kind, sizeof plan->kind, "%s", kinds.items[k]);
        }
        names_free(&kinds);
        game_destroy(game);
    }
    if (!*plan->game) error_add(error, "there is no \"%s\" to start from; there are:%s", from, buffer_text(&known));
    sources_destroy(sources);
    buffer_free(&known);
    names_free(&games);
    return *plan->game;
}

/* The new bot takes the first seat, and the game's own the rest. */
static void seat_bot(Plan *plan) {
    buffer_truncate(&plan->players, 0);
    buffer_print(&plan->players, "bot:%s", plan->name);
    for (int seat = 2; seat <= plan->seats; seat++) buffer_print(&plan->players, ",bot");
}

static bool copy_default_level(Plan *plan, Error *error) {
    char path[128];
    snprintf(path, sizeof path, "levels/%s/%s.level", plan->game, plan->name);
    Sources *sources = sources_create();
    const Source *level = sources ? locate_level(sources, plan->game, error) : NULL;
    Draft *draft = level ? drafts_open(&plan->drafts, path) : NULL;
    if (draft) buffer_append(&draft->text, level->bytes.data, level->bytes.size);
    sources_destroy(sources);
    return draft != NULL || (!error->failed && error_out_of_memory(error));
}

static bool draft(Plan *plan, Error *error) {
    char own[PATH_SIZE];
    template_of(plan->game, plan->kind, own);
    drafts_free(&plan->drafts);
    seat_bot(plan);
    if (strcmp(plan->kind, "level") == 0 && !data_is_folder(own) && !copy_default_level(plan, error)) return false;
    const Filling fillings[] = {{"__name__", plan->name},
                                {"__title__", plan->title},
                                {"__game__", plan->game},
                                {"__path__", buffer_text(&plan->quoted_folder)},
                                {"__scripts__", buffer_text(&plan->scripts)},
                                {"__players__", buffer_text(&plan->players)},
                                {NULL}};
    if (!drafts_add_template(&plan->drafts, TEMPLATES "/mod", fillings, error)) return false;
    if (!*plan->game) return drafts_add_template(&plan->drafts, TEMPLATES "/game", fillings, error);
    return drafts_add_template(&plan->drafts, template_of("any", plan->kind, (char[PATH_SIZE]){0}), fillings, error) &&
           drafts_add_template(&plan->drafts, own, fillings, error);
}

/* Gives the file's path within the mod. */
static const char *place_of(const Plan *plan, const Draft *file, char path[PATH_SIZE]) {
    int length = snprintf(path, PATH_SIZE, "%s/", plan->folder);
    snprintf(path + length, PATH_SIZE - (size_t)length, "%s%s", strcmp(file->path, EDITOR_SETTINGS) == 0 ? "." : "",
             file->path);
    return path + length;
}

/* The files at a mod's root serve all of it, so those that are there already are simply left. */
static bool is_shared(const Draft *file) { return !strchr(file->path, '/'); }

/* A name is taken if the new mod would replace a file of Carom's, or of another mod's. */
static bool draft_under_free_name(Plan *plan, Error *error) {
    for (int attempt = 2;; attempt++) {
        if (!draft(plan, error)) return false;
        bool taken = false;
        for (const Draft *file = plan->drafts.items; file < plan->drafts.items + plan->drafts.count; file++) {
            char path[PATH_SIZE];
            place_of(plan, file, path);
            if (!is_shared(file) && disk_stamp(path))
                return error_add(error, "\"%s\" is there already, so nothing was written; choose another folder", path);
            taken |= !is_shared(file) && data_exists(file->path);
        }
        if (!taken) return true;
        if (attempt == 100) return error_add(error, "this template would replace a file, whatever the mod were called");
        if (attempt > 2) *strrchr(plan->name, '-') = '\0';
        snprintf(plan->name + strlen(plan->name), WORD_SIZE - strlen(plan->name), "-%d", attempt);
    }
}

static bool write_files(const Plan *plan, Error *error) {
    Buffer written = {0};
    const char *next = "";
    for (const Draft *file = plan->drafts.items; file < plan->drafts.items + plan->drafts.count && !error->failed;
         file++) {
        char path[PATH_SIZE];
        const char *within = place_of(plan, file, path);
        if (strcmp(file->path, NEXT_STEPS) == 0) next = buffer_text(&file->text);
        else if (disk_stamp(path)) continue;
        else if (!disk_make_folders(path, 0777))
            error_add(error, "\"%s\" cannot be written: %s", path, strerror(errno));
        else if (disk_write(path, file->text.data, file->text.size, error)) buffer_print(&written, "  %s\n", within);
    }
    if (!error->failed)
        printf("Wrote in %s:\n%s\nNext, try:\n", buffer_text(&plan->quoted_folder), buffer_text(&written));
    while (!error->failed && *next) {
        size_t length = strcspn(next, "\n");
        printf("  %.*s\n", (int)length, next);
        next += length + (next[length] != '\0');
    }
    buffer_free(&written);
    return !error->failed;
}

static int run(Arguments *arguments, Error *error) {
    Plan plan = {arguments->operands.items[0]};
    const char *from = arguments->options[OPTION_FROM];
    if (!*plan.folder || strlen(plan.folder) > PATH_SIZE / 2) {
        error_add(error, "carom new needs the path of a folder, of at most %d bytes", PATH_SIZE / 2);
        return EXIT_USAGE;
    }
    if (!arguments_mount(arguments, plan.folder, error)) return EXIT_FAILED;
    if (from && !choose_template(&plan, from, error)) return EXIT_USAGE;
    char part[PATH_SIZE];
    last_part(plan.folder, part);
    make_name(part, plan.name);
    make_title(part, plan.title, sizeof plan.title);
    quote_for_shell(plan.folder, &plan.quoted_folder);
    find_scripts(&plan.scripts);
    bool made = draft_under_free_name(&plan, error) && write_files(&plan, error);
    buffer_free(&plan.quoted_folder);
    buffer_free(&plan.scripts);
    buffer_free(&plan.players);
    drafts_free(&plan.drafts);
    return made ? EXIT_OK : EXIT_FAILED;
}

const Command COMMAND_NEW = {
    "new",
    "PATH",
    "Writes a working mod to start from",
    "It is a small game named for the folder, with a level, a bot, a test, and settings for an editor's completion.\n"
    "With --from, it adds to a game instead: GAME/level, GAME/bot, or more that the game offers, such as GAME/rules.\n"
    "\"carom list GAME\" shows those. PATH may be a mod already, and no file is ever overwritten.",
    1,
    1,
    1 << OPTION_FROM | 1 << OPTION_MOD,
    run,
};
