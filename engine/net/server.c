#include "net/server.h"

#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "base/pack.h"
#include "match/keyframe.h"

enum { CODE_LENGTH = 6, MOST_PENDING = 8192, MOST_EVENTS_IN_A_POLL = 4096 };

static const double MESSAGES_A_SECOND = 600,
                    MOST_MESSAGES = 3000; /* from one guest, at the speed of the wall's clock */
static const double KNOCKING_TIME = 10, LOADING_TIME = 120, SILENCE = 12;                           /* s */
static const double FARTHEST_AHEAD = 2, PUBLISHING_GAP = 1.0 / 70, KEYFRAME_GAP = 1, LINGERING = 5; /* s */

static bool make_code(char code[CODE_SIZE]) {
    const char letters[] = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"; /* none that looks like another */
    uint8_t luck[CODE_LENGTH];
    if (getentropy(luck, sizeof luck) != 0) return false;
    for (int i = 0; i < CODE_LENGTH; i++) code[i] = letters[luck[i] % (sizeof letters - 1)];
    return true;
}

static void make_offer(Server *server) {
    Session *session = server->session;
    const char *level = session->level->path, *slash = strrchr(level, '/');
    char path[PATH_SIZE]; /* where a guest would have it; the host's own folders are its own business */
    if (session->level->on_disk)
        snprintf(path, sizeof path, "levels/%s/%s", session->game->name, slash ? slash + 1 : level);
    buffer_put_string(&server->offer, session->game->name);
    buffer_put_string(&server->offer, session->level->on_disk ? path : level);
    buffer_put_u64(&server->offer, session->options.seed);
    buffer_put_count(&server->offer, (uint64_t)session->options.players.count);
    buffer_put_double(&server->offer, server->speed);
    manifest_write(session, &server->offer);
}

bool server_open(Server *server, Session *session, const ServerOptions *options, Error *error) {
    *server = (Server){session, .speed = options->speed, .roster.players = session->options.players,
                       .polled_at = wire_clock()};
    ENetAddress address = {ENET_HOST_ANY, (enet_uint16)options->port};
    if (options->bind && !wire_resolve(options->bind, options->port, &address, error)) return false;
    if (options->code) snprintf(server->code, sizeof server->code, "%s", options->code);
    else if (!make_code(server->code)) return error_add(error, "no random code could be made; give one with --code");
    server->host = enet_initialize() == 0 ? enet_host_create(&address, MOST_GUESTS, 1, 0, 0) : NULL;
    if (!server->host)
        return error_add(
            error, "port %d of %s cannot be listened on; is another host using it? --port and --bind choose others",
            address.port, options->bind ? options->bind : "this machine");
    server->host->maximumWaitingData = (size_t)MOST_MESSAGES * LARGEST_FROM_GUEST;
    char shown[32];
    enet_address_get_host_ip(&server->host->address, shown, sizeof shown);
    snprintf(server->address, sizeof server->address, "%s:%d", shown, server->host->address.port);
    for (int i = 0; i < server->roster.players.count; i++) {
        Player *player = &server->roster.players.seats[i];
        server->open[i] = player->kind == PLAYER_NONE;
        if (player->kind == PLAYER_HUMAN) name_clean(options->name, player->name);
    }
    session->recording = true;
    make_offer(server);
    return !server->offer.failed || error_out_of_memory(error);
}

void server_close(Server *server, bool ended) {
    if (server->host && server->roster.started) {
        server->published_at = 0;
        server_publish(server);
    }
    for (Guest *guest = server->guests; ended && guest < server->guests + MOST_GUESTS; guest++) {
        if (guest->stage != GUEST_PRESENT) continue;
        Buffer message = wire_begin(SAY_END);
        wire_send(guest->peer, &message);
    }
    wire_close(server->host, ended ? LINGERING : LINGERING / 10);
    buffer_free(&server->offer);
    buffer_free(&server->news);
    *server = (Server){0};
}

