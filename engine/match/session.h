/* A session: one match, with those who sit at it. */
#ifndef MATCH_SESSION_H
#define MATCH_SESSION_H

#include "match/bot.h"

typedef struct {
    uint64_t seed;
    Players players;
    bool first_is_human; /* for the usual players; so are all, in a game with no bot */
    bool with_looks;     /* something will draw it */
    bool live;           /* someone is waiting on it, so bots think in the background */
    int threads;
    int open_seats; /* if not 0, empty seats follow the players: up to this many in all, or if negative as suits the
                       game */
} SessionOptions;

typedef struct {
    int64_t tick;
    uint64_t hash;
} Checksum;

typedef struct Session {
    Sources *sources;
    const Source *level;
    SessionOptions options;
    Game *game;
    Match *match;
    Setting setting;
    Snapshot start;                 /* if it is live: the match as it began */
    const struct Session *original; /* if it only borrows that one's game and setting */
    Bot *bots[MOST_SEATS];
    bool has_tried_roles; /* its view and its bot have been loaded once, for the scripts that they read */
    bool misuse;          /* opening failed because the players do not suit the game */

    Inputs pending; /* from people, in order of tick */
    size_t pending_done;
    uint64_t checked_calls;
    uint64_t swaps;      /* how often its game and match have been replaced */
    int64_t sound_until; /* the tick from which it last set out */

    bool recording; /* it keeps the next two, until someone empties them */
    Inputs history; /* all that the match was given */
    ARRAY(Checksum) checksums;
    struct Recorder *recorder; /* optional */

    Notices notices, fresh; /* for a view to take; and those of the last step */
    /* Optional: told what the rules announce, and why they refuse an input, which is then given too. */
    void (*listener)(void *context, const char *text, const Input *refused);
    void *listener_context;
} Session;

/* `name` is a file, a bundled level as GAME/NAME, or a game. Close the session even if this fails. It must not move. */
bool session_open(Session *session, const char *name, const SessionOptions *options, Error *error);
/* The same, for `sources` and `level` that are already set. */
bool session_begin(Session *session, const SessionOptions *options, Error *error);
/* A second match of the same level, with nobody seated, to restore snapshots into. Close it before the original. */
bool session_open_twin(Session *twin, const Session *original, Error *error);
/* A second match of the same level and players, with scripts of its own, to restore a snapshot into. It borrows
 * nothing.
 */
bool session_open_alike(Session *session, const Session *original, Error *error);
/* Swaps all that comes from their files: sources, game, match and bots. */
void session_swap(Session *session, Session *other);
void session_close(Session *session);

/* From now on, it gathers notices. */
void session_watch(Session *session);
/* Reads every script that its game could want, so that its sources hold them. */
void session_read_all_scripts(Session *session);
/* Changes who is in a seat. */
bool session_seat(Session *session, int seat, Player player, Error *error);

/* Runs to tick `end`, or the match's. A live session stops short rather than wait for a bot. */
bool session_advance(Session *session, int64_t end, Error *error);
/* Gives a person's input to the next tick. It is ignored unless its seat is a human's at this machine. */
bool session_input(Session *session, Input input);
/* Gives an input to its own tick, or the next if that has passed. */
bool session_schedule(Session *session, Input input);
/* Whether it is held up by a bot that is thinking. */
bool session_is_waiting(const Session *session);
/* Whether the match can go on only when a person, or nobody, acts. */
bool session_is_stalled(const Session *session);

#endif
