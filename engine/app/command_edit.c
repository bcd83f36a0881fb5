#include "app/shell.h"
#include "match/locate.h"

static int run(Arguments *arguments, Error *error) {
    const char *level = arguments->operands.items[0];
    bool is_new = path_ends_with(level, ".level") && !disk_is_file(level);
    char folder[PATH_SIZE];
    const char *existing = level; /* a new file's mod is found from its folder */
    if (is_new && path_beside(level, ".", folder)) existing = *folder ? folder : ".";
    if (!arguments_mount(arguments, existing, error)) return EXIT_FAILED;
    Sources *sources = sources_create();
    bool found = sources ? is_new || locate_level(sources, level, error) : error_out_of_memory(error);
    sources_destroy(sources);
    return found ? shell_run(arguments, error) : EXIT_FAILED;
}

const Command COMMAND_EDIT = {
    "edit",
    "LEVEL",
    "Opens the level editor",
    "LEVEL is a file, a bundled level (GAME/NAME) or a game's name. A NAME.level that does not exist is started.\n"
    "One that cannot be written is saved as a copy, in your own folder.",
    1,
    1,
    1 << OPTION_SEED | 1 << OPTION_PLAYERS | 1 << OPTION_MOD | 1 << OPTION_QUALITY,
    run,
};
