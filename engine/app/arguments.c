#include "app/arguments.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "base/workers.h"
#include "level/number.h"
#include "net/wire.h"

enum { MOST_REPEATS = 1000000 };

static const struct {
    const char *name, *value, *help;
} OPTIONS[OPTION_COUNT] = {
    [OPTION_SEED] = {"--seed", "N", "fixes the match's luck"},
    [OPTION_PLAYERS] = {"--players", "LIST",
                        "who sits where, from human, none, bot:easy, bot:medium, bot:hard, and a mod's bot:NAME"},
    [OPTION_MOD] = {"--mod", "PATH", "lays a mod's folder or zip over the bundled data; may be repeated"},
    [OPTION_RECORD] = {"--record", "FILE", "writes a replay"},
    [OPTION_THREADS] = {"--threads", "N", "lets the physics use N threads, which changes no result"},
    [OPTION_SECONDS] = {"--seconds", "S", "stops after S seconds of play"},
    [OPTION_INPUTS] = {"--inputs", "FILE", "plays the human seats from lines of TICK SEAT ACTION VALUE..."},
    [OPTION_SCREENSHOT] = {"--screenshot", "FILE.png", "saves a picture of the last moment; needs no display"},
    [OPTION_TRACE] = {"--trace", "FILE.csv", "writes every moving body's state at every tick"},
    [OPTION_JSON] = {"--json", NULL, "prints the outcome as JSON"},
    [OPTION_VERIFY] = {"--verify", NULL, "simulates it again with no window, and compares"},
    [OPTION_QUALITY] = {"--quality", "NAME", "draws at low, medium or high quality, whatever the settings say"},
    [OPTION_BIND] = {"--bind", "ADDRESS", "hosts on only this one of the machine's addresses"},
    [OPTION_PORT] = {"--port", "N", "hosts on this UDP port, or with 0 on any; 24637 if not given"},
    [OPTION_CODE] = {"--code", "CODE", "what a guest must give to join; a host makes one up if not given"},
    [OPTION_NAME] = {"--name", "NAME", "what others see you called"},
    [OPTION_SEATS] = {"--seats", "N", "how many seats there are in all"},
    [OPTION_LEVEL] = {"--level", "FILE", "your copy of the host's level, if it is not installed"},
    [OPTION_NO_WINDOW] = {"--no-window", NULL, "runs in the terminal"},
    [OPTION_WAIT] = {"--wait", "S", "with no window, starts after S seconds, with bots in the open seats"},
    [OPTION_SPEED] = {"--speed", "N", "with no window, plays N times as fast as the clock"},
    [OPTION_FROM] = {"--from", "GAME/KIND", "starts from an addition to a game, such as a level or a bot"},
    [OPTION_REPEAT] = {"--repeat", "N", "plays N seeds, from --seed on, and sums up the wins and the scores"},
};

void command_print_help(const Command *command) {
    printf("Usage: carom %s %s%s\n\n%s.\n%s\n\nOptions:\n", command->name, command->operands,
           command->options ? " [OPTIONS]" : "", command->summary, command->details);
    for (int i = 0; i < OPTION_COUNT; i++)
        if (command->options >> i & 1)
            printf("  %s %-*s %s\n", OPTIONS[i].name, 21 - (int)strlen(OPTIONS[i].name),
                   OPTIONS[i].value ? OPTIONS[i].value : "", OPTIONS[i].help);
    printf("  %-22s shows this\n", "--help");
}

static bool read_whole(const Arguments *arguments, Option option, uint64_t least, uint64_t most, uint64_t *number,
                       Error *error) {
    const char *text = arguments->options[option];
    if (!text) return true;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (*text && !text[strspn(text, "0123456789")] && errno == 0 && *number >= least && *number <= most) return true;
    return error_add(error, "%s needs a whole number from %llu to %llu, not \"%s\"", OPTIONS[option].name,
                     (unsigned long long)least, (unsigned long long)most, text);
}

static bool read_number(const Arguments *arguments, Option option, double least, double most, double *number,
                        Error *error) {
    const char *text = arguments->options[option];
    return !text || (*text && !*number_scan(text, 0, number) && *number >= least && *number <= most) ||
           error_add(error, "%s needs a number from %g to %g, such as 2.5, not \"%s\"", OPTIONS[option].name, least,
                     most, text);
}

