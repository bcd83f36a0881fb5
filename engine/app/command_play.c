#include "app/shell.h"
#include "match/replay.h"

static int run(Arguments *arguments, Error *error) {
    const char *level = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    if (!arguments_mount(arguments, level, error)) return EXIT_FAILED;
    if (!level) return shell_run(arguments, error);

    /* A fault in a file is shown in the window, where it can be mended and tried again. It ends the
     * program only if there is no such level, the players do not suit it, or no window can be had. */
    Session session;
    Error fault = {0};
    arguments->session.first_is_human = true;
    replay_or_level_open(&session, level, &arguments->session, &fault);
    bool exists = session.level || (session.sources && game_exists(session.sources, level));
    int status = session.misuse ? EXIT_USAGE : !exists ? EXIT_FAILED : EXIT_OK;
    session_close(&session);
    if (status == EXIT_OK) status = shell_run(arguments, error);
    if (status != EXIT_OK && fault.failed) error_add(error, "%s", carom_error_message(&fault));
    carom_error_clear(&fault);
    return status;
}

const Command COMMAND_PLAY = {
    "play",
    "LEVEL",
    "Plays in a window",
    "LEVEL is a file, a bundled level (GAME/NAME), a game's name, or a save. You take the first seat, and "
    "medium bots the rest.",
    1,
    1,
    MATCH_OPTIONS,
    run,
};

const Command COMMAND_MENU = {
    "", "", "Opens the menu", "", 0, 0, (MATCH_OPTIONS | NETWORK_OPTIONS) & ~(1U << OPTION_PLAYERS), run};
