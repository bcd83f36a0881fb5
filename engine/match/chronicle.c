#include "match/chronicle.h"

#include <string.h>

#include "base/pack.h"

enum { MOST_BYTES = 256 << 20, LARGEST_PRIMER = 1 << 20, MOST_MARKS = 100000 };

void pages_add(Pages *pages, Page page, int64_t tick, const char *entry, size_t size) {
    buffer_put_count(&pages->pages[page], (uint64_t)(tick - pages->first));
    buffer_put_text(&pages->pages[page], entry, size);
}

void pages_clear(Pages *pages, int64_t first) {
    pages->first = first;
    for (int i = 0; i < PAGE_COUNT; i++) buffer_truncate(&pages->pages[i], 0);
}

void pages_free(Pages *pages) {
    for (int i = 0; i < PAGE_COUNT; i++) buffer_free(&pages->pages[i]);
}

void leaf_turn(Leaf *leaf) {
    uint64_t wait = reader_count(&leaf->rest);
    leaf->entry = reader_text(&leaf->rest);
    leaf->tick = leaf->rest.failed || wait > CHAPTER_TICKS ? INT64_MAX : leaf->first + (int64_t)wait;
}

Leaf leaf_open(const Pages *pages, Page page) {
    Leaf leaf = {buffer_reader(&pages->pages[page]), .first = pages->first};
    leaf_turn(&leaf);
    return leaf;
}

bool chronicle_pack(Chronicle *chronicle, const Pages *pages, Buffer *packed) {
    const Buffer *keyframe = &pages->pages[PAGE_KEYFRAME];
    if (chronicle->primer.size == 0)
        buffer_append(&chronicle->primer, keyframe->data,
                      keyframe->size < LARGEST_PRIMER ? keyframe->size : LARGEST_PRIMER);
    Buffer joined = {0};
    for (int page = 1; page < PAGE_COUNT; page++) {
        buffer_put_count(&joined, (uint64_t)page);
        buffer_put_text(&joined, pages->pages[page].data, pages->pages[page].size);
        joined.failed |= pages->pages[page].failed;
    }
    bool done = !chronicle->primer.failed && bytes_pack(&joined, &chronicle->primer, packed);
    buffer_free(&joined);
    return done;
}

bool chronicle_unpack(const Chronicle *chronicle, const Chapter *chapter, Pages *pages) {
    Buffer joined = {0};
    bool done = bytes_unpack(buffer_reader(&chapter->packed), &chronicle->primer, &joined);
    pages_clear(pages, chapter->first);
    for (Reader reader = buffer_reader(&joined); done && reader.left > 0;) {
        uint64_t page = reader_count(&reader);
        Reader text = reader_text(&reader);
        if (page < PAGE_COUNT) buffer_append(&pages->pages[page], text.data, text.left);
        done = !reader.failed && !(page < PAGE_COUNT && pages->pages[page].failed);
    }
    buffer_free(&joined);
    return done;
}

static void drop(Chronicle *chronicle, Chapter *chapter) {
    chronicle->bytes -= chapter->packed.size;
    buffer_free(&chapter->packed);
}

void chronicle_cut(Chronicle *chronicle, int64_t tick) {
    Chapter *chapters = chronicle->chapters.items;
    size_t *count = &chronicle->chapters.count;
    while (*count > 0 && chapters[*count - 1].first >= tick) drop(chronicle, &chapters[--*count]);
    if (*count > 0 && chapters[*count - 1].last > tick) chapters[*count - 1].last = tick;
    while (chronicle->marks.count > 0 && chronicle->marks.items[chronicle->marks.count - 1].tick > tick)
        chronicle->marks.count--;
}

bool chronicle_add(Chronicle *chronicle, Chapter chapter) {
    chronicle_cut(chronicle, chapter.first);
    if (!array_push(&chronicle->chapters, chapter)) {
        buffer_free(&chapter.packed);
        return false;
    }
    chronicle->bytes += chapter.packed.size;
    while (chronicle->bytes > MOST_BYTES && chronicle->chapters.count > 1) {
        drop(chronicle, chronicle->chapters.items);
        memmove(chronicle->chapters.items, chronicle->chapters.items + 1,
                --chronicle->chapters.count * sizeof(Chapter));
    }
    return true;
}

bool chronicle_note_marks(Chronicle *chronicle, const Pages *pages, int64_t last) {
    for (Leaf leaf = leaf_open(pages, PAGE_MARKS); leaf.tick <= last && chronicle->marks.count < MOST_MARKS;
         leaf_turn(&leaf)) {
        Mark mark = {leaf.tick};
        if (leaf.entry.left > 0)
            memcpy(mark.text, leaf.entry.data, leaf.entry.left < LONGEST_MARK ? leaf.entry.left : LONGEST_MARK);
        if (!array_push(&chronicle->marks, mark)) return false;
    }
    return true;
}

size_t chronicle_find(const Chronicle *chronicle, int64_t tick) {
    size_t low = 0;
    for (size_t high = chronicle->chapters.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (chronicle->chapters.items[middle].first <= tick) low = middle;
        else high = middle;
    }
    return low;
}

void chronicle_free(Chronicle *chronicle) {
    chronicle_cut(chronicle, 0);
    array_free(&chronicle->chapters);
    array_free(&chronicle->marks);
    buffer_free(&chronicle->primer);
}
