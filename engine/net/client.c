#include "net/client.h"

#include <stdio.h>
#include <string.h>

#include "base/pack.h"
#include "base/text.h"
#include "match/keyframe.h"
#include "match/locate.h"
#include "match/recorder.h"

enum { LONGEST_LEAP = 60 * CAROM_TICK_RATE }; /* in one message, at the speed of the wall's clock */

static const double CONNECTING_TIME = 6, ANSWERING_TIME = 30, SILENCE = 12, LONGEST_POLL = 0.05; /* s */

static bool fail_malformed(Error *error) { return error_add(error, "the host sent a malformed message"); }

/* The host names only what is in the mounted data. */
static const Source *find_level(Sources *sources, const char *game, const char *path, Error *error) {
    char shown[256];
    text_printable(game, shown, sizeof shown);
    if (strcmp(shown, game) != 0 || !game_exists(sources, game))
        error_add(error, "the host is playing \"%s\", which you do not have; --mod adds a game", shown);
    else if (strncmp(path, "levels/", 7) == 0 && data_exists(path)) return sources_read(sources, path, false, error);
    else if (path_ends_with(path, "/empty.level")) return locate_level(sources, game, error);
    else
        error_add(error, "the host is playing %s, which you do not have; give a copy with --level FILE",
                  text_printable(path, shown, sizeof shown));
    return NULL;
}

static bool take_offer(Client *client, const ClientOptions *given, Reader *message, Error *error) {
    Session *session = &client->confirmed;
    const char *game = reader_string(message, WORD_SIZE), *path = reader_string(message, PATH_SIZE);
    SessionOptions options = {reader_u64(message), .with_looks = given->with_looks};
    uint64_t seats = reader_count(message);
    client->speed = reader_double(message);
    if (message->failed || session->sources || seats > MOST_SEATS ||
        !(client->speed > 0 && client->speed <= FASTEST_HOST))
        return fail_malformed(error);
    options.players = players_all_human((int)seats);
    session->sources = sources_create();
    if (!session->sources) return error_out_of_memory(error);
    session->level = given->level ? locate_level(session->sources, given->level, error)
                                  : find_level(session->sources, game, path, error);
    if (!session->level || !session_begin(session, &options, error) || !manifest_compare(session, message, error) ||
        !session_open_twin(&client->ahead, session, error))
        return false;
    client->ahead.recording = client->ahead.options.live = true;
    session_watch(&client->ahead);
    Buffer ready = wire_begin(SAY_READY);
    wire_send(client->peer, &ready);
    return true;
}

static bool take_roster(Client *client, Reader *message, Error *error) {
    Roster roster = {reader_byte(message)};
    if (!players_read(&roster.players, message) || roster.players.count != client->confirmed.options.players.count)
        return fail_malformed(error);
    while (message->left > 0 && !message->failed && roster.watcher_count < MOST_GUESTS)
        name_clean(reader_string(message, NAME_SIZE), roster.watchers[roster.watcher_count++]);
    if (roster.started && !client->roster.started) client->heard_at = wire_clock();
    for (int i = 0; i < roster.players.count; i++) {
        const Player *is = &roster.players.seats[i], *was = &client->roster.players.seats[i];
        if (*is->name && strcmp(is->name, was->name) != 0)
            buffer_print(&client->news, "%s takes seat %d\n", is->name, i + 1);
        else if (*was->name && !*is->name) buffer_print(&client->news, "%s has left\n", was->name);
        if (!session_seat(&client->ahead, i + 1, *is, error)) return false;
    }
    client->roster = roster;
    client->has_roster = true;
    return true;
}

static bool explain_difference(Client *client, const Snapshot *theirs, Error *error) {
    Buffer path = {0};
    char shown[256];
    bool taken = match_snapshot(client->confirmed.match, &client->snapshot, error);
    bool found = taken && snapshots_differ(&client->snapshot, theirs, &path);
    buffer_print(&client->news,
                 "This match differed from the host's by tick %lld, first in %s. It now has the host's.\n",
                 (long long)client->differed_at,
                 found ? text_printable(buffer_text(&path), shown, sizeof shown) : "something that has since passed");
    buffer_free(&path);
    client->differed_at = 0;
    return taken;
}

static bool take_keyframe(Client *client, Reader message, Error *error) {
    Session *session = &client->confirmed;
    Buffer bytes = {0};
    Snapshot theirs = {0};
    bool taken =
        (bytes_unpack(message, NULL, &bytes) && keyframe_read(&theirs, session->match, buffer_reader(&bytes)) &&
         carom_world_tick(theirs.world) >= match_tick(session->match)) || /* or `ahead` might never be reached again */
        fail_malformed(error);
    taken = taken && (!client->differed_at || explain_difference(client, &theirs, error)) &&
            (!session->recorder || recorder_stop(session, false, error)) &&
            match_restore(session->match, &theirs, error) && recorder_start(session, true, error) &&
            (client->has_keyframe || match_restore(client->ahead.match, &theirs, error));
    session->pending.count = session->pending_done = 0;
    client->has_keyframe = client->stale = taken;
    client->heard_at = wire_clock();
    snapshot_free(&theirs);
    buffer_free(&bytes);
    return taken;
}

static bool compare(Client *client, Checksum theirs, Error *error) {
    uint64_t hash;
    if (!session_advance(&client->confirmed, theirs.tick, error) || !match_hash(client->confirmed.match, &hash, error))
        return false;
    if (hash == theirs.hash) return true;
    client->differed_at = theirs.tick;
    Buffer message = wire_begin(SAY_DIFFERS);
    wire_send(client->peer, &message);
    return true;
}

