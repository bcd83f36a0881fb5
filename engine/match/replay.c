#include "match/replay.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/pack.h"
#include "match/edition.h"

#define MAGIC "CAROMREP"

enum { MAGIC_SIZE = 8, FORMAT = 1 };
enum { BLOCK_START = 1, BLOCK_CHAPTER, BLOCK_END, BLOCK_EDITION };

static const size_t LARGEST = (size_t)1 << 30;

/* Takes the contents. */
static void put_block(Buffer *file, int kind, Buffer *contents) {
    buffer_put_count(file, (uint64_t)kind);
    buffer_put_text(file, contents->data, contents->size);
    buffer_put_u64(file, hash_bytes((uint64_t)kind, contents->data, contents->size));
    file->failed |= contents->failed;
    buffer_free(contents);
}

static void put_start(Buffer *file, Session *session, const Players *players) {
    Buffer start = {0}, packed = {0};
    edition_write(session, 0, &start);
    buffer_put_u64(&start, session->options.seed);
    players_write(players, &start);
    buffer_put_byte(&start, session->recorder->rewound);
    buffer_put_text(&start, session->recorder->chronicle.primer.data, session->recorder->chronicle.primer.size);
    file->failed |= !bytes_pack(&start, NULL, &packed);
    put_block(file, BLOCK_START, &packed);
    buffer_free(&start);
}

/* `edition` is that of the chapter before, and becomes this one's. */
static void put_chapter(Buffer *file, Session *session, const Chapter *chapter, size_t *edition) {
    Buffer block = {0};
    if (chapter->edition != *edition && chapter->edition > 0) edition_write(session, chapter->edition, &block);
    if (chapter->edition != *edition) put_block(file, BLOCK_EDITION, &block);
    *edition = chapter->edition;
    buffer_put_count(&block, (uint64_t)chapter->first);
    buffer_put_count(&block, (uint64_t)(chapter->last - chapter->first));
    buffer_put_byte(&block, chapter->leaps);
    buffer_append(&block, chapter->packed.data, chapter->packed.size);
    put_block(file, BLOCK_CHAPTER, &block);
}

bool replay_write(Session *session, const Players *players, const char *path, Error *error) {
    const Recorder *recorder = session->recorder;
    bool was_writing = recorder->writing;
    Error stopping = {0}; /* after a script's error, the chapters that were closed are still worth having */
    bool stopped = recorder_stop(session, true, &stopping);
    carom_error_clear(&stopping);
    Buffer file = {0};
    buffer_append(&file, MAGIC, MAGIC_SIZE);
    buffer_put_byte(&file, FORMAT);
    put_start(&file, session, players);
    for (size_t i = 0, edition = 0; i < recorder->chronicle.chapters.count; i++)
        put_chapter(&file, session, &recorder->chronicle.chapters.items[i], &edition);
    if (stopped) put_block(&file, BLOCK_END, &(Buffer){0});
    bool written = file.failed ? error_out_of_memory(error) : disk_write(path, file.data, file.size, error);
    buffer_free(&file);
    return (!was_writing || !stopped || recorder_start(session, false, error)) && written;
}

static void add_to_journal(void *context, const Chapter *chapter) {
    Journal *journal = context;
    Buffer block = {0};
    put_chapter(&block, journal->session, chapter, &journal->edition);
    journal->failed = journal->failed || block.failed || !disk_append(journal->path, block.data, block.size);
    buffer_free(&block);
}

bool journal_start(Journal *journal, Session *session, const Players *players, Error *error) {
    if (!replay_write(session, players, journal->path, error)) return false;
    journal->session = session;
    journal->edition = session->recorder->edition;
    session->recorder->on_chapter = add_to_journal;
    session->recorder->context = journal;
    return true;
}

bool replay_is_file(const char *path) {
    char magic[MAGIC_SIZE];
    FILE *file = disk_is_file(path) && !path_ends_with(path, ".level") ? fopen(path, "rb") : NULL;
    bool is_one = file && (path_ends_with(path, ".replay") || path_ends_with(path, ".save") ||
                           (fseek(file, 0, SEEK_SET) == 0 && fread(magic, MAGIC_SIZE, 1, file) == 1 &&
                            memcmp(magic, MAGIC, MAGIC_SIZE) == 0));
    if (file) fclose(file);
    return is_one;
}

/* Gives its kind, or 0 if it is not whole. */
static uint64_t next_block(Reader *file, Reader *contents) {
    uint64_t kind = reader_count(file);
    *contents = reader_text(file);
    return reader_u64(file) == hash_bytes(kind, contents->data, contents->left) && !file->failed ? kind : 0;
}

