/* Going to a tick of a session's past: from the keyframe before it, by simulating the recorded inputs. Once that no
 * longer gives the recorded checksums, it shows the track instead. */
#include <errno.h>

#include "match/edition.h"
#include "match/keyframe.h"
#include "match/recorder.h"

/* Readers fail alike for damage and for want of memory; errno, which is cleared before they start, tells which. */
static bool fail_damaged(int64_t tick, Error *error) {
    if (errno == ENOMEM) return error_out_of_memory(error);
    return error_add(error, "the recording is damaged near tick %lld", (long long)tick);
}

int64_t playback_first(const Session *session) {
    const Recorder *recorder = session->recorder;
    return recorder->chronicle.chapters.count > 0 ? recorder->chronicle.chapters.items->first : recorder->pages.first;
}

int64_t playback_last(const Session *session) {
    const Chronicle *chronicle = &session->recorder->chronicle;
    return session->recorder->writing ? match_tick(session->match)
                                      : chronicle->chapters.items[chronicle->chapters.count - 1].last;
}

static bool unpack(Session *session, size_t index, Error *error) {
    Playback *playback = &session->recorder->playback;
    const Chapter *chapter = &session->recorder->chronicle.chapters.items[index];
    if (playback->chapter == index + 1) return true;
    playback->chapter = playback->placed = 0;
    if (chapter->edition != session->recorder->edition && !edition_enter(session, chapter->edition, error))
        return false;
    errno = 0;
    if (!chronicle_unpack(&session->recorder->chronicle, chapter, &playback->pages) ||
        !keyframe_read(&playback->keyframe, session->match, buffer_reader(&playback->pages.pages[PAGE_KEYFRAME])) ||
        carom_world_tick(playback->keyframe.world) != chapter->first)
        return fail_damaged(chapter->first, error);
    playback->chapter = index + 1;
    return true;
}

/* Goes to the start of the unpacked chapter. Without `restores`, the match must be there already. */
static bool begin(Session *session, bool restores, Error *error) {
    Playback *playback = &session->recorder->playback;
    for (int page = PAGE_KEYFRAME + 1; page < PAGE_COUNT; page++)
        playback->leaves[page] = leaf_open(&playback->pages, (Page)page);
    if (!array_resize(&playback->traces, playback->keyframe.world->bodies.count)) return error_out_of_memory(error);
    for (size_t i = 0; i < playback->traces.count; i++) playback->traces.items[i] = (Trace){0};
    playback->sampled[0] = playback->sampled[1] = -1;
    return playback->placed = !restores || match_restore(session->match, &playback->keyframe, error);
}

static bool part_at(Playback *playback, int64_t tick) {
    playback->parted_at = tick;
    return playback->from_track = true;
}

/* Runs the recorded inputs up to a tick of this chapter. With `compares`, it stops where a checksum differs, or where
 * the rules fail, as they may when other physics takes them where they have never been. */
static bool simulate(Session *session, int64_t end, bool compares, Error *error) {
    Playback *playback = &session->recorder->playback;
    Match *match = session->match;
    Leaf *inputs = &playback->leaves[PAGE_INPUTS], *checksums = &playback->leaves[PAGE_CHECKSUMS];
    for (;;) {
        int64_t now = match_tick(match);
        bool is_over = match->progress.finished || now >= end;
        for (uint64_t hash; checksums->tick <= (match->progress.finished ? end : now); leaf_turn(checksums)) {
            if (compares && !match_hash(match, &hash, error)) return false;
            if (compares && hash != reader_u64(&checksums->entry)) return part_at(playback, checksums->tick);
        }
        if (is_over) return true;
        for (Input input = {now}; inputs->tick <= now; leaf_turn(inputs)) {
            if (!input_read(&input, session->game, match->progress.seats, &inputs->entry))
                return fail_damaged(now, error);
            if (!array_push(&match->queue, input)) return error_out_of_memory(error);
        }
        int64_t stop = inputs->tick < checksums->tick ? inputs->tick : checksums->tick;
        if (!match_advance(match, stop < end ? stop : end, compares ? NULL : error))
            return compares && part_at(playback, match_tick(match));
        notices_move(&session->notices, &session->fresh);
    }
}

