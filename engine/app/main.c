/* The program: it finds the command, mounts the data, and reports what went wrong. */
#include <stdio.h>
#include <string.h>

#include "app/arguments.h"
#include "base/bundle.h"
#include "base/text.h"

static const Command *const COMMANDS[] = {&COMMAND_PLAY, &COMMAND_SIM,  &COMMAND_REPLAY, &COMMAND_HOST,
                                          &COMMAND_JOIN, &COMMAND_NEW,  &COMMAND_EDIT,   &COMMAND_CHECK,
                                          &COMMAND_TEST, &COMMAND_LIST, &COMMAND_TOOL};

#ifdef SANITIZED
/* Keeps graphics drivers loaded, or the leak checker would blame Carom for what they held. */
int dlclose(void *library) {
    (void)library;
    return 0;
}

/* Where a driver's thread-local block lies 16 bytes into a page, the leak checker takes the bytes before it for a
 * header that only an old C library wrote, and crashes. It finds those blocks without the interception too. */
const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }

/* SDL leaves D-Bus running when it quits. */
const char *__lsan_default_suppressions(void) { return "leak:libdbus-1"; }
#endif

static void print_help(void) {
    printf(
        "Carom: ball games, with their rules in Lua and their levels in text.\n\nUsage: carom [COMMAND]\n\n  %-22s%s\n",
        "carom", COMMAND_MENU.summary);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        printf("  carom %s %-*s%s\n", COMMANDS[i]->name, 15 - (int)strlen(COMMANDS[i]->name), COMMANDS[i]->operands,
               COMMANDS[i]->summary);
    printf("\nEvery command has --help, and carom --version gives the version.\n");
}

static bool has_word(char **words, const char *word) {
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, word) == 0) return true;
    return false;
}

static const Command *find_command(const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(COMMANDS[i]->name, name) == 0) return COMMANDS[i];
        suggestion_offer(&suggestion, COMMANDS[i]->name);
    }
    error_add(error, "there is no command \"%s\"%s", name, suggestion_hint(&suggestion));
    return NULL;
}

static int run(Arguments *arguments, char **words, Error *error) {
    bool named = *words && **words != '-' && strcmp(*words, "help") != 0;
    arguments->command = named ? find_command(*words++, error) : &COMMAND_MENU;
    if (!arguments->command) return EXIT_USAGE;
    arguments->wants_help = has_word(words, "--help") || has_word(words, "-h") || (!named && has_word(words, "help"));
    if (arguments->wants_help && !(arguments->command->passes_options && **words != '-')) {
        if (named) command_print_help(arguments->command);
        else print_help();
        return EXIT_OK;
    }
    if (!named && has_word(words, "--version")) return puts("carom " CAROM_VERSION) < 0;
    if (!arguments_parse(arguments, words, error)) return EXIT_USAGE;
    if (!bundle_mount(NULL, error)) return EXIT_FAILED;
    if (!arguments->command->ignores_installed_mods) mods_mount_installed(arguments->mounted);
    return arguments->command->run(arguments, error);
}

int main(int count, char **words) {
    Arguments arguments = {.mounted = &(Mods){0}};
    Error error = {0};
    int status = run(&arguments, words + (count > 0), &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_OK) {
        error_add(&error, "the output could not be written");
        status = EXIT_FAILED;
    }
    if (error.failed) fprintf(stderr, "%s\n", carom_error_message(&error));
    const char *name = arguments.command ? arguments.command->name : "";
    if (status == EXIT_USAGE) fprintf(stderr, "Try \"carom %s%s--help\".\n", name, *name ? " " : "");
    carom_error_clear(&error);
    mods_free(arguments.mounted);
    arguments_free(&arguments);
    data_close();
    return status;
}