static void send_ticks(Server *server) {
    Session *session = server->session;
    Buffer ticks = {0};
    buffer_put_count(&ticks, (uint64_t)match_tick(session->match));
    buffer_put_count(&ticks, session->history.count);
    for (size_t i = 0; i < session->history.count; i++) {
        const Input *input = &session->history.items[i];
        if (input->line > 0 && server->holders[input->seat - 1])
            server->holders[input->seat - 1]->applied = input->line;
        buffer_put_count(&ticks, (uint64_t)input->tick);
        input_write(input, session->game, &ticks);
    }
    for (size_t i = 0; i < session->checksums.count; i++) {
        buffer_put_count(&ticks, (uint64_t)session->checksums.items[i].tick);
        buffer_put_u64(&ticks, session->checksums.items[i].hash);
    }
    session->history.count = session->checksums.count = 0;
    for (const Guest *guest = server->guests; guest < server->guests + MOST_GUESTS; guest++) {
        if (guest->stage != GUEST_PRESENT) continue;
        Buffer message = wire_begin(SAY_TICKS);
        buffer_put_count(&message, guest->applied);
        buffer_append(&message, ticks.data, ticks.size);
        message.failed |= ticks.failed;
        wire_send(guest->peer, &message);
    }
    buffer_free(&ticks);
    server->published = match_tick(session->match);
    server->published_at = wire_clock();
}

void server_publish(Server *server) {
    if (server->roster.started && server->published < match_tick(server->session->match) &&
        wire_clock() > server->published_at + PUBLISHING_GAP)
        send_ticks(server);
    enet_host_flush(server->host);
}

/* The guest is present from then on. */
static bool send_keyframe(Server *server, Guest *guest, Error *error) {
    send_ticks(server);
    Snapshot snapshot = {0};
    Buffer bytes = {0}, message = wire_begin(SAY_KEYFRAME);
    bool taken = match_snapshot(server->session->match, &snapshot, error);
    if (taken) keyframe_write(&snapshot, &bytes);
    message.failed |= !taken || !bytes_pack(&bytes, NULL, &message);
    wire_send(guest->peer, &message);
    snapshot_free(&snapshot);
    buffer_free(&bytes);
    guest->sent_keyframe_at = wire_clock();
    return taken;
}

bool server_start(Server *server, Error *error) {
    server->roster.started = true;
    return server_seat(server, error);
}

bool server_is_full(const Server *server) {
    bool full = true;
    for (int i = 0; i < server->roster.players.count; i++) full &= !server->open[i] || server->holders[i];
    return full;
}

static bool drop(Server *server, Guest *guest, const char *why, Error *error) {
    bool was_present = guest->stage == GUEST_PRESENT;
    if (was_present) buffer_print(&server->news, "%s %s\n", guest->name, why);
    if (!server_unseat(server, guest)) return error_out_of_memory(error);
    enet_peer_disconnect_later(guest->peer, 0);
    *guest = (Guest){0};
    return !was_present || server_seat(server, error);
}

/* Gives what is wrong with it, if anything. */
static const char *take_input(Server *server, Guest *guest, Reader *message) {
    Session *session = server->session;
    int64_t now = match_tick(session->match),
            latest = now + (int64_t)(FARTHEST_AHEAD * CAROM_TICK_RATE * server->speed);
    uint64_t tick = reader_count(message);
    Input input = {.line = ++guest->received};
    if (!input_read(&input, session->game, server->roster.players.count, message) || message->left > 0)
        return "sent a malformed input";
    if (server->holders[input.seat - 1] != guest || !server->roster.started) return "tried to play another's seat";
    input.tick = guest->last_tick =
        (int64_t)clamp((double)tick, greater((double)now, (double)guest->last_tick), (double)latest);
    if (session->match->progress.finished) return NULL;
    return (int64_t)guest->received - guest->applied < MOST_PENDING && session_schedule(session, input)
               ? NULL
               : "sent too much";
}