static void notice_track(Session *session, int64_t tick) {
    Leaf *contacts = &session->recorder->playback.leaves[PAGE_CONTACTS],
         *signals = &session->recorder->playback.leaves[PAGE_SIGNALS];
    for (; contacts->tick <= tick; leaf_turn(contacts)) {
        carom_Event contact = {CAROM_CONTACT, tick_time(contacts->tick)};
        contact.body = reader_count(&contacts->entry);
        contact.other = reader_count(&contacts->entry);
        double *const rough[] = {&contact.point.x,  &contact.point.y,  &contact.point.z, &contact.normal.x,
                                 &contact.normal.y, &contact.normal.z, &contact.speed,   &contact.impulse};
        for (size_t i = 0; i < COUNT_OF(rough); i++)
            *rough[i] = (double)reader_integer(&contacts->entry) * CONTACT_STEP;
        if (contact.body && contact.other) notices_add_contact(&session->notices, &contact);
    }
    for (; signals->tick <= tick; leaf_turn(signals))
        notices_add_signals(&session->notices, signals->entry.data, signals->entry.left);
}

static bool follow_track(Session *session, int64_t tick, Error *error) {
    Playback *playback = &session->recorder->playback;
    Leaf *motion = &playback->leaves[PAGE_MOTION], *rules = &playback->leaves[PAGE_RULES];
    Reader latest = {0};
    for (; rules->tick <= tick; leaf_turn(rules)) latest = rules->entry;
    if (latest.left > 0) {
        if (!match_snapshot(session->match, &playback->scratch, error)) return false;
        if (!keyframe_read_rules(&playback->scratch, session->match->progress.seats, &latest))
            return fail_damaged(tick, error);
        if (!match_restore(session->match, &playback->scratch, error)) return false;
    }
    for (; playback->sampled[1] < tick && motion->tick != INT64_MAX; leaf_turn(motion)) {
        if (!track_read(&playback->traces, motion->entry)) return fail_damaged(tick, error);
        playback->sampled[0] = playback->sampled[1];
        playback->sampled[1] = motion->tick;
    }
    World *world = session->match->world->world;
    int64_t gap = playback->sampled[0] < 0 ? 0 : playback->sampled[1] - playback->sampled[0];
    world->state.tick = tick;
    track_show(&playback->traces, world, (int64_t)clamp((double)(playback->sampled[1] - tick), 0, (double)gap), gap);
    notice_track(session, tick);
    return true;
}

static bool go_within(Session *session, size_t index, int64_t tick, bool compares, Error *error) {
    Playback *playback = &session->recorder->playback;
    if (!unpack(session, index, error)) return false;
    if ((!playback->placed || tick < match_tick(session->match)) && !begin(session, true, error)) return false;
    if (!playback->from_track &&
        (!simulate(session, tick, compares, error) || (playback->from_track && !begin(session, true, error))))
        return false;
    return !playback->from_track || follow_track(session, tick, error);
}

static int64_t nearest_in(const Chapter *chapter, int64_t tick) {
    return tick < chapter->first ? chapter->first : tick > chapter->last ? chapter->last : tick;
}

bool playback_seek(Session *session, int64_t tick, Error *error) {
    Recorder *recorder = session->recorder;
    Playback *playback = &recorder->playback;
    if (!recorder_stop(session, false, error)) return false;
    const Chapter *chapters = recorder->chronicle.chapters.items;
    size_t index = chronicle_find(&recorder->chronicle, tick);
    bool plays_on =
        playback->placed && index > 0 && playback->chapter == index; /* so nothing at the join goes unheard */
    return (!plays_on || go_within(session, index - 1, chapters[index - 1].last, true, error)) &&
           go_within(session, index, nearest_in(&chapters[index], tick), true, error);
}

