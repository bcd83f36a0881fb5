/* How long wire_close keeps a host waiting for a guest: for as long as it is catching up, and not if it is silent. */
#include <stdio.h>
#include <time.h>

#include "base/workers.h"
#include "net/wire.h"

/* The guest takes twice the host's patience over these, and answers after every sixteen, which fill ENet's window. */
enum { MESSAGES = 400, MESSAGE_SIZE = 4096, NANOSECONDS_EACH = 5000000 };
static const double PATIENCE = 1, TIMEOUT = 20; /* s */

typedef struct {
    ENetHost *host, *guest;
    ENetPeer *to_guest;
    bool heard_end;
} Link;

static Link connect_on_loopback(void) {
    ENetAddress address = {0};
    enet_address_set_host_ip(&address, "127.0.0.1");
    Link link = {enet_host_create(&address, 1, 1, 0, 0), enet_host_create(&address, 1, 1, 0, 0)};
    if (!link.host || !link.guest || !enet_host_connect(link.guest, &link.host->address, 1, 0)) exit(EXIT_FAILURE);
    ENetEvent event;
    for (double until = wire_clock() + TIMEOUT; !link.to_guest;) {
        if (wire_clock() > until) exit(EXIT_FAILURE);
        enet_host_service(link.guest, &event, 1);
        if (enet_host_service(link.host, &event, 1) > 0) link.to_guest = event.peer;
    }
    link.to_guest->packetThrottleDeceleration = 0; /* or a busy machine would narrow the window */
    wire_set_patience(link.to_guest, TIMEOUT);
    return link;
}

/* Gives the seconds that closing took. */
static double end_match(const Link *link) {
    for (int i = 1; i <= MESSAGES; i++) {
        Buffer message = wire_begin(i < MESSAGES ? SAY_TICKS : SAY_END);
        buffer_append(&message, (char[MESSAGE_SIZE]){0}, MESSAGE_SIZE - 1);
        wire_send(link->to_guest, &message);
    }
    double began = wire_clock();
    wire_close(link->host, PATIENCE);
    return wire_clock() - began;
}

static void *catch_up(void *context) {
    Link *link = context;
    ENetEvent event = {0};
    for (double until = wire_clock() + TIMEOUT; event.type != ENET_EVENT_TYPE_DISCONNECT && wire_clock() < until;) {
        if (enet_host_service(link->guest, &event, 10) <= 0 || event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        link->heard_end |= event.packet->data[0] == SAY_END;
        enet_packet_destroy(event.packet);
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_EACH}, NULL);
    }
    return NULL;
}

static bool a_slow_guest_hears_the_end(void) {
    Link link = connect_on_loopback();
    pthread_t guest;
    if (!thread_start(&guest, catch_up, &link)) exit(EXIT_FAILURE);
    double seconds = end_match(&link);
    pthread_join(guest, NULL);
    enet_host_destroy(link.guest);
    printf("A slow guest was given %.1f s, and %s the end.\n", seconds, link.heard_end ? "heard" : "missed");
    return link.heard_end && seconds > PATIENCE;
}

static bool a_silent_guest_is_left(void) {
    Link link = connect_on_loopback();
    double seconds = end_match(&link);
    enet_host_destroy(link.guest);
    printf("A silent guest was given %.1f s.\n", seconds);
    return seconds >= PATIENCE && seconds < 6 * PATIENCE; /* half of what one that keeps answering can have */
}

int main(void) {
    bool passed = enet_initialize() == 0 && a_slow_guest_hears_the_end() && a_silent_guest_is_left();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