static bool read_values(Arguments *arguments, Error *error) {
    SessionOptions *session = &arguments->session;
    *session = (SessionOptions){.seed = 1, .players.count = -1};
    uint64_t threads = 1;
    if (!read_whole(arguments, OPTION_SEED, 0, UINT64_MAX, &session->seed, error) ||
        !read_whole(arguments, OPTION_THREADS, 1, WORKERS_MOST, &threads, error))
        return false;
    session->threads = (int)threads;
    uint64_t port = USUAL_PORT, seats = 0;
    arguments->speed = 1;
    if (!read_number(arguments, OPTION_SECONDS, 0, 1e9, &arguments->seconds, error) ||
        !read_number(arguments, OPTION_WAIT, 0, 1e9, &arguments->wait, error) ||
        !read_number(arguments, OPTION_SPEED, 0.1, FASTEST_HOST, &arguments->speed, error) ||
        !read_whole(arguments, OPTION_REPEAT, 1, MOST_REPEATS, &arguments->repeat, error) ||
        !read_whole(arguments, OPTION_PORT, 0, UINT16_MAX, &port, error) ||
        !read_whole(arguments, OPTION_SEATS, 1, MOST_SEATS, &seats, error))
        return false;
    arguments->port = (int)port;
    arguments->seats = seats > 0 ? (int)seats : -1;
    const char *code = arguments->options[OPTION_CODE];
    if (code && (strlen(code) < 4 || strlen(code) >= CODE_SIZE))
        return error_add(error, "--code needs 4 to %d letters", CODE_SIZE - 1);
    const char *quality = arguments->options[OPTION_QUALITY] ? arguments->options[OPTION_QUALITY] : "high";
    while (QUALITY_NAMES[arguments->quality] && strcmp(quality, QUALITY_NAMES[arguments->quality]) != 0)
        arguments->quality++;
    if (!QUALITY_NAMES[arguments->quality])
        return error_add(error, "--quality needs low, medium or high, not \"%s\"", quality);
    return !arguments->options[OPTION_PLAYERS] ||
           players_parse(arguments->options[OPTION_PLAYERS], &session->players, error);
}

/* Reads the option at `*words`, and moves past its value if that is a word of its own. */
static bool read_option(Arguments *arguments, char ***words, Error *error) {
    const char *word = **words, *value = strchr(word, '=');
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    Suggestion suggestion = {.wrong = name};
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (!(arguments->command->options >> i & 1)) continue;
        suggestion_offer(&suggestion, OPTIONS[i].name);
        if (strcmp(name, OPTIONS[i].name) != 0) continue;
        if (value && !OPTIONS[i].value) return error_add(error, "%s takes no value", name);
        if (!value && OPTIONS[i].value && (!(*words)[1] || strncmp((*words)[1], "--", 2) == 0))
            return error_add(error, "%s needs a value: %s %s", name, name, OPTIONS[i].value);
        if (value) arguments->options[i] = value + 1;
        else arguments->options[i] = OPTIONS[i].value ? *++*words : "";
        return i != OPTION_MOD || array_push(&arguments->mods, arguments->options[i]) || error_out_of_memory(error);
    }
    if (arguments->command->passes_options) return array_push(&arguments->operands, word) || error_out_of_memory(error);
    return error_add(error, "there is no option %s here%s", name, suggestion_hint(&suggestion));
}

bool arguments_parse(Arguments *arguments, char **words, Error *error) {
    const Command *command = arguments->command;
    for (bool options_ended = false; *words; words++) {
        if (options_ended || **words != '-') {
            if (!array_push(&arguments->operands, *words)) return error_out_of_memory(error);
        } else if (strcmp(*words, "--") == 0) {
            options_ended = true;
        } else if (!read_option(arguments, &words, error)) {
            return false;
        }
    }
    if (arguments->operands.count < command->least_operands)
        return error_add(error, "carom %s needs %s", command->name, command->operands);
    if (arguments->operands.count > command->most_operands)
        return error_add(error, "\"%s\" is one argument too many", arguments->operands.items[command->most_operands]);
    return read_values(arguments, error);
}

void arguments_free(Arguments *arguments) {
    array_free(&arguments->operands);
    array_free(&arguments->mods);
}

bool arguments_suit_window(const Arguments *arguments, Error *error) {
    const Option windowless[] = {OPTION_WAIT, OPTION_SPEED, OPTION_SECONDS, OPTION_JSON};
    if (arguments->options[OPTION_NO_WINDOW])
        return !players_have_person(&arguments->session.players) ||
               error_add(error, "with no window, no person can play here");
    for (size_t i = 0; i < COUNT_OF(windowless); i++)
        if (arguments->options[windowless[i]])
            return error_add(error, "%s goes with --no-window", OPTIONS[windowless[i]].name);
    return true;
}

const char *arguments_name(const Arguments *arguments) {
    return arguments->options[OPTION_NAME] ? arguments->options[OPTION_NAME]
           : getenv("USER")                ? getenv("USER")
                                           : "Guest";
}

bool arguments_mount(const Arguments *arguments, const char *path, Error *error) {
    char folder[PATH_SIZE];
    if (path && mod_find_above(path, folder) && !mods_mount(arguments->mounted, folder, error)) return false;
    for (size_t i = 0; i < arguments->mods.count; i++)
        if (!mods_mount(arguments->mounted, arguments->mods.items[i], error)) return false;
    return true;
}