bool playback_resume(Session *session, const Players *players, Error *error) {
    Recorder *recorder = session->recorder;
    Playback *playback = &recorder->playback;
    int64_t now = match_tick(session->match);
    bool tracked = playback->from_track;
    if (tracked) playback->from_track = playback->placed = false; /* a track is too rough to go on from */
    if (!go_within(session, chronicle_find(&recorder->chronicle, now), now, false, error)) return false;
    for (int seat = 1; seat <= players->count; seat++) {
        if (!session_seat(session, seat, players->seats[seat - 1], error)) return false;
        if (session->bots[seat - 1]) bot_forget(session->bots[seat - 1]);
    }
    for (Leaf leaf = leaf_open(&playback->pages, PAGE_BOTS); leaf.tick <= now; leaf_turn(&leaf)) {
        uint64_t seat = reader_count(&leaf.entry);
        Bot *bot = seat >= 1 && seat <= MOST_SEATS ? session->bots[seat - 1] : NULL;
        if (bot && !bot_read(bot, &leaf.entry, now, players->count)) return fail_damaged(now, error);
    }
    session->pending.count = session->pending_done = 0;
    notices_clear(&session->notices);
    return recorder_start(session, tracked, error);
}

bool playback_verify(Session *session, Error *error) {
    Recorder *recorder = session->recorder;
    Playback *playback = &recorder->playback;
    for (size_t i = 0; i < recorder->chronicle.chapters.count && !playback->from_track; i++) {
        const Chapter *chapter = &recorder->chronicle.chapters.items[i];
        if (!unpack(session, i, error) ||
            !begin(session, chapter->leaps || chapter->first != match_tick(session->match), error) ||
            !simulate(session, chapter->last, true, error))
            return false;
    }
    return !playback->from_track ||
           error_add(
               error,
               "the replay differs from the simulation by tick %lld; the physics has changed since it was made, or the "
               "rules keep something outside match.state. It can still be watched",
               (long long)playback->parted_at);
}

bool playback_recover(Session *session, Error *error) {
    Recorder *recorder = session->recorder;
    int64_t first = recorder->pages.first, tick = session->sound_until > first ? session->sound_until : first;
    if (!recorder->writing || !recorder_abandon(session, tick, error)) return false;
    /* What should not be in `state` is found some ticks after it was put there. */
    for (int64_t step = 1; !playback_seek(session, tick, NULL) || !match_hash(session->match, &(uint64_t){0}, NULL);
         step *= 2) {
        if (tick == first) return false;
        tick = tick - step > first ? tick - step : first;
        recorder->playback.placed = false;
    }
    Players players = session->options.players;
    return playback_resume(session, &players, error);
}

bool playback_replace(Session *session, const Snapshot *edited, Error *error) {
    if (!recorder_stop(session, false, error) || !match_restore(session->match, edited, error)) return false;
    for (int i = 0; i < MOST_SEATS; i++)
        if (session->bots[i]) bot_cancel(session->bots[i]); /* it was asked about another match */
    session->recorder->rewound = true;
    return recorder_start(session, true, error);
}

bool playback_can_undo(const Session *session) {
    const Recorder *recorder = session->recorder;
    return recorder && recorder->undo_ticks.count > 0 &&
           recorder->undo_ticks.items[recorder->undo_ticks.count - 1] >= playback_first(session);
}

bool playback_undo(Session *session, Error *error) {
    const Recorder *recorder = session->recorder;
    Players players = session->options.players;
    return !playback_can_undo(session) ||
           (playback_seek(session, recorder->undo_ticks.items[recorder->undo_ticks.count - 1], error) &&
            playback_resume(session, &players, error));
}
