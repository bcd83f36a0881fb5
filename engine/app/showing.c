#include "app/showing.h"

#include <stdio.h>
#include <string.h>

#include "app/report.h"
#include "app/shelf.h"
#include "base/workers.h"
#include "match/edition.h"
#include "match/locate.h"

enum { LEAST_KEPT_TICKS = 2 * CAROM_TICK_RATE, LARGEST_DRIFT = 30 /* ticks */ };

static const double DRIFT_RATE = 3; /* 1/s at which a guest's clock is drawn to where it should be */

static const double LONGEST_GO = 0.5; /* s: slow rules then slow the match, and the window still answers */

Session *showing_session(Showing *showing) {
    return showing->kind == SHOWING_JOIN ? &showing->client.confirmed : &showing->own;
}

const Players *showing_players(const Showing *showing) {
    return showing->kind == SHOWING_JOIN     ? &showing->client.roster.players
           : showing->kind == SHOWING_REPLAY ? &showing->facts.players
                                             : &showing->own.options.players;
}

void showing_open_level(const Showing *showing, Session *session, const SessionOptions *options, Error *error) {
    *session = (Session){.sources = sources_create()};
    bool ready = session->sources != NULL;
    const Source *draft;
    for (size_t i = 0; ready && showing->drafts && (draft = sources_at(showing->drafts, i)); i++)
        ready = sources_put(session->sources, draft->path, draft->on_disk, draft->bytes.data, draft->bytes.size);
    if (!ready) error_out_of_memory(error);
    else session->level = locate_level(session->sources, showing->name, error);
    if (session->level) session_begin(session, options, error);
}

static void *load(void *context) {
    Showing *showing = context;
    ClientOptions joining = {showing->name,
                             showing->code,
                             showing->own_name,
                             showing->shell->arguments->options[OPTION_LEVEL],
                             players_brought(&showing->options.players),
                             true,
                             &showing->cancelled};
    if (showing->kind == SHOWING_JOIN) client_join(&showing->client, &joining, &showing->error);
    else if (showing->kind == SHOWING_REPLAY)
        replay_open(&showing->own, showing->name, showing->options, &showing->facts, &showing->error);
    else if (showing->drafts) showing_open_level(showing, &showing->own, &showing->options, &showing->error);
    else replay_or_level_open(&showing->own, showing->name, &showing->options, &showing->error);
    atomic_store(&showing->loaded, true);
    return NULL;
}

void showing_load(Showing *showing) {
    showing->is_from_files = showing->kind != SHOWING_REPLAY && !replay_is_file(showing->name);
    showing->loading = thread_start(&showing->loader, load, showing);
    if (!showing->loading) load(showing);
}

static void finish_loading(Showing *showing) {
    if (showing->loading) pthread_join(showing->loader, NULL);
    showing->loading = false;
}

static bool go(void *context, int64_t tick, Error *error) {
    Showing *showing = context;
    if (showing->kind == SHOWING_JOIN) return client_advance(&showing->client, tick, error);
    Session *session = &showing->own;
    if (session->recorder && !session->recorder->writing)
        return !edition_covers(session, tick) || playback_seek(session, tick, error); /* a stage has one match */
    double until = clock_now() + LONGEST_GO;
    for (int64_t next = match_tick(session->match) + 1; next <= tick && clock_now() < until; next++) {
        if (!session_advance(session, next, error)) return false;
        if (match_tick(session->match) < next) break;
    }
    return true;
}

/* A match goes on even if its recording cannot be kept. */
static void begin_playing(Showing *showing) {
    Session *session = showing_session(showing);
    session->listener = report_announcement;
    session->listener_context = session->match;
    showing->stage.played = showing->kind == SHOWING_JOIN ? &showing->client.ahead : session;
    if (showing->drafts) return;
    showing->recorded = true;
    if (!shelf_new_path(SHELF_REPLAYS, session, showing->journal.path, &showing->shell->news) ||
        !journal_start(&showing->journal, session, showing_players(showing), &showing->shell->news))
        showing->journal.path[0] = '\0';
}

static bool open_stage(Showing *showing, Error *error) {
    Session *session = showing_session(showing);
    bool joined = showing->kind == SHOWING_JOIN;
    Feed feed = {joined ? showing->client.ahead.match : session->match,
                 joined ? &showing->client.notices : &session->notices, go, showing};
    feed.match->profile = &showing->shell->profile;
    showing->staged_swaps = session->swaps;
    bool opened = stage_open(&showing->stage, session, feed, showing->shell->canvas, error);
    showing->stage.players = showing_players(showing);
    if (showing->kind != SHOWING_DEMO) showing->stage.mixer = showing->shell->mixer;
    return opened;
}

bool showing_restage(Showing *showing) {
    Session *played = showing->stage.played;
    double blend = showing->stage.blend;
    stage_close(&showing->stage);
    console_close(&showing->console);
    watch_free(&showing->reload.watch);
    showing->own.listener_context = showing->own.match;
    showing->view_failed = !open_stage(showing, &showing->error);
    showing->stage.played = played;
    showing->stage.blend = blend;
    return !showing->view_failed;
}

