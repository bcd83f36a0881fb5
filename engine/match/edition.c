#include "match/edition.h"

#include <string.h>

#include "base/pack.h"
#include "match/carry.h"
#include "match/recorder.h"

static void write_plain(Session *session, Buffer *bytes) {
    session_read_all_scripts(session);
    sources_write(session->sources, bytes);
    buffer_put_byte(bytes, session->level->on_disk);
    buffer_put_string(bytes, session->level->path);
}

void edition_write(Session *session, size_t number, Buffer *bytes) {
    const Recorder *recorder = session->recorder;
    if (number < recorder->editions.count)
        return buffer_append(bytes, recorder->editions.items[number].data, recorder->editions.items[number].size);
    if (number == 0) return write_plain(session, bytes);
    Buffer plain = {0};
    write_plain(session, &plain);
    bytes->failed |= !bytes_pack_revision(&plain, recorder->editions.items, bytes);
    buffer_free(&plain);
}

bool edition_read(Session *session, Reader *reader) {
    bool read = sources_restore(session->sources, reader), on_disk = reader_byte(reader);
    const char *level = reader_string(reader, PATH_SIZE);
    session->level = read ? sources_read(session->sources, level, on_disk, NULL) : NULL;
    return session->level != NULL;
}

/* The newest edition is kept only once it is left, since until then it can read more files. */
static bool keep_current(Session *session, Error *error) {
    Recorder *recorder = session->recorder;
    if (recorder->edition < recorder->editions.count) return true;
    Buffer bytes = {0};
    edition_write(session, recorder->edition, &bytes);
    if (!bytes.failed && array_push(&recorder->editions, bytes)) return true;
    buffer_free(&bytes);
    return error_out_of_memory(error);
}

static void adopt(Session *session, Session *fresh, size_t number) {
    session_swap(session, fresh);
    Recorder *recorder = session->recorder;
    recorder->edition = number;
    recorder->snapshot.source = recorder->playback.scratch.source = NULL;
}

bool edition_enter(Session *session, size_t number, Error *error) {
    if (!keep_current(session, error)) return false;
    const Buffer *editions = session->recorder->editions.items;
    Buffer plain = {0};
    bool unpacked = number == 0 || bytes_unpack(buffer_reader(&editions[number]), editions, &plain);
    Reader reader = buffer_reader(number == 0 ? editions : &plain);
    Session fresh = {.sources = sources_create()};
    SessionOptions options = session->options;
    options.players = players_all_human(options.players.count);
    options.open_seats = 0;
    bool entered = !fresh.sources ? error_out_of_memory(error)
                   : unpacked && edition_read(&fresh, &reader)
                       ? session_begin(&fresh, &options, error)
                       : error_add(error, "the recording's reloaded files are damaged");
    if (entered) adopt(session, &fresh, number);
    session_close(&fresh);
    buffer_free(&plain);
    return entered;
}

bool edition_begin(Session *session, Session *fresh, bool *kept, Error *error) {
    Snapshot played = {0};
    *kept = !session->match->progress.finished && strcmp(session->game->name, fresh->game->name) == 0 &&
            session->match->progress.seats == fresh->match->progress.seats &&
            match_snapshot(session->match, &played, NULL) &&
            match_carry(fresh->match, &fresh->start, &session->start, &played);
    snapshot_free(&played);
    if (!*kept) return true;
    if (!recorder_stop(session, false, error) || !keep_current(session, error)) return false;
    adopt(session, fresh, session->recorder->editions.count);
    session_read_all_scripts(session);
    session->recorder->rewound = true;
    return recorder_start(session, true, error);
}

bool edition_covers(const Session *session, int64_t tick) {
    const Chronicle *chronicle = &session->recorder->chronicle;
    return chronicle->chapters.items[chronicle_find(chronicle, tick)].edition == session->recorder->edition;
}
