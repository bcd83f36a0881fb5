#include "match/session.h"

#include <stdio.h>
#include <string.h>

#include "match/locate.h"
#include "match/recorder.h"

enum { CHECKSUM_TICKS = CAROM_TICK_RATE, PATIENCE = 12000000 /* ns */ };

static bool thinks_here(const Player *player) { return player->kind == PLAYER_BOT && !player->remote; }

/* Fills in the usual players, and checks the rest against the game. */
static bool seat_players(Session *session, Error *error) {
    const Game *game = session->game;
    Players *players = &session->options.players;
    bool nobody = players->count >= 0;
    for (int i = 0; i < players->count; i++) nobody &= players->seats[i].kind == PLAYER_NONE;
    if (session->options.open_seats && players->count >= 0) {
        int usual = (int)lesser(greater(game->usual_players, players->count + 1), game->most_players);
        players->count =
            (int)greater(players->count, session->options.open_seats > 0 ? session->options.open_seats : usual);
    } else if (players->count < 0) {
        players->count = game->usual_players;
        for (int i = 0; i < players->count; i++) {
            bool human = session->options.first_is_human && (i == 0 || !game->has_bot);
            players->seats[i] = (Player){human ? PLAYER_HUMAN : game->has_bot ? PLAYER_BOT : PLAYER_NONE, SKILL_MEDIUM};
        }
    } else if (nobody && players->count <= 1) {
        *players = (Players){game->usual_players};
    }
    session->misuse = true;
    if (players->count < game->least_players || players->count > game->most_players) {
        if (game->least_players == game->most_players)
            return error_add(error, "%s is for %d players, not %d", game->name, game->most_players, players->count);
        return error_add(error, "%s is for %d to %d players, not %d", game->name, game->least_players,
                         game->most_players, players->count);
    }
    for (int i = 0; i < players->count; i++)
        if (thinks_here(&players->seats[i]) && !game_has_bot(game, players->seats[i].bot, error)) return false;
    session->misuse = false;
    return true;
}

static bool start_match(Session *session, Level *level, Error *error) {
    if (!level->game && level->error_count == 0)
        level_error(level, level->entries ? level->entries->place : (Place){.line = 1},
                    "the level names no game; add a line such as: game sandbox");
    const Value *name = level->game ? &level->game->arguments->value : NULL;
    if (name && !game_exists(session->sources, name->text)) {
        char text[256];
        game_explain_missing(name->text, text, sizeof text);
        level_error(level, name->place, "%s", text);
        name = NULL;
    }
    if (name && !level->exhausted) session->game = game_load(session->sources, name->text, ROLE_RULES, error);
    if (!session->game || !seat_players(session, error)) {
        level_report(level, error);
        return false;
    }
    const SessionOptions *options = &session->options;
    session->match = match_start(session->game, level, options->seed, options->players.count, &session->setting,
                                 options->with_looks, error);
    return session->match != NULL;
}

static bool is_writing(const Session *session) { return session->recorder && session->recorder->writing; }

static void hear(void *context, const char *text, const Input *refused) {
    Session *session = context;
    if (session->recorder && !session->recorder->writing) return; /* it is going over its past */
    if (session->recorder && !refused) recorder_note_mark(session, text);
    if (session->listener) session->listener(session->listener_context, text, refused);
}

bool session_seat(Session *session, int seat, Player player, Error *error) {
    Bot **bot = &session->bots[seat - 1];
    bool thinks = thinks_here(&player);
    if (thinks && !game_has_bot(session->game, player.bot, error)) return false;
    session->options.players.seats[seat - 1] = player;
    if (*bot && thinks && (*bot)->skill == player.skill && strcmp((*bot)->game->added_bot, player.bot) == 0)
        return true;
    bot_destroy(*bot);
    const Setting *setting = session->original ? &session->original->setting : &session->setting;
    *bot = thinks ? bot_create(session->sources, session->game->name, setting, seat, &player, error) : NULL;
    return *bot || !thinks;
}

static bool take_seats(Session *session, Error *error) {
    session->match->listener = hear;
    session->match->listener_context = session;
    for (int seat = 1; seat <= session->options.players.count; seat++)
        if (!session_seat(session, seat, session->options.players.seats[seat - 1], error)) return false;
    return true;
}

