/* A host is one sandboxed, deterministic Lua state.
 *
 * Scripts in it reach no file, program or address, and give the same results on every machine.
 * Their memory is capped and their work is counted, so a runaway ends in an error rather than a
 * hang. Functions that take a `lua_State` may raise errors, and run only within host_call. */
#ifndef SCRIPT_HOST_H
#define SCRIPT_HOST_H

#include <lauxlib.h>
#include <locale.h>
#include <lua.h>
#include <stdatomic.h>

#include "base/random.h"
#include "base/sources.h"
#include "script/stopwatch.h"

/* Work is counted in units of about one Lua instruction. */
#define BUDGET_CALL INT64_C(200000000)
#define BUDGET_LONG INT64_C(2000000000) /* loading, bots and tools */

typedef struct {
    lua_State *lua;
    Sources *sources;
    locale_t locale; /* always "C" */
    Random *random;  /* what math.random draws from; NULL while scripts load */
    size_t memory;
    size_t scenery; /* bytes that its worlds' fixed shapes take, which have a limit of their own */
    int64_t budget;
    Stopwatch stopwatch;
    bool untimed;        /* its calls wait on other hosts, and its scripts are the engine's own */
    Buffer scratch;      /* for a binding that runs no script while it uses it */
    const char *stopped; /* why the running call must end; no script can catch that */
    bool memory_refused, rethrowing;
    const char *shortage;    /* why memory was last refused: the limit, or the machine */
    atomic_bool interrupted; /* set from another thread, to stop it */
    char traceback[2048];    /* of where it was stopped */
} Host;

Host *host_create(Sources *sources, Error *error);
void host_destroy(Host *host);

typedef void HostFunction(lua_State *lua, void *context);

/* Runs `function` with a fresh budget. A script's error comes back with its file, line and traceback. */
bool host_call(Host *host, int64_t budget, HostFunction *function, void *context, Error *error);

static inline Host *host_of(lua_State *lua) { return *(Host **)lua_getextraspace(lua); }

/* Counts work that C does for a script. */
void host_charge(lua_State *lua, double work);
/* Gives the running call a fresh budget, or more of one. */
void host_renew(lua_State *lua, int64_t budget);
void host_extend(lua_State *lua, int64_t work);
/* The time so far was the engine's own, and is not held against the script. */
void host_excuse(lua_State *lua);
/* Counts memory that C holds for a script, or with a negative size lets it go. */
void host_hold(lua_State *lua, ptrdiff_t size);
/* Raises the error again if the call has been stopped. For whatever catches errors. */
void host_check(lua_State *lua);

/* Like lua_pcall, for C that must tidy up and then pass the error on, with its traceback, by host_rethrow. */
bool host_try(lua_State *lua, int arguments, int results);
_Noreturn void host_rethrow(lua_State *lua);
/* Like lua_pcall, for C that rewords a script's error. Being stopped, or out of memory, is raised again. */
bool host_catch(lua_State *lua, int arguments, int results);

/* Pushes the compiled script. */
void host_load(lua_State *lua, const Source *source);
/* Pushes the module, as `require` would. */
void host_require(lua_State *lua, const char *name);
/* Pushes the table of the modules loaded so far. */
void host_push_modules(lua_State *lua);
/* Pushes the table that holds the globals' values. */
void host_push_globals(lua_State *lua);
/* From now on, setting a global is an error. */
void host_freeze(lua_State *lua);

/* Raises `error`'s message, which it clears. */
_Noreturn void host_raise(lua_State *lua, Error *error);
/* The same, after the name of the argument that it is about. */
_Noreturn void host_raise_about(lua_State *lua, const char *what, Error *error);
/* Raises a message that starts with the file and line of the script that called. The format is printf's. */
_Noreturn void host_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);

#endif
