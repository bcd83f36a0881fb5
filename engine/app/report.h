/* What the terminal is told of a match: news as it is played, its outcome as a line or as JSON, and its bodies as CSV.
 */
#ifndef APP_REPORT_H
#define APP_REPORT_H

#include <jansson.h>
#include <stdio.h>

#include "match/session.h"

/* Prints how the match stands: as JSON, or a line for a person. */
bool report_outcome(Session *session, bool as_json, Error *error);

/* The match's "state" or "result"; NULL on failure. */
json_t *report_part(Match *match, const char *part, Error *error);
/* Takes `json`, which is NULL if making it failed. */
bool report_append_json(json_t *json, Buffer *text, Error *error);

/* These write to standard error. The second empties the lines. */
void report_hosting(const char *address, const char *code);
void report_news(Buffer *lines);
/* Writes what the rules announce to standard error, with the match's time. */
void report_announcement(void *match, const char *text, const Input *refused);

#define TRACE_HEADER "time,name,x,y,z,vx,vy,vz,wx,wy,wz\n"

bool report_trace(const carom_World *world, FILE *file);

#endif