static bool read_start(Session *session, Reader packed, SessionOptions *options, ReplayFacts *facts) {
    Buffer start = {0};
    bool read = bytes_unpack(packed, NULL, &start);
    Reader reader = buffer_reader(&start);
    Buffer first = {0};
    read = read && edition_read(session, &reader);
    buffer_append(&first, start.data, start.size - reader.left);
    if (first.failed || !array_push(&session->recorder->editions, first)) {
        buffer_free(&first);
        read = false;
    }
    options->seed = reader_u64(&reader);
    read = players_read(&facts->players, &reader) && read;
    options->open_seats = 0;
    options->players = players_all_human(facts->players.count);
    session->recorder->rewound = reader_byte(&reader);
    Reader primer = reader_text(&reader);
    buffer_append(&session->recorder->chronicle.primer, primer.data, primer.left);
    buffer_free(&start);
    return read && !reader.failed && !session->recorder->chronicle.primer.failed;
}

/* An empty one stands for the first. */
static bool read_edition(Recorder *recorder, Reader block, size_t *edition) {
    *edition = block.left > 0 ? recorder->editions.count : 0;
    Buffer packed = {0};
    if (block.left == 0) return true;
    buffer_append(&packed, block.data, block.left);
    if (!packed.failed && array_push(&recorder->editions, packed)) return true;
    buffer_free(&packed);
    return false;
}

static bool read_chapter(Recorder *recorder, Reader block, size_t edition) {
    uint64_t first = reader_count(&block), length = reader_count(&block);
    if (first > LAST_TICK || length > CHAPTER_TICKS) return false;
    Chapter chapter = {(int64_t)first, (int64_t)(first + length), reader_byte(&block), .edition = edition};
    buffer_append(&chapter.packed, block.data, block.left);
    if (!chronicle_unpack(&recorder->chronicle, &chapter, &recorder->pages)) {
        buffer_free(&chapter.packed);
        return false;
    }
    const Chronicle *chronicle = &recorder->chronicle;
    recorder->rewound |= chapter.leaps;
    recorder->rewound |=
        chronicle->chapters.count > 0 && chapter.first < chronicle->chapters.items[chronicle->chapters.count - 1].last;
    return chronicle_add(&recorder->chronicle, chapter) &&
           chronicle_note_marks(&recorder->chronicle, &recorder->pages, chapter.last);
}

static bool read_file(Session *session, Reader file, const char *path, SessionOptions *options, ReplayFacts *facts,
                      Error *error) {
    const char *magic = reader_bytes(&file, MAGIC_SIZE);
    if (!magic || memcmp(magic, MAGIC, MAGIC_SIZE) != 0)
        return error_add(error, "%s: this is not a Carom replay or save; --record makes one", path);
    unsigned format = reader_byte(&file);
    if (format != FORMAT && !file.failed)
        return error_add(
            error, "%s: the replay is in format %u, and this Carom reads %d; it is damaged, or needs a newer Carom",
            path, format, FORMAT);
    Reader block;
    errno = 0;
    bool sound = next_block(&file, &block) == BLOCK_START && read_start(session, block, options, facts);
    size_t edition = 0;
    for (uint64_t kind; sound && file.left > 0; facts->is_cut = !sound || kind != BLOCK_END) {
        kind = next_block(&file, &block);
        sound = kind != 0 && (kind != BLOCK_CHAPTER || read_chapter(session->recorder, block, edition)) &&
                (kind != BLOCK_EDITION || read_edition(session->recorder, block, &edition));
    }
    if (!sound && errno == ENOMEM) return error_out_of_memory(error); /* or a whole file would open as if cut short */
    return session->recorder->chronicle.chapters.count > 0 ||
           error_add(error, "%s: the replay is cut short or damaged, before any of its match", path);
}

bool replay_open(Session *session, const char *path, SessionOptions options, ReplayFacts *facts, Error *error) {
    *session = (Session){.sources = sources_create(), .recorder = calloc(1, sizeof(Recorder))};
    *facts = (ReplayFacts){0};
    if (!session->sources || !session->recorder) return error_out_of_memory(error);
    Buffer file = {0};
    bool opened = disk_read(path, LARGEST, &file, error) &&
                  read_file(session, buffer_reader(&file), path, &options, facts, error);
    buffer_free(&file);
    return opened && session_begin(session, &options, error) && recorder_attach(session, error);
}

static bool go_on_from(Session *session, const char *path, SessionOptions options, Error *error) {
    ReplayFacts facts;
    if (!replay_open(session, path, options, &facts, error)) return false;
    session->misuse = options.players.count >= 0 && options.players.count != facts.players.count;
    if (session->misuse)
        return error_add(error, "%s has %d players, not %d", path, facts.players.count, options.players.count);
    players_take_over(&facts.players, session->game);
    return playback_seek(session, playback_last(session), error) &&
           playback_resume(session, options.players.count >= 0 ? &options.players : &facts.players, error);
}

bool replay_or_level_open(Session *session, const char *name, const SessionOptions *options, Error *error) {
    return replay_is_file(name) ? go_on_from(session, name, *options, error)
                                : session_open(session, name, options, error);
}
