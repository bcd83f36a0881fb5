#include "app/series.h"

#include <string.h>
#include <unistd.h>

#include "app/report.h"
#include "app/simulation.h"
#include "base/workers.h"

enum { MOST_NAMED_SEEDS = 10 };

typedef struct {
    int64_t ticks;
    uint64_t hash;
    bool finished, stalled, misuse;
    int winner;
    json_t *result;
    Error error;
} Outcome;

typedef struct {
    const Arguments *arguments;
    Outcome *outcomes;
    size_t count;
    atomic_size_t taken, done;
    atomic_bool failed;
    char game[WORD_SIZE]; /* as the first match had it, and the players */
    Players players;
} Series;

/* Of some numbers. */
typedef struct {
    size_t count;
    double sum, least, most;
} Spread;

typedef struct {
    size_t finished, decided, draws, wins[MOST_SEATS];
    Spread seconds, scores[MOST_SEATS];
} Totals;

static unsigned long long seed_of(const Series *series, size_t index) {
    return series->arguments->session.seed + index;
}

static bool play_one(Series *series, size_t index) {
    Outcome *outcome = &series->outcomes[index];
    Simulation simulation = {series->arguments, .is_one_of_many = true};
    Session *session = &simulation.session;
    bool played = simulation_run(&simulation, seed_of(series, index), &outcome->error) &&
                  match_hash(session->match, &outcome->hash, &outcome->error);
    if (played) {
        outcome->ticks = match_tick(session->match);
        outcome->finished = session->match->progress.finished;
        outcome->stalled = session_is_stalled(session);
        outcome->winner = outcome->finished ? session->match->progress.winner : -1;
        outcome->result = report_part(session->match, "result", &outcome->error);
    }
    if (played && index == 0) {
        memcpy(series->game, session->game->name, sizeof series->game);
        series->players = session->options.players;
    }
    outcome->misuse = session->misuse;
    session_close(session);
    return played && !outcome->error.failed;
}

/* Seeds are taken in order, so all below one that fails are played to their end. */
static void *work(void *context) {
    Series *series = context;
    for (size_t index;
         !atomic_load(&series->failed) && (index = atomic_fetch_add(&series->taken, 1)) < series->count;) {
        if (!play_one(series, index)) atomic_store(&series->failed, true);
        size_t done = atomic_fetch_add(&series->done, 1) + 1;
        if (isatty(STDERR_FILENO)) fprintf(stderr, "%zu of %zu\r", done, series->count);
    }
    return NULL;
}

static void play_all(Series *series) {
    const Arguments *arguments = series->arguments;
    pthread_t helpers[WORKERS_MOST];
    size_t threads = (size_t)(arguments->options[OPTION_THREADS] ? arguments->session.threads : thread_cores()),
           started = 0;
    json_object_seed(0); /* before threads make objects */
    while (started + 1 < threads && started + 1 < series->count && thread_start(&helpers[started], work, series))
        started++;
    work(series);
    while (started > 0) pthread_join(helpers[--started], NULL);
    if (isatty(STDERR_FILENO)) fprintf(stderr, "%20s\r", "");
}

static void spread_add(Spread *spread, double number) {
    spread->least = spread->count > 0 ? lesser(spread->least, number) : number;
    spread->most = spread->count > 0 ? greater(spread->most, number) : number;
    spread->sum += number;
    spread->count++;
}

static double spread_mean(const Spread *spread) { return spread->sum / (double)spread->count; }

static bool has_won(const Outcome *outcome, int seat) {
    const json_t *winners = json_object_get(outcome->result, "winners");
    for (size_t i = 0; i < json_array_size(winners); i++)
        if (json_number_value(json_array_get(winners, i)) == seat) return true;
    return outcome->winner == seat;
}

static Totals sum_up(const Series *series) {
    Totals totals = {0};
    for (const Outcome *outcome = series->outcomes; outcome < series->outcomes + series->count; outcome++) {
        totals.finished += outcome->finished;
        totals.decided += outcome->winner >= 0;
        totals.draws += outcome->winner == 0;
        spread_add(&totals.seconds, (double)outcome->ticks / CAROM_TICK_RATE);
        for (int seat = 0; seat < series->players.count; seat++) {
            const json_t *score = json_array_get(json_object_get(outcome->result, "scores"), (size_t)seat);
            if (json_is_number(score)) spread_add(&totals.scores[seat], json_number_value(score));
            totals.wins[seat] += has_won(outcome, seat + 1);
        }
    }
    return totals;
}

static json_t *json_spread(const Spread *spread) {
    if (spread->count == 0) return json_null();
    return json_pack("{s:f, s:f, s:f}", "mean", spread_mean(spread), "least", spread->least, "most", spread->most);
}