static bool hear(Server *server, Guest *guest, Reader message, Error *error) {
    const char *problem = --guest->allowance < 0 || message.left > LARGEST_FROM_GUEST ? "sent too much" : NULL;
    Say say = problem ? 0 : (Say)reader_byte(&message);
    if (say == SAY_HELLO && guest->stage == GUEST_KNOCKING) {
        if (!server_admit(server, guest, &message)) return drop(server, guest, "was refused", error);
        guest->stage = GUEST_LOADING;
        guest->since = wire_clock();
        wire_set_patience(guest->peer, LOADING_TIME);
    } else if (say == SAY_READY && guest->stage == GUEST_LOADING) {
        if (!send_keyframe(server, guest, error)) return false;
        guest->stage = GUEST_PRESENT;
        wire_set_patience(guest->peer, SILENCE);
        buffer_print(&server->news, "%s has joined\n", guest->name);
        return server_seat(server, error);
    } else if (say == SAY_INPUT && guest->stage == GUEST_PRESENT) {
        problem = take_input(server, guest, &message);
    } else if (say == SAY_DIFFERS && guest->stage == GUEST_PRESENT) {
        guest->wants_keyframe = true;
    } else if (!problem) {
        problem = "sent a malformed message";
    }
    if (!problem) return true;
    char why[96];
    snprintf(why, sizeof why, "%s, and was dropped", problem);
    return drop(server, guest, why, error);
}

static bool handle(Server *server, const ENetEvent *event, Error *error) {
    Guest *guest = &server->guests[event->peer - server->host->peers];
    if (event->type == ENET_EVENT_TYPE_CONNECT)
        *guest = (Guest){GUEST_KNOCKING, event->peer, wire_clock(), MOST_MESSAGES};
    if (event->type == ENET_EVENT_TYPE_DISCONNECT && guest->stage != GUEST_ABSENT)
        return drop(server, guest, "has left", error);
    if (event->type != ENET_EVENT_TYPE_RECEIVE) return true;
    bool heard = guest->stage == GUEST_ABSENT ||
                 hear(server, guest, (Reader){(const char *)event->packet->data, event->packet->dataLength}, error);
    enet_packet_destroy(event->packet);
    return heard;
}

static bool tend(Server *server, Guest *guest, double seconds, Error *error) {
    double now = wire_clock();
    guest->allowance =
        lesser(guest->allowance + MESSAGES_A_SECOND * server->speed * seconds, MOST_MESSAGES * server->speed);
    if (guest->stage != GUEST_PRESENT)
        return now < guest->since + (guest->stage == GUEST_KNOCKING ? KNOCKING_TIME : LOADING_TIME) ||
               drop(server, guest, "was too slow", error);
    if (guest->seated < guest->brings.count && floor(now) > floor(now - seconds) && !server_seat(server, error))
        return false;
    if (!guest->wants_keyframe || now < guest->sent_keyframe_at + KEYFRAME_GAP / server->speed) return true;
    guest->wants_keyframe = false;
    buffer_print(&server->news, "%s's match had gone another way, and was put right\n", guest->name);
    return send_keyframe(server, guest, error);
}

bool server_poll(Server *server, double seconds, Error *error) {
    ENetEvent event;
    for (int i = 0; i < MOST_EVENTS_IN_A_POLL &&
                    enet_host_service(server->host, &event, i == 0 ? (enet_uint32)(seconds * 1000) : 0) > 0;
         i++)
        if (!handle(server, &event, error)) return false;
    double passed = wire_clock() - server->polled_at;
    server->polled_at += passed;
    for (Guest *guest = server->guests; guest < server->guests + MOST_GUESTS; guest++)
        if (guest->stage != GUEST_ABSENT && !tend(server, guest, passed, error)) return false;
    return true;
}