static bool take_ticks(Client *client, Reader *message, Error *error) {
    Session *session = &client->confirmed;
    uint64_t applied = reader_count(message), end = reader_count(message), count = reader_count(message);
    if (!client->differed_at && (double)end > (double)match_tick(session->match) + LONGEST_LEAP * client->speed)
        return fail_malformed(error);
    for (; count > 0; count--) {
        uint64_t tick = reader_count(message);
        Input input = {(int64_t)tick};
        if (tick > end || !input_read(&input, session->game, session->options.players.count, message))
            return fail_malformed(error);
        if (!session_schedule(session, input)) return error_out_of_memory(error);
    }
    while (message->left > 0) {
        uint64_t tick = reader_count(message), hash = reader_u64(message);
        if (message->failed || tick > end) return fail_malformed(error);
        if (!client->differed_at && !compare(client, (Checksum){(int64_t)tick, hash}, error)) return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < client->unconfirmed.count; i++)
        if (client->unconfirmed.items[i].line > applied)
            client->unconfirmed.items[kept++] = client->unconfirmed.items[i];
    client->unconfirmed.count = kept;
    client->stale = true;
    client->heard_at = wire_clock();
    return session_advance(
        session, (int64_t)lesser((double)end, (double)match_tick(session->match) + LONGEST_LEAP * client->speed),
        error);
}

/* `joining` is given until the client is in. */
static bool hear(Client *client, const ClientOptions *joining, Reader message, Error *error) {
    char shown[256];
    Say say = (Say)reader_byte(&message);
    if (say == SAY_REFUSAL)
        return error_add(error, "the host refused: %s",
                         text_printable(reader_string(&message, 1024), shown, sizeof shown));
    if (say == SAY_OFFER && joining) return take_offer(client, joining, &message, error);
    if (say == SAY_KEYFRAME && client->ahead.match) return take_keyframe(client, message, error);
    if (say == SAY_ROSTER && client->has_keyframe) return take_roster(client, &message, error);
    if (say == SAY_TICKS && client->has_keyframe) return take_ticks(client, &message, error);
    client->ended |= say == SAY_END;
    return say == SAY_END || fail_malformed(error);
}

static void say_hello(Client *client, const ClientOptions *options) {
    char name[NAME_SIZE], code[CODE_SIZE];
    name_clean(options->name, name);
    snprintf(code, sizeof code, "%s", options->code);
    Buffer hello = wire_begin(SAY_HELLO);
    buffer_put_count(&hello, PROTOCOL);
    buffer_put_string(&hello, code);
    buffer_put_string(&hello, wire_engine());
    buffer_put_string(&hello, name);
    players_write(&options->brings, &hello);
    wire_send(client->peer, &hello);
    wire_set_patience(client->peer, SILENCE);
}

static bool service(Client *client, const ClientOptions *joining, double seconds, Error *error) {
    ENetEvent event;
    double until = wire_clock() + seconds + LONGEST_POLL; /* one that has fallen behind catches up over several calls */
    for (bool first = true;
         wire_clock() < until && enet_host_service(client->host, &event, first ? (enet_uint32)(seconds * 1000) : 0) > 0;
         first = false) {
        if (event.type == ENET_EVENT_TYPE_CONNECT && joining) say_hello(client, joining);
        client->host_gone |= event.type == ENET_EVENT_TYPE_DISCONNECT;
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        bool heard = hear(client, joining, (Reader){(const char *)event.packet->data, event.packet->dataLength}, error);
        enet_packet_destroy(event.packet);
        if (!heard) return false;
    }
    return !client->stale || client_roll_back(client, error);
}

bool client_poll(Client *client, double seconds, Error *error) {
    return client->host_gone || service(client, NULL, seconds, error);
}

bool client_join(Client *client, const ClientOptions *options, Error *error) {
    *client = (Client){0};
    ENetAddress address;
    if (!wire_resolve(options->address, USUAL_PORT, &address, error)) return false;
    client->host = enet_initialize() == 0 ? enet_host_create(NULL, 1, 1, 0, 0) : NULL;
    client->peer = client->host ? enet_host_connect(client->host, &address, 1, 0) : NULL;
    if (!client->peer) return error_add(error, "the network cannot be used");
    for (double since = wire_clock(); !client->has_roster;) {
        bool had_offer = client->ahead.match != NULL;
        if (!service(client, options, LONGEST_POLL, error)) return false;
        if (!had_offer && client->ahead.match) since = wire_clock();
        bool connected = client->peer->state == ENET_PEER_STATE_CONNECTED;
        if (options->cancelled && atomic_load(options->cancelled)) return error_add(error, "joining was cancelled");
        if (!client->has_roster &&
            (client->host_gone || wire_clock() > since + (connected ? ANSWERING_TIME : CONNECTING_TIME)))
            return error_add(error, "no host answers at %s; check the address, and that UDP port %d is open there",
                             options->address, address.port);
    }
    return true;
}

void client_close(Client *client) {
    wire_close(client->host, 0.5);
    session_close(&client->ahead);
    session_close(&client->confirmed);
    snapshot_free(&client->snapshot);
    array_free(&client->unconfirmed);
    buffer_free(&client->notices.signals);
    buffer_free(&client->news);
    *client = (Client){0};
}
