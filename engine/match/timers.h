/* A match's timers, as a Lua table that a snapshot can encode: a heap of { tick, name, data, number }, with the next to
 * ring on top. Those of one tick ring in the order that they were set, which the field `set` counts. */
#ifndef MATCH_TIMERS_H
#define MATCH_TIMERS_H

#include "script/host.h"

enum { TIMER_TICK = 1, TIMER_NAME, TIMER_DATA, TIMER_NUMBER };

/* Each takes the index of that table, counted from the bottom of the stack. */

/* Pops a name and then its data, which is on top. */
void timers_add(lua_State *lua, int timers, int64_t tick);
/* Takes the next timer out, and pushes it. */
void timers_take(lua_State *lua, int timers);
/* INT64_MAX if there is none. */
int64_t timers_next_tick(lua_State *lua, int timers);

#endif