bool session_begin(Session *session, const SessionOptions *options, Error *error) {
    session->options = *options;
    Level level;
    level_read(&level, session->sources, session->level);
    bool started = start_match(session, &level, error);
    level_free(&level);
    if (!started) return false;
    carom_World *world = session->match->world->world;
    if (options->threads > 1 && !carom_world_set_threads(world, options->threads))
        return error_add(error, "%s", carom_world_error(world));
    if (options->live && !match_snapshot(session->match, &session->start, error)) return false;
    return take_seats(session, error);
}

bool session_open_alike(Session *session, const Session *original, Error *error) {
    *session = (Session){sources_share(original->sources), original->level, original->options};
    buffer_append(&session->setting.level, original->setting.level.data, original->setting.level.size);
    if (session->setting.level.failed) return error_out_of_memory(error);
    session->game = game_load(session->sources, original->game->name, ROLE_RULES, error);
    session->match = session->game ? match_create(session->game, &session->setting, error) : NULL;
    return session->match && take_seats(session, error);
}

bool session_open_twin(Session *twin, const Session *original, Error *error) {
    *twin = (Session){original->sources, original->level, original->options, original->game, .original = original};
    twin->options.players = (Players){original->options.players.count};
    twin->match = match_create(twin->game, &original->setting, error);
    return twin->match != NULL;
}

bool session_open(Session *session, const char *name, const SessionOptions *options, Error *error) {
    *session = (Session){.sources = sources_create()};
    if (!session->sources) return error_out_of_memory(error);
    session->level = locate_level(session->sources, name, error);
    return session->level && session_begin(session, options, error);
}

static void take_files(Session *session, const Session *other) {
    session->sources = other->sources;
    session->level = other->level;
    session->game = other->game;
    session->match = other->match;
    session->setting = other->setting;
    session->start = other->start;
    memcpy(session->bots, other->bots, sizeof session->bots);
    session->match->listener_context = session;
}

void session_swap(Session *session, Session *other) {
    Session before = *session;
    take_files(session, other);
    take_files(other, &before);
    session->swaps++;
    session->match->notices = before.match->notices;
    session->match->profile = before.match->profile;
    session->pending.count = session->pending_done = 0; /* the actions may be others */
    notices_clear(&session->notices);
    notices_clear(&session->fresh);
}

void session_close(Session *session) {
    for (int i = 0; i < MOST_SEATS; i++) bot_destroy(session->bots[i]);
    recorder_destroy(session->recorder);
    if (!session->original) game_destroy(session->game);
    if (!session->original) sources_destroy(session->sources);
    setting_free(&session->setting);
    snapshot_free(&session->start);
    array_free(&session->pending);
    array_free(&session->history);
    array_free(&session->checksums);
    buffer_free(&session->notices.signals);
    buffer_free(&session->fresh.signals);
    *session = (Session){0};
}

void session_watch(Session *session) { session->match->notices = &session->fresh; }

void session_read_all_scripts(Session *session) {
    char folder[128];
    snprintf(folder, sizeof folder, "scripts/games/%s", session->game->name);
    sources_read_scripts(session->sources, folder);
    sources_read_scripts(session->sources, "scripts/lib");
    if (session->has_tried_roles) return;
    /* These may require modules from anywhere. What is wrong with them is told when they are wanted. */
    session->has_tried_roles = true;
    game_destroy(game_load(session->sources, session->game->name, ROLE_VIEW, NULL));
    if (session->game->has_bot) game_destroy(game_load(session->sources, session->game->name, ROLE_BOT, NULL));
}

bool session_schedule(Session *session, Input input) {
    Inputs *pending = &session->pending;
    if (input.tick < match_tick(session->match)) input.tick = match_tick(session->match);
    if (!array_push(pending, input)) return false;
    size_t at = pending->count - 1;
    for (; at > session->pending_done && pending->items[at - 1].tick > input.tick; at--)
        pending->items[at] = pending->items[at - 1];
    pending->items[at] = input;
    return true;
}

bool session_input(Session *session, Input input) {
    const Player *player = &session->options.players.seats[input.seat - 1];
    input.tick = match_tick(session->match);
    return player->kind != PLAYER_HUMAN || player->remote || session->match->progress.finished ||
           session_schedule(session, input);
}

bool session_is_stalled(const Session *session) {
    const Progress *progress = &session->match->progress;
    bool any_bot = false;
    for (int i = 0; i < progress->seats; i++)
        any_bot |= session->bots[i] && (session->bots[i]->every > 0 || progress->turn == 0 || progress->turn == i + 1);
    return !any_bot && session->pending_done == session->pending.count;
}

