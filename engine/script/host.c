#include "script/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "base/text.h"
#include "script/sandbox.h"

enum { HOOK_PERIOD = 1000, LARGE_BLOCK = 1024, BYTES_PER_UNIT = 32, TRACEBACK_LINES = 12 };

static const size_t MEMORY_LIMIT = (size_t)512 << 20;
/* s that the stopwatch allows for each unit of a budget, and more for each that is spent. A unit takes about 10 ns. */
static const double TIME_A_UNIT_GIVEN = 2e-8, TIME_A_UNIT_SPENT = 1e-7;
static const char *const OUT_OF_TIME = "the script ran too long, past the limit of time for one call";
static const char *const PAST_MEMORY_LIMIT = "the script is past the limit of 512 MiB of memory";
static const char *const OUT_OF_MEMORY = "out of memory";
static const char *const OUT_OF_BUDGET =
    "the script ran too long, past the limit of work for one call; is there a loop that never ends?";

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    Host *host = context;
    if (!block) old_size = 0;
    if (size == 0) {
        free(block);
        host->memory -= old_size;
        return NULL;
    }
    bool refused = size > old_size &&
                   (size - old_size > MEMORY_LIMIT - host->memory || (host->memory_refused && host->budget < 0));
    if (refused) host->budget -= (int64_t)(host->memory / BYTES_PER_UNIT); /* for the collection that follows */
    void *moved = refused ? NULL : realloc(block, size);
    if (!moved) host->shortage = refused ? PAST_MEMORY_LIMIT : OUT_OF_MEMORY;
    if (!moved && !refused && host->memory_refused) host->stopped = OUT_OF_MEMORY;
    if (size > old_size) host->memory_refused = !moved; /* Lua collects, and asks once more */
    if (!moved) return NULL;
    host->memory += size - old_size;
    if (size > old_size + LARGE_BLOCK) host->budget -= (int64_t)((size - old_size) / BYTES_PER_UNIT);
    return moved;
}

/* Lists the script lines that are running, innermost first. It allocates nothing, so it works when memory is gone. */
static void write_traceback(lua_State *lua, char *text, size_t size) {
    lua_Debug frame;
    size_t length = 0;
    text[0] = '\0';
    for (int level = 0, shown = 0; shown < TRACEBACK_LINES && length < size && lua_getstack(lua, level, &frame);
         level++) {
        lua_getinfo(lua, "Sln", &frame);
        if (frame.currentline <= 0) continue;
        const char *name = frame.name ? frame.name : "";
        length += (size_t)snprintf(text + length, size - length, "\n    %s:%d%s%s", frame.source + 1, frame.currentline,
                                   *name ? ": in " : "", name);
        shown++;
    }
}

static void count_instructions(lua_State *lua, lua_Debug *frame);

void host_check(lua_State *lua) {
    Host *host = host_of(lua);
    if (!host->stopped) {
        if (host->memory_refused) host->stopped = host->shortage;
        else if (host->budget < 0) host->stopped = OUT_OF_BUDGET;
        else if (!host->untimed && stopwatch_has_run_out(&host->stopwatch)) host->stopped = OUT_OF_TIME;
        else if (atomic_load(&host->interrupted)) host->stopped = "the script was interrupted";
        else return;
        write_traceback(lua, host->traceback, sizeof host->traceback);
    }
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
    lua_pushnil(lua);
    lua_error(lua);
}

static void count_instructions(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    host_charge(lua, HOOK_PERIOD);
}

void host_charge(lua_State *lua, double work) {
    Host *host = host_of(lua);
    double counted = work < 1e15 ? greater(0, work) : 1e15; /* so that it fits the budget, even if it is NaN */
    host->budget -= host->stopped ? 0 : (int64_t)counted;
    host->stopwatch.allowed += counted * TIME_A_UNIT_SPENT;
    host_check(lua);
}

void host_renew(lua_State *lua, int64_t budget) {
    host_of(lua)->budget = 0;
    host_of(lua)->stopwatch = (Stopwatch){0};
    host_extend(lua, budget);
}

void host_extend(lua_State *lua, int64_t work) {
    host_of(lua)->budget += work;
    host_of(lua)->stopwatch.allowed += (double)work * TIME_A_UNIT_GIVEN;
}

void host_excuse(lua_State *lua) { host_of(lua)->stopwatch = (Stopwatch){host_of(lua)->stopwatch.allowed}; }

void host_hold(lua_State *lua, ptrdiff_t size) {
    Host *host = host_of(lua);
    if (size > 0) {
        lua_gc(lua, LUA_GCSTEP, (int)(size >> 10) + 1); /* the collector cannot see what C holds */
        if ((size_t)size > MEMORY_LIMIT - host->memory) lua_gc(lua, LUA_GCCOLLECT);
        host->memory_refused |= (size_t)size > MEMORY_LIMIT - host->memory;
        host_charge(lua, (double)size / BYTES_PER_UNIT);
    }
    host->memory += (size_t)size;
}