static json_t *json_outcome(const Series *series, size_t index) {
    const Outcome *outcome = &series->outcomes[index];
    unsigned long long seed = seed_of(series, index);
    return json_pack("{s:o, s:I, s:o, s:b, s:O}", "seed",
                     seed <= INT64_MAX ? json_integer((json_int_t)seed) : json_sprintf("%llu", seed), "ticks",
                     (json_int_t)outcome->ticks, "hash", json_sprintf("%016llx", (unsigned long long)outcome->hash),
                     "finished", outcome->finished, "result", outcome->result);
}

static bool write_json(const Series *series, const Totals *totals, Buffer *text, Error *error) {
    json_t *seats = json_array(), *matches = json_array();
    bool whole = true;
    for (int seat = 0; seat < series->players.count; seat++)
        whole &= !json_array_append_new(
            seats, json_pack("{s:s, s:I, s:o}", "player",
                             player_describe(&series->players.seats[seat], (char[PLAYER_TEXT_SIZE]){0}), "wins",
                             (json_int_t)totals->wins[seat], "score", json_spread(&totals->scores[seat])));
    for (size_t i = 0; i < series->count; i++) whole &= !json_array_append_new(matches, json_outcome(series, i));
    json_t *json =
        json_pack("{s:s, s:I, s:I, s:I, s:o, s:o, s:o}", "game", series->game, "played", (json_int_t)series->count,
                  "finished", (json_int_t)totals->finished, "draws", (json_int_t)totals->draws, "seconds",
                  json_spread(&totals->seconds), "seats", seats, "matches", matches);
    return report_append_json(json, text, error) && (whole || error_out_of_memory(error));
}

static void write_unfinished(const Series *series, bool stalled, Buffer *text) {
    const char *why = stalled ? "came to a stand, with nobody to move" : "were still going at the limit of time";
    for (size_t i = 0, named = 0; i < series->count && named <= MOST_NAMED_SEEDS; i++) {
        if (series->outcomes[i].finished || series->outcomes[i].stalled != stalled) continue;
        if (named == 0) buffer_print(text, "\nseeds that %s:", why);
        if (named++ < MOST_NAMED_SEEDS) buffer_print(text, " %llu", seed_of(series, i));
        else buffer_print(text, " and more");
    }
}

static void write_table(const Series *series, const Totals *totals, Buffer *text) {
    buffer_print(text, "%s, seeds %llu to %llu: %zu finished, %zu drawn, %.1f s each (%.1f to %.1f)", series->game,
                 seed_of(series, 0), seed_of(series, series->count - 1), totals->finished, totals->draws,
                 spread_mean(&totals->seconds), totals->seconds.least, totals->seconds.most);
    char player[PLAYER_TEXT_SIZE];
    int width = (int)strlen("player");
    for (int seat = 0; seat < series->players.count; seat++)
        width = (int)greater(width, (double)strlen(player_describe(&series->players.seats[seat], player)));
    if (series->players.count > 0)
        buffer_print(text, "\nseat  %-*s%s %11s %8s %8s", width, "player", totals->decided ? "     wins  share" : "",
                     "mean score", "least", "most");
    for (int seat = 0; seat < series->players.count; seat++) {
        const Spread *score = &totals->scores[seat];
        buffer_print(text, "\n%4d  %-*s", seat + 1, width, player_describe(&series->players.seats[seat], player));
        if (totals->decided)
            buffer_print(text, " %8zu %5.0f%%", totals->wins[seat],
                         100 * (double)totals->wins[seat] / (double)series->count);
        if (score->count > 0) buffer_print(text, " %11.2f %8.5g %8.5g", spread_mean(score), score->least, score->most);
    }
    write_unfinished(series, true, text);
    if (totals->finished > 0) write_unfinished(series, false, text);
}

static int report(const Series *series, Error *error) {
    for (size_t i = 0; i < series->count; i++) {
        const Outcome *outcome = &series->outcomes[i];
        if (!outcome->error.failed) continue;
        error_add(error, "%s", carom_error_message(&outcome->error));
        if (outcome->misuse) return EXIT_USAGE;
        error_add(error, "That was with seed %llu; --seed %llu in place of --repeat plays it alone.",
                  seed_of(series, i), seed_of(series, i));
        return EXIT_FAILED;
    }
    Totals totals = sum_up(series);
    Buffer text = {0};
    if (series->arguments->options[OPTION_JSON]) write_json(series, &totals, &text, error);
    else write_table(series, &totals, &text);
    if (text.failed && !error->failed) error_out_of_memory(error);
    if (!error->failed) puts(text.data);
    buffer_free(&text);
    return error->failed ? EXIT_FAILED : EXIT_OK;
}

int series_run(const Arguments *arguments, Error *error) {
    Series series = {arguments, calloc(arguments->repeat, sizeof(Outcome)), arguments->repeat};
    if (!series.outcomes) {
        error_out_of_memory(error);
        return EXIT_FAILED;
    }
    play_all(&series);
    int status = report(&series, error);
    for (size_t i = 0; i < series.count; i++) {
        json_decref(series.outcomes[i].result);
        carom_error_clear(&series.outcomes[i].error);
    }
    free(series.outcomes);
    return status;
}
