/* A chronicle: a match's past, in chapters of a few seconds. Rewind, undo, saves and replays all read it.
 *
 * A chapter starts with a keyframe, and has a page for each kind of thing that then happened. */
#ifndef MATCH_CHRONICLE_H
#define MATCH_CHRONICLE_H

#include "base/array.h"
#include "base/buffer.h"
#include "carom/types.h"

enum { CHAPTER_TICKS = 4 * CAROM_TICK_RATE, LONGEST_MARK = 120 };

/* These numbers are stored. Each page after the keyframe is a list of entries, each at a tick. */
typedef enum {
    PAGE_KEYFRAME = 1,
    PAGE_BOTS,
    PAGE_INPUTS,
    PAGE_CHECKSUMS,
    PAGE_MOTION,
    PAGE_RULES,
    PAGE_CONTACTS,
    PAGE_SIGNALS,
    PAGE_MARKS,
    PAGE_COUNT,
} Page;

typedef struct {
    int64_t first, last; /* what its pages hold past `last` was undone */
    bool leaps;          /* its keyframe does not follow from the chapter before */
    Buffer packed;
    size_t edition; /* see edition.h */
} Chapter;

/* A chapter that is being written or read. */
typedef struct {
    int64_t first;
    Buffer pages[PAGE_COUNT];
} Pages;

/* What the rules announced. */
typedef struct {
    int64_t tick;
    char text[LONGEST_MARK + 1];
} Mark;

typedef struct {
    ARRAY(Chapter) chapters;
    ARRAY(Mark) marks;
    Buffer primer; /* a keyframe that all are packed against, since they have much in common */
    size_t bytes;
} Chronicle;

void pages_add(Pages *pages, Page page, int64_t tick, const char *entry, size_t size);
void pages_clear(Pages *pages, int64_t first);
void pages_free(Pages *pages);

/* A walk along one page. */
typedef struct {
    Reader rest, entry;
    int64_t first, tick; /* INT64_MAX past the last entry */
} Leaf;

Leaf leaf_open(const Pages *pages, Page page);
void leaf_turn(Leaf *leaf);

/* Adds a chapter, in place of all from its first tick on. Past the limit, the oldest are dropped. It takes the bytes.
 */
bool chronicle_add(Chronicle *chronicle, Chapter chapter);
bool chronicle_pack(Chronicle *chronicle, const Pages *pages, Buffer *packed);
bool chronicle_unpack(const Chronicle *chronicle, const Chapter *chapter, Pages *pages);
/* Adds the marks in a chapter's pages, up to its last tick. */
bool chronicle_note_marks(Chronicle *chronicle, const Pages *pages, int64_t last);
/* The last chapter that starts by this tick, or else the first. There must be one. */
size_t chronicle_find(const Chronicle *chronicle, int64_t tick);
/* Forgets all after this tick. */
void chronicle_cut(Chronicle *chronicle, int64_t tick);
void chronicle_free(Chronicle *chronicle);

#endif