static int note_traceback(lua_State *lua) {
    Host *host = host_of(lua);
    if (!host->stopped && !host->rethrowing) write_traceback(lua, host->traceback, sizeof host->traceback);
    host->rethrowing = false;
    return 1;
}

bool host_try(lua_State *lua, int arguments, int results) {
    int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, note_traceback);
    lua_insert(lua, handler);
    int status = lua_pcall(lua, arguments, results, handler);
    lua_remove(lua, handler);
    return status == LUA_OK;
}

bool host_catch(lua_State *lua, int arguments, int results) {
    int status = lua_pcall(lua, arguments, results, 0);
    if (status == LUA_OK) return true;
    host_check(lua);
    if (status == LUA_ERRMEM) lua_error(lua);
    return false;
}

void host_rethrow(lua_State *lua) {
    host_check(lua);
    host_of(lua)->rethrowing = true;
    lua_error(lua);
    abort();
}

typedef struct {
    HostFunction *function;
    void *context;
} Call;

static int enter(lua_State *lua) {
    const Call *call = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    call->function(lua, call->context);
    return 0;
}

/* Lua writes numbers and orders strings as the thread's locale says, and a program that embeds it may have set any. */
static int call_in_c_locale(lua_State *lua) {
    locale_t outer = uselocale(host_of(lua)->locale);
    int status = lua_pcall(lua, 1, 0, -3);
    uselocale(outer);
    return status;
}

bool host_call(Host *host, int64_t budget, HostFunction *function, void *context, Error *error) {
    lua_State *lua = host->lua;
    host_renew(lua, budget);
    host->stopped = NULL;
    host->shortage = PAST_MEMORY_LIMIT;
    host->memory_refused = host->rethrowing = false;
    host->traceback[0] = '\0';
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, HOOK_PERIOD);
    lua_pushcfunction(lua, note_traceback);
    lua_pushcfunction(lua, enter);
    lua_pushlightuserdata(lua, &(Call){function, context});
    int status = call_in_c_locale(lua);
    if (status != LUA_OK) {
        const char *message = host->stopped                      ? host->stopped
                              : status == LUA_ERRMEM             ? host->shortage
                              : lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1)
                                                                 : "error() was given something that is not text";
        const char *place = host->traceback + strspn(host->traceback, "\n ");
        const char *colon = strstr(message, ".lua:") ? NULL : strchr(place, ':');
        int place_length = colon ? (int)(colon + 1 + strspn(colon + 1, "0123456789") - place) : 0;
        error_add(error, "%.*s%s%.4000s%s%s", place_length, place, place_length ? ": " : "", message,
                  *place ? "\nstack traceback:" : "", host->traceback);
    }
    lua_settop(lua, 0);
    return status == LUA_OK;
}

Host *host_create(Sources *sources, Error *error) {
    Host *host = calloc(1, sizeof *host);
    if (host) host->locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (host && host->locale) host->lua = lua_newstate(allocate, host);
    if (!host || !host->lua) {
        host_destroy(host);
        error_out_of_memory(error);
        return NULL;
    }
    host->sources = sources;
    *(Host **)lua_getextraspace(host->lua) = host;
    if (host_call(host, BUDGET_CALL, sandbox_open, NULL, error)) return host;
    host_destroy(host);
    return NULL;
}

void host_destroy(Host *host) {
    if (!host) return;
    if (host->lua) lua_close(host->lua);
    buffer_free(&host->scratch);
    if (host->locale) freelocale(host->locale);
    free(host);
}

void host_raise(lua_State *lua, Error *error) { host_raise_about(lua, "", error); }

void host_raise_about(lua_State *lua, const char *what, Error *error) {
    char message[2048];
    snprintf(message, sizeof message, "%s%s%s", what, *what ? ": " : "", carom_error_message(error));
    carom_error_clear(error);
    host_fail(lua, "%s", message);
}

void host_fail(lua_State *lua, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_error(lua, "%s", message);
    abort();
}

void host_load(lua_State *lua, const Source *source) {
    host_charge(lua, (double)source->bytes.size);
    const char *name = lua_pushfstring(lua, "@%s", source->path);
    Buffer text = {0};
    text_decode(buffer_text(&source->bytes), source->bytes.size, &text);
    int status = text.failed ? LUA_ERRMEM : luaL_loadbufferx(lua, text.data, text.size, name, "t");
    buffer_free(&text);
    if (status == LUA_ERRMEM) host_fail(lua, "out of memory");
    if (status != LUA_OK && !strstr(lua_tostring(lua, -1), ".lua:"))
        lua_pushfstring(lua, "%s:1: %s", source->path, lua_tostring(lua, -1));
    if (status != LUA_OK) lua_error(lua);
    lua_remove(lua, -2);
}
