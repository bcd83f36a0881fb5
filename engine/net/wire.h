/* What a host and its guests say to each other. docs/network.md has the protocol. */
#ifndef NET_WIRE_H
#define NET_WIRE_H

#include <enet/enet.h>

#include "match/session.h"

enum {
    PROTOCOL = 1,
    USUAL_PORT = 24637,
    CODE_SIZE = 33,
    MOST_GUESTS = 24,
    LARGEST_FROM_GUEST = 1024,
    FASTEST_HOST = 100
};

typedef enum {
    SAY_HELLO = 1, /* from a guest */
    SAY_READY,
    SAY_INPUT,
    SAY_DIFFERS,
    SAY_REFUSAL = 16, /* from the host */
    SAY_OFFER,
    SAY_ROSTER,
    SAY_KEYFRAME,
    SAY_TICKS,
    SAY_END,
} Say;

/* Who is there, as one machine sees it. */
typedef struct {
    bool started;
    Players players; /* before the start, a seat with nobody in it is open */
    int watcher_count;
    char watchers[MOST_GUESTS][NAME_SIZE];
} Roster;

/* Seconds from some fixed time. The fuzzer puts a clock of its own in its place. */
double wire_clock(void);
/* A hash of the engine's own source. */
const char *wire_engine(void);
Buffer wire_begin(Say say);
/* Sends it reliably and in order, and frees it. */
void wire_send(ENetPeer *peer, Buffer *message);
/* A peer that has been silent for this long is gone. */
void wire_set_patience(ENetPeer *peer, double seconds);
/* Tells every peer to go, once it has taken all that was sent to it, and closes. It stops waiting after `seconds` of
 * silence, or after several times that in all. */
void wire_close(ENetHost *host, double seconds);
/* Reads "name", "name:port" or a dotted address. */
bool wire_resolve(const char *text, int usual_port, ENetAddress *address, Error *error);

/* Appends the names and hashes of a session's scripts and level files. */
void manifest_write(Session *session, Buffer *bytes);
/* Names each file that is not as the host's manifest has it. */
bool manifest_compare(Session *session, Reader *theirs, Error *error);

#endif