static bool start(Showing *showing, Error *error) {
    Session *session = showing_session(showing);
    const Arguments *arguments = showing->shell->arguments;
    ServerOptions hosting = {arguments->options[OPTION_BIND], arguments->port, arguments->options[OPTION_CODE],
                             showing->own_name, 1};
    if (showing->kind == SHOWING_HOST && !server_open(&showing->server, session, &hosting, error)) return false;
    if (showing->kind == SHOWING_HOST) report_hosting(showing->server.address, showing->server.code);
    session_watch(session);
    if ((showing->kind == SHOWING_REPLAY && !playback_seek(session, 0, error)) || !open_stage(showing, error))
        return false;
    if (showing->kind == SHOWING_DEMO || showing->kind == SHOWING_REPLAY) return true;
    if (!session->recorder && !recorder_start(session, false, error)) return false;
    begin_playing(showing);
    return true;
}

bool showing_start(Showing *showing) {
    finish_loading(showing);
    return showing->open = !showing->error.failed && start(showing, &showing->error);
}

static bool advance_guest(Showing *showing, double seconds) {
    Client *client = &showing->client;
    if (!client_poll(client, 0, &showing->error)) return false;
    double now = stage_tick(&showing->stage), due = client_due(client),
           usual = now + seconds * CAROM_TICK_RATE * client->speed;
    double drawn = fabs(due - usual) > LARGEST_DRIFT ? due : usual + (due - usual) * lesser(DRIFT_RATE * seconds, 1);
    return stage_go(&showing->stage, client->roster.started ? greater(drawn, now) : now, &showing->error);
}

bool showing_advance(Showing *showing, double seconds) {
    Stage *stage = &showing->stage;
    Server *server = &showing->server;
    if (showing->kind == SHOWING_JOIN) return advance_guest(showing, seconds);
    if (showing->kind != SHOWING_HOST)
        return stage_go(stage, stage_tick(stage) + seconds * stage->speed * CAROM_TICK_RATE, &showing->error);
    bool advanced =
        server_poll(server, 0, &showing->error) &&
        (!server->roster.started || stage_go(stage, stage_tick(stage) + seconds * CAROM_TICK_RATE, &showing->error));
    server_publish(server);
    return advanced;
}

bool showing_seek(Showing *showing, double time) {
    Session *session = &showing->own;
    if (!recorder_stop(session, false, &showing->error)) return false;
    double due = clamp(time * CAROM_TICK_RATE + 1e-6, (double)playback_first(session),
                       (double)playback_last(session) + 1 - 1e-6);
    if (edition_covers(session, (int64_t)due)) return stage_go(&showing->stage, due, &showing->error);
    return playback_seek(session, (int64_t)due, &showing->error) && showing_restage(showing);
}

bool showing_undo(Showing *showing) {
    return playback_undo(&showing->own, &showing->error) &&
           (showing->staged_swaps == showing->own.swaps || showing_restage(showing));
}

bool showing_resume(Showing *showing) {
    Players players = *showing_players(showing);
    if (showing->own.recorder->writing) return true;
    if (showing->kind != SHOWING_REPLAY) return playback_resume(&showing->own, &players, &showing->error);
    players_take_over(&players, showing->own.game);
    if (!players_have_person(&players)) players.seats[0].kind = PLAYER_HUMAN;
    if (!playback_resume(&showing->own, &players, &showing->error)) return false;
    showing->own.recorder->rewound = true;
    showing->kind = SHOWING_PLAY;
    showing->stage.players = showing_players(showing);
    begin_playing(showing);
    return true;
}

static void keep_recordings(Showing *showing) {
    Shell *shell = showing->shell;
    Session *session = showing_session(showing);
    const Players *players = showing_players(showing);
    const char *asked = shell->arguments->options[OPTION_RECORD];
    char unfinished[PATH_SIZE];
    session->recorder->on_chapter = NULL;
    bool brief = match_tick(session->match) < LEAST_KEPT_TICKS && !session->match->progress.finished;
    if (asked) replay_write(session, players, asked, &shell->lost);
    if (showing->journal.path[0] && brief) remove(showing->journal.path);
    else if (showing->journal.path[0] && !showing->error.failed)
        replay_write(session, players, showing->journal.path, &shell->news);
    if (brief || showing->kind != SHOWING_PLAY || showing->error.failed || !players_have_person(players) ||
        !shelf_unfinished_path(session, unfinished, &shell->news))
        return;
    if (!session->match->progress.finished) replay_write(session, players, unfinished, &shell->news);
    else if (strcmp(unfinished, showing->name) == 0) remove(unfinished);
}

void showing_close(Showing *showing) {
    atomic_store(&showing->cancelled, true);
    finish_loading(showing);
    reload_cancel(&showing->reload);
    console_close(&showing->console);
    if (showing->recorded) keep_recordings(showing);
    stage_close(&showing->stage);
    server_close(&showing->server, showing->server.host && showing->own.match->progress.finished);
    client_close(&showing->client);
    session_close(&showing->own);
    sources_destroy(showing->drafts);
    target_free(&showing->picture);
    carom_error_clear(&showing->error);
    *showing = (Showing){showing->shell, .is_from_files = showing->is_from_files, .reload = showing->reload};
}

void showing_abort(Showing *showing) {
    showing->error.failed = true;
    showing_close(showing);
}
