/* Running out of memory while a match loads. Each allocation is refused in turn. Lua makes many, so only some of those
 * are where the sanitizers have set BRIEF. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "match/replay.h"
#include "support/allocator.h"
#include "support/test.h"

enum { LUA_SAMPLES = 60, PLAYED_TICKS = 10 };

static const SessionOptions OPTIONS = {.seed = 1, .players = {2, {{PLAYER_HUMAN}, {PLAYER_BOT}}}, .with_looks = true};

static void mount(void) {
    CHECK(data_mount(CAROM_SOURCE, "", NULL) && data_mount(CAROM_SOURCE "/tests/fuzz/mod", "", NULL));
}

/* Gives the hash after a little play, or 0 if the match did not open. */
static uint64_t open_and_play(const char *name, bool *refused, Error *error) {
    Session session;
    uint64_t hash = 0;
    bool opened = replay_or_level_open(&session, name, &OPTIONS, error);
    *refused = allocations_allow();
    if (opened)
        CHECK(session_advance(&session, match_tick(session.match) + PLAYED_TICKS, error) &&
              match_hash(session.match, &hash, error));
    session_close(&session);
    return hash;
}

/* A load may do without the memory, but then it must give the very same match. */
static void check_refusals(const char *name, Customer customer) {
    bool refused;
    long made = allocations_made(customer), failures = 0;
    uint64_t right = open_and_play(name, &refused, NULL);
    long stride = customer == FOR_C || !getenv("BRIEF") ? 1 : (allocations_made(customer) - made) / LUA_SAMPLES;
    CHECK(right != 0 && stride > 0);
    refused = true;
    for (long after = 0; refused; after += stride) {
        Error error = {0};
        long held = allocations_held();
        allocations_refuse(customer, after);
        uint64_t hash = open_and_play(name, &refused, &error);
        if (hash == 0 ? !strstr(carom_error_message(&error), "out of memory") : hash != right || error.failed)
            ck_abort_msg("refusing allocation %ld gives: %.900s", after,
                         error.failed ? carom_error_message(&error) : "another match");
        carom_error_clear(&error);
        if (allocations_held() > held) ck_abort_msg("refusing allocation %ld leaks", after);
        failures += hash == 0;
    }
    CHECK(failures > LUA_SAMPLES / 2);
}

TEST(a_level_that_runs_out_of_memory_says_so_and_leaks_nothing) {
    mount();
    const char *level = getenv("LEVEL") ? getenv("LEVEL") : "probe/everything";
    check_refusals(level, FOR_C);
    check_refusals(level, FOR_LUA);
    data_close();
}

TEST(a_save_that_runs_out_of_memory_says_so_and_leaks_nothing) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/carom-%ld.save", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp", (long)getpid());
    Session session;
    mount();
    CHECK(session_open(&session, "probe/main", &OPTIONS, NULL) && recorder_start(&session, false, NULL) &&
          session_advance(&session, 30, NULL) && replay_write(&session, &OPTIONS.players, path, NULL));
    session_close(&session);
    check_refusals(path, FOR_C);
    check_refusals(path, FOR_LUA);
    remove(path);
    data_close();
}
