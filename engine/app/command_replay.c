#include <stdio.h>

#include "app/report.h"
#include "app/screenshot.h"
#include "app/shell.h"
#include "match/replay.h"

static bool verify(Session *session, const char *path, Error *error) {
    uint64_t hash;
    if (!playback_verify(session, error) || !match_hash(session->match, &hash, error)) return false;
    printf("%s: verified; %lld ticks of %s, hash %016llx\n", path, (long long)match_tick(session->match),
           session->game->name, (unsigned long long)hash);
    return true;
}

/* A second on; or, since a file can leave any gap between its chapters, the start of the next. */
static int64_t next_stop(const Chronicle *chronicle, int64_t tick) {
    tick += CAROM_TICK_RATE;
    size_t index = chronicle_find(chronicle, tick);
    bool in_gap = tick > chronicle->chapters.items[index].last && index + 1 < chronicle->chapters.count;
    return in_gap ? chronicle->chapters.items[index + 1].first : tick;
}

/* It plays up to the moment, as the viewer would, and so finds out whether it must show the track. */
static bool show_moment(Session *session, const Arguments *arguments, const ReplayFacts *facts, Error *error) {
    int64_t end = arguments->options[OPTION_SECONDS] ? llround(arguments->seconds * CAROM_TICK_RATE) : INT64_MAX;
    for (int64_t tick = playback_first(session); tick < end && tick <= playback_last(session);
         tick = next_stop(&session->recorder->chronicle, tick))
        if (!playback_seek(session, tick, error)) return false;
    if (!playback_seek(session, end, error)) return false;
    if (session->recorder->playback.from_track)
        fputs("This match no longer plays out as it did, so this is from its recorded track.\n", stderr);
    session->options.players = facts->players;
    const char *picture = arguments->options[OPTION_SCREENSHOT];
    return (!picture || screenshot_save(session, picture, arguments->quality, error)) &&
           report_outcome(session, arguments->options[OPTION_JSON], error);
}

static int run(Arguments *arguments, Error *error) {
    const char *path = arguments->operands.items[0], *const *options = arguments->options;
    bool has_moment = options[OPTION_SECONDS] || options[OPTION_JSON] || options[OPTION_SCREENSHOT];
    if (!arguments_mount(arguments, NULL, error)) return EXIT_FAILED;
    Session session;
    ReplayFacts facts;
    bool done = replay_open(&session, path, (SessionOptions){.with_looks = options[OPTION_SCREENSHOT]}, &facts, error);
    if (done && facts.is_cut) {
        Error cut = {0};
        error_add(options[OPTION_VERIFY] ? error : &cut,
                  "%s: the replay is cut short or damaged after %.1f s, and plays only that far", path,
                  tick_time(playback_last(&session)));
        if (cut.failed) fprintf(stderr, "%s\n", carom_error_message(&cut));
        carom_error_clear(&cut);
    }
    done = !error->failed && (!options[OPTION_VERIFY] || verify(&session, path, error)) &&
           (!has_moment || show_moment(&session, arguments, &facts, error));
    session_close(&session);
    if (!done) return EXIT_FAILED;
    return options[OPTION_VERIFY] || has_moment ? EXIT_OK : shell_run(arguments, error);
}

const Command COMMAND_REPLAY = {
    "replay",
    "FILE",
    "Shows a recorded match",
    "A replay carries its own level and scripts, so it needs no mod to be installed. With --seconds, --json or\n"
    "--screenshot it opens no window, and reports that moment, or else the end.",
    1,
    1,
    1 << OPTION_VERIFY | 1 << OPTION_MOD | 1 << OPTION_QUALITY | 1 << OPTION_SECONDS | 1 << OPTION_JSON |
        1 << OPTION_SCREENSHOT,
    run,
};
