#include "app/watch.h"

#include <string.h>

#include "base/hash.h"

static const double PERIOD = 0.08, SETTLING = 0.04, SETTLING_WHEN_BLANK = 0.5; /* s */

static uint64_t hash_of(const Buffer *bytes) { return hash_bytes(0, buffer_text(bytes), bytes->size) | 1; }

static void add(Watch *watch, const char *path, bool on_disk, const Buffer *bytes) {
    if (directory_find(&watch->paths[on_disk], path, &(size_t){0})) return;
    Watched file = {strdup(path), on_disk, bytes ? hash_of(bytes) : 0};
    if (file.path && array_push(&watch->files, file)) directory_add(&watch->paths[on_disk], file.path, 0);
    else free(file.path);
}

void watch_add(Watch *watch, Sources *sources) {
    const Source *source;
    for (size_t i = 0; (source = sources_at(sources, i)); i++)
        if (!source->is_made) add(watch, source->path, source->on_disk, &source->bytes);
    const char *path;
    for (int on_disk = 0; on_disk <= 1; on_disk++)
        for (size_t i = 0; (path = sources_missed(sources, on_disk, i)); i++) add(watch, path, on_disk, NULL);
}

static bool has_changed(Watched *file, double now) {
    Buffer bytes = {0};
    bool read = file->on_disk ? !disk_is_stream(file->path) && disk_read(file->path, SOURCE_LIMIT, &bytes, NULL)
                              : data_read(file->path, SOURCE_LIMIT, &bytes, NULL);
    uint64_t contents = read ? hash_of(&bytes) : 0;
    bool changed = contents != file->contents,
         waits = changed && bytes.size == 0 && now < file->stirred + SETTLING_WHEN_BLANK;
    buffer_free(&bytes);
    if (waits) return false;
    file->stirred = 0;
    file->contents = contents;
    return changed;
}

const char *watch_look(Watch *watch, double now) {
    if (watch->files.count == 0) return NULL;
    Watched *end = watch->files.items + watch->files.count;
    bool busy = false;
    for (Watched *file = watch->files.items; file < end; file++) {
        uint64_t stamp = file->on_disk ? disk_stamp(file->path) : data_stamp(file->path);
        if (stamp != file->stamp) {
            file->stirred = now;
            busy = true;
        }
        file->stamp = stamp;
    }
    const char *changed = NULL;
    for (Watched *file = watch->files.items; file < end && !busy; file++)
        if (file->stirred > 0 && has_changed(file, now) && !changed) changed = file->path;
    watch->next_look = now + (busy ? SETTLING : PERIOD);
    return changed;
}

void watch_free(Watch *watch) {
    for (size_t i = 0; i < watch->files.count; i++) free(watch->files.items[i].path);
    array_free(&watch->files);
    for (size_t i = 0; i < COUNT_OF(watch->paths); i++) directory_free(&watch->paths[i]);
    *watch = (Watch){0};
}
