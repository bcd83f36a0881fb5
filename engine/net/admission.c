/* Who may join, and where they sit. */
#include <ctype.h>
#include <string.h>

#include "net/server.h"

enum { GUESSES_EACH = 5, GUESSES_IN_ALL = 30 };

/* s in which one address's wrong code is forgotten; one of anybody's takes a second */
static const double FORGIVING = 10;
static const double STALE = 1.5; /* s of silence after which a namesake may take a guest's seats */

static double guesses_now(Guesses *guesses, double seconds_each) {
    guesses->count = greater(guesses->count - (wire_clock() - guesses->at) / seconds_each, 0);
    guesses->at = wire_clock();
    return guesses->count;
}

static Guesses *guesses_of(Server *server, uint32_t address) {
    Guesses *fewest = server->guesses;
    for (Guesses *each = server->guesses; each < server->guesses + COUNT_OF(server->guesses); each++) {
        if (each->address == address) return each;
        if (guesses_now(each, FORGIVING) < fewest->count) fewest = each;
    }
    *fewest = (Guesses){address};
    return fewest;
}

/* In any letter case, and taking as long wherever they differ. */
static bool is_code(const char *given, const char code[CODE_SIZE]) {
    char padded[CODE_SIZE] = {0};
    memcpy(padded, given, strnlen(given, CODE_SIZE - 1));
    int differences = 0;
    for (int i = 0; i < CODE_SIZE; i++)
        differences |= toupper((unsigned char)padded[i]) ^ toupper((unsigned char)code[i]);
    return differences == 0;
}

static bool has_bot(const Players *players) {
    bool any = false;
    for (int i = 0; i < players->count; i++) any |= players->seats[i].kind == PLAYER_BOT && !*players->seats[i].bot;
    return any;
}

static void find_objection(Server *server, Guest *guest, Reader *hello, Buffer *objection) {
    if (reader_count(hello) != PROTOCOL)
        return buffer_print(objection, "the host has another version of Carom, %s", CAROM_VERSION);
    const char *code = reader_string(hello, CODE_SIZE), *engine = reader_string(hello, 128);
    name_clean(reader_string(hello, NAME_SIZE), guest->name);
    Guesses *guesses = guesses_of(server, guest->peer->address.host);
    if (guesses_now(guesses, FORGIVING) > GUESSES_EACH - 1 ||
        guesses_now(&server->all_guesses, 1) > GUESSES_IN_ALL - 1) {
        buffer_print(objection, "too many wrong codes have been tried; wait a minute");
    } else if (!players_read(&guest->brings, hello) || !is_code(code, server->code)) {
        guesses->count++;
        server->all_guesses.count++;
        buffer_print(objection, "that is not the host's code");
    } else if (!server->session->game->has_bot && has_bot(&guest->brings)) {
        buffer_print(objection, "%s has no bot", server->session->game->name);
    } else if (strcmp(engine, wire_engine()) != 0) {
        buffer_print(objection, "the engine differs: the host's is %s", wire_engine());
    }
}

bool server_admit(Server *server, Guest *guest, Reader *hello) {
    Buffer objection = {0};
    find_objection(server, guest, hello, &objection);
    guest->brings = players_brought(&guest->brings);
    bool admitted = objection.size == 0 && !objection.failed;
    Buffer answer = wire_begin(admitted ? SAY_OFFER : SAY_REFUSAL);
    if (admitted) buffer_append(&answer, server->offer.data, server->offer.size);
    else buffer_put_string(&answer, buffer_text(&objection));
    wire_send(guest->peer, &answer);
    buffer_free(&objection);
    return admitted;
}

bool server_unseat(Server *server, Guest *guest) {
    Session *session = server->session;
    bool scheduled = true;
    for (int seat = 1; seat <= server->roster.players.count; seat++) {
        if (server->holders[seat - 1] != guest) continue;
        server->holders[seat - 1] = NULL;
        for (size_t i = session->pending_done; i < session->pending.count; i++)
            if (session->pending.items[i].seat == seat) session->pending.items[i].line = 0;
        for (int action = 0; server->roster.started && action < session->game->action_count;
             action++) /* it lets go of all */
            if (session->game->actions[action].kind != ACTION_COMMAND && !session->game->actions[action].for_view)
                scheduled &= session_schedule(session, (Input){guest->last_tick, seat, action});
    }
    guest->seated = guest->brings.count = 0;
    return scheduled;
}

/* The seat that it had before, or else the first that is free; -1 if there is none. */
static int seat_for(Server *server, const Guest *guest) {
    int chosen = -1;
    for (int i = server->roster.players.count - 1; i >= 0; i--) {
        Guest *holder = server->holders[i];
        bool was_its = strcmp(server->last_holders[i], guest->name) == 0;
        if (holder && holder != guest && was_its && enet_time_get() - holder->peer->lastReceiveTime > STALE * 1000) {
            server_unseat(server, holder);
            enet_peer_disconnect(holder->peer, 0);
        }
        if (server->open[i] && !server->holders[i] &&
            (chosen < 0 || was_its || strcmp(server->last_holders[chosen], guest->name) != 0))
            chosen = i;
    }
    return chosen;
}

static void send_roster(const Server *server, const Guest *guest) {
    Players players = server->roster.players;
    for (int i = 0; i < players.count; i++) players.seats[i].remote = server->holders[i] != guest;
    Buffer message = wire_begin(SAY_ROSTER);
    buffer_put_byte(&message, server->roster.started);
    players_write(&players, &message);
    for (int i = 0; i < server->roster.watcher_count; i++) buffer_put_string(&message, server->roster.watchers[i]);
    wire_send(guest->peer, &message);
}

static void take_seats(Server *server, Guest *guest) {
    for (int seat; guest->seated < guest->brings.count && (seat = seat_for(server, guest)) >= 0;) {
        Player *player = &server->roster.players.seats[seat];
        *player = guest->brings.seats[guest->seated++];
        player->remote = true;
        server->holders[seat] = guest;
        memcpy(player->name, guest->name, NAME_SIZE);
        memcpy(server->last_holders[seat], guest->name, NAME_SIZE);
        buffer_print(&server->news, "%s takes seat %d\n", guest->name, seat + 1);
    }
}

bool server_seat(Server *server, Error *error) {
    Roster *roster = &server->roster;
    Roster before = *roster;
    roster->watcher_count = 0;
    for (Guest *guest = server->guests; guest < server->guests + MOST_GUESTS; guest++) {
        if (guest->stage == GUEST_PRESENT) take_seats(server, guest);
        if (guest->stage == GUEST_PRESENT && guest->seated == 0)
            memcpy(roster->watchers[roster->watcher_count++], guest->name, NAME_SIZE);
    }
    for (int i = 0; i < roster->players.count; i++) {
        Player *player = &roster->players.seats[i];
        if (!server->open[i]) continue;
        if (!server->holders[i])
            *player =
                (Player){roster->started && server->session->game->has_bot ? PLAYER_BOT : PLAYER_NONE, SKILL_MEDIUM};
        if (before.players.seats[i].remote && !player->remote && player->kind == PLAYER_BOT)
            buffer_print(&server->news, "A bot takes seat %d\n", i + 1);
        if (!session_seat(server->session, i + 1, *player, error)) return false;
    }
    for (const Guest *guest = server->guests; guest < server->guests + MOST_GUESTS; guest++)
        if (guest->stage == GUEST_PRESENT) send_roster(server, guest);
    return true;
}
