/* A showing: one match in the window, whether it is played here, watched again, hosted or joined. */
#ifndef APP_SHOWING_H
#define APP_SHOWING_H

#include "app/console.h"
#include "app/reload.h"
#include "app/shell.h"
#include "match/replay.h"
#include "net/client.h"
#include "net/server.h"

typedef enum { SHOWING_PLAY, SHOWING_DEMO, SHOWING_REPLAY, SHOWING_HOST, SHOWING_JOIN } ShowingKind;

struct Showing {
    Shell *shell;
    ShowingKind kind;
    char name[PATH_SIZE]; /* of a level, a file or a host */
    char code[CODE_SIZE], own_name[NAME_SIZE];
    SessionOptions options;

    pthread_t loader;
    bool loading;
    atomic_bool loaded, cancelled;
    Error error;

    Session own; /* unless it is joined */
    ReplayFacts facts;
    Server server;
    Client client;
    Journal journal;
    Stage stage;
    bool open, recorded;
    Sources *drafts;       /* the editor's texts, which stand in for files; then no recording is kept */
    uint64_t staged_swaps; /* the session's, when the stage was opened */
    Target picture;
    bool view_failed; /* so that picture stands in for it */

    bool is_from_files; /* and not from a recording, which has its own */
    Reload reload;
    Console console;
};

/* Starts to load on a thread of its own. The fields from `shell` to `options` must be set, and it must not move. */
void showing_load(Showing *showing);
/* Opens a session on its level as the files, or its drafts, now are. Close the session even if this fails. */
void showing_open_level(const Showing *showing, Session *session, const SessionOptions *options, Error *error);
/* Writes its recordings, and empties it of all but what `reload` has noted. */
void showing_close(Showing *showing);
/* The same, for a match that is not fit to be saved. */
void showing_abort(Showing *showing);

/* These leave why they failed in `error`. */
bool showing_start(Showing *showing);
/* Starts its view again, from the session's present game and match. */
bool showing_restage(Showing *showing);
bool showing_advance(Showing *showing, double seconds);
/* Goes to a time in its past. A match that is being played then stands, until it is resumed. */
bool showing_seek(Showing *showing, double time);
bool showing_undo(Showing *showing);
/* Plays on from where it stands. In a replay where nobody played, a person takes the first seat. */
bool showing_resume(Showing *showing);

/* The session that holds what has really happened, and who plays it. */
Session *showing_session(Showing *showing);
const Players *showing_players(const Showing *showing);

#endif
