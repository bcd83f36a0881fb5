/* The files that one match is made from: its level, with all that it includes, and its scripts.
 *
 * Each is read once and kept, so the rules, the bots and the view all see the same text, and a
 * recording can carry it. Any thread may ask. */
#ifndef BASE_SOURCES_H
#define BASE_SOURCES_H

#include "base/data.h"

#define SOURCE_LIMIT ((size_t)64 << 20)

typedef struct {
    char *path;
    bool on_disk; /* rather than in the mounted data */
    Buffer bytes;
    bool is_made; /* its bytes came from no file */
} Source;

typedef struct Sources Sources;

Sources *sources_create(void);
/* Gives them another owner. They last until each has destroyed them. */
Sources *sources_share(Sources *sources);
void sources_destroy(Sources *sources);
/* From now on, no file is read from the disk unless it is under `folder`; NULL allows none. */
void sources_confine(Sources *sources, const char *folder);

/* From now on, what is read from the mounted data is Carom's own, whatever mods lie over it. */
void sources_ignore_mods(Sources *sources);

const Source *sources_read(Sources *sources, const char *path, bool on_disk, Error *error);
/* The file that `name` means when it is written in `neighbour`. */
const Source *sources_read_beside(Sources *sources, const Source *neighbour, const char *name, Error *error);
/* A file that the match has already read from the disk, or else one in the mounted data. */
const Source *sources_recall(Sources *sources, const char *path, Error *error);
/* Adds a file as if it were in the mounted data. */
const Source *sources_make(Sources *sources, const char *path, const char *text, Error *error);
/* Has a file read as these bytes, whatever it holds. NULL if memory ran out. */
const Source *sources_put(Sources *sources, const char *path, bool on_disk, const char *bytes, size_t size);
bool sources_hold(Sources *sources, const char *path); /* already read, or stored, as from the mounted data */
bool sources_have(Sources *sources, const char *path); /* that, or there to be read */
/* Whether they come from a recording that does not hold this file, and it is not there to be read either. */
bool sources_left_out(Sources *sources, const char *path);
/* Reads every script under a mounted folder, so that a recording will hold it. */
void sources_read_scripts(Sources *sources, const char *folder);

/* In the order in which they were read; NULL past the last. */
const Source *sources_at(Sources *sources, size_t index);
/* The same, for the paths that were asked for and could not be read. */
const char *sources_missed(Sources *sources, bool on_disk, size_t index);
/* For a recording. Once restored from one, they read nothing more from the disk. */
void sources_write(Sources *sources, Buffer *buffer);
bool sources_restore(Sources *sources, Reader *reader);

#endif