static bool give(Session *session, Input input, Error *error) {
    input.tick = match_tick(session->match);
    if (is_writing(session)) recorder_note_input(session, &input);
    return (array_push(&session->match->queue, input) &&
            (!session->recording || array_push(&session->history, input))) ||
           error_out_of_memory(error);
}

static void bring_forward(int64_t *stop, int64_t tick) {
    if (tick < *stop) *stop = tick;
}

/* Hands over the bot's answer if it is due, or asks it if it is time. Brings `stop` forward to when it next needs a
 * look. */
static bool attend(Session *session, Bot *bot, int64_t *stop, Error *error) {
    int64_t now = match_tick(session->match);
    if (bot->asked && now >= bot->asked_at + bot->delay) {
        if (!bot_wait(bot, error)) return false;
        if (session->match->profile) session->match->profile->thinking += bot->thought;
        if (is_writing(session)) recorder_note_bot(session, bot);
        for (size_t i = 0; i < bot->answer.count; i++)
            if (!give(session, bot->answer.items[i], error)) return false;
        if (bot->every == 0) { /* let the rules see the answer before asking again */
            bring_forward(stop, now + 1);
            return true;
        }
    }
    bool wanted = bot->every > 0 ? now >= bot->asked_at + bot->every : session->match->progress.turn == bot->seat;
    if (wanted && !bot->asked && !bot_ask(bot, session->match, session->options.seed, session->options.live, error))
        return false;
    if (bot->asked || bot->every > 0) bring_forward(stop, bot->asked_at + (bot->asked ? bot->delay : bot->every));
    return true;
}

/* A bot that plays all the time usually answers at once, and is given a moment to. */
static bool would_wait(const Session *session, long patience) {
    for (int i = 0; i < MOST_SEATS; i++) {
        Bot *bot = session->bots[i];
        if (bot && bot->asked && match_tick(session->match) >= bot->asked_at + bot->delay &&
            !bot_answers_within(bot, bot->every > 0 ? patience : 0))
            return true;
    }
    return false;
}

bool session_is_waiting(const Session *session) { return !session->match->progress.finished && would_wait(session, 0); }

/* Each second that the rules have run in is hashed, which also checks their state. */
static bool take_note(Session *session, Error *error) {
    Match *match = session->match;
    Checksum checksum = {match_tick(match)};
    bool hashes = (checksum.tick % CHECKSUM_TICKS == 0 || match->progress.finished) &&
                  (session->recording || session->recorder || session->checked_calls != match->calls);
    if (hashes) session->checked_calls = match->calls;
    if (hashes && !match_hash(match, &checksum.hash, error)) return false;
    if (hashes && session->recording && !array_push(&session->checksums, checksum)) return error_out_of_memory(error);
    if (is_writing(session) && !recorder_note_ticks(session, hashes ? &checksum.hash : NULL, error)) return false;
    notices_move(&session->notices, &session->fresh);
    return true;
}

bool session_advance(Session *session, int64_t end, Error *error) {
    Match *match = session->match;
    Work outer = profile_turn(match->profile, WORK_BOTS);
    while (match_tick(match) < end && !match->progress.finished && !would_wait(session, PATIENCE)) {
        int64_t now = match_tick(match), stop = now - now % CHECKSUM_TICKS + CHECKSUM_TICKS;
        session->sound_until = now;
        bring_forward(&stop, end);
        if (is_writing(session)) bring_forward(&stop, now - now % TRACK_TICKS + TRACK_TICKS);
        for (; session->pending_done < session->pending.count &&
               session->pending.items[session->pending_done].tick <= now;
             session->pending_done++)
            if (!give(session, session->pending.items[session->pending_done], error)) return false;
        if (session->pending_done < session->pending.count)
            bring_forward(&stop, session->pending.items[session->pending_done].tick);
        if (session->pending_done > session->pending.count / 2) {
            session->pending.count -= session->pending_done;
            memmove(session->pending.items, session->pending.items + session->pending_done,
                    session->pending.count * sizeof(Input));
            session->pending_done = 0;
        }
        for (int i = 0; i < MOST_SEATS; i++)
            if (session->bots[i] && !attend(session, session->bots[i], &stop, error)) return false;
        profile_turn(match->profile, WORK_RULES);
        if (!match_advance(match, stop, error)) return false;
        profile_turn(match->profile, WORK_RECORDING);
        if (!take_note(session, error)) return false;
        profile_turn(match->profile, WORK_BOTS);
    }
    profile_turn(match->profile, outer);
    return true;
}
