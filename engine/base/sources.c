#include "base/sources.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/directory.h"

enum { MOST_MISSED = 64 };
static const size_t MOST_BYTES = (size_t)1 << 30; /* one file can be named in many ways */

struct Sources {
    pthread_mutex_t lock;
    atomic_int shares; /* owners, beyond the first */
    ARRAY(Source *) files;
    Directory paths[2]; /* in the mounted data, and on disk */
    size_t bytes;
    Names missed[2];
    bool confined, restored, ignores_mods;
    char folder[PATH_SIZE];
};

Sources *sources_create(void) {
    Sources *sources = calloc(1, sizeof *sources);
    if (sources) pthread_mutex_init(&sources->lock, NULL);
    return sources;
}

static void source_destroy(Source *source) {
    if (!source) return;
    free(source->path);
    buffer_free(&source->bytes);
    free(source);
}

Sources *sources_share(Sources *sources) {
    atomic_fetch_add(&sources->shares, 1);
    return sources;
}

void sources_destroy(Sources *sources) {
    if (!sources || atomic_fetch_sub(&sources->shares, 1) > 0) return;
    for (size_t i = 0; i < sources->files.count; i++) source_destroy(sources->files.items[i]);
    array_free(&sources->files);
    for (size_t i = 0; i < COUNT_OF(sources->paths); i++) directory_free(&sources->paths[i]);
    for (size_t i = 0; i < COUNT_OF(sources->missed); i++) names_free(&sources->missed[i]);
    pthread_mutex_destroy(&sources->lock);
    free(sources);
}

void sources_confine(Sources *sources, const char *folder) {
    sources->confined = true;
    if (!folder || !disk_resolve(folder, sources->folder)) sources->folder[0] = '\0';
}

void sources_ignore_mods(Sources *sources) { sources->ignores_mods = true; }

static Source *find(const Sources *sources, const char *path, bool on_disk) {
    size_t index;
    return directory_find(&sources->paths[on_disk], path, &index) ? sources->files.items[index] : NULL;
}

/* Takes the bytes, whether it succeeds or not. */
static Source *keep(Sources *sources, const char *path, size_t length, bool on_disk, Buffer bytes) {
    Source *source = calloc(1, sizeof *source);
    if (!source) buffer_free(&bytes);
    else *source = (Source){strndup(path, length), on_disk, bytes};
    if (source && source->path && !bytes.failed && array_reserve(&sources->files, sources->files.count + 1) &&
        directory_add(&sources->paths[on_disk], source->path, sources->files.count))
        return sources->files.items[sources->files.count++] = source;
    source_destroy(source);
    return NULL;
}

static bool may_read(const Sources *sources, const char *path, Error *error) {
    if (!sources->confined) return true;
    char real[PATH_SIZE];
    size_t length = strlen(sources->folder);
    if (length == 0) return error_add(error, "\"%s\" was not stored with the match", path);
    char nearest[PATH_SIZE + 2]; /* that exists, so that no error tells what lies outside */
    snprintf(nearest, sizeof nearest, "%s%s", *path == '/' ? "" : "./", path);
    bool found = disk_resolve(nearest, real);
    while (!found && path_go_up(nearest)) found = disk_resolve(nearest, real);
    return (found && strncmp(real, sources->folder, length) == 0 && (!real[length] || real[length] == '/')) ||
           error_add(error, "\"%s\" is outside the mod's folder", path);
}

static bool read_new(Sources *sources, const char *path, bool on_disk, Buffer *bytes, Error *error) {
    if (on_disk && !may_read(sources, path, error)) return false;
    bool read = on_disk ? disk_read(path, SOURCE_LIMIT, bytes, error)
                        : (sources->ignores_mods ? data_read_bundled : data_read)(path, SOURCE_LIMIT, bytes, error);
    if (!read && sources->missed[on_disk].count < MOST_MISSED) names_add(&sources->missed[on_disk], path);
    size_t size = bytes->size + PATH_SIZE;
    if (read && size > MOST_BYTES - sources->bytes)
        return error_add(error, "with \"%s\", the files of one match are past the limit of 1 GiB", path);
    sources->bytes += read ? size : 0;
    return read;
}

const Source *sources_read(Sources *sources, const char *path, bool on_disk, Error *error) {
    pthread_mutex_lock(&sources->lock);
    Source *source = find(sources, path, on_disk);
    if (!source) {
        Buffer bytes = {0};
        bool read = read_new(sources, path, on_disk, &bytes, error);
        if (read) source = keep(sources, path, strlen(path), on_disk, bytes);
        else buffer_free(&bytes);
        if (read && !source) error_out_of_memory(error);
    }
    pthread_mutex_unlock(&sources->lock);
    return source;
}

const Source *sources_read_beside(Sources *sources, const Source *neighbour, const char *name, Error *error) {
    char path[PATH_SIZE];
    if (!path_beside(neighbour->path, name, path))
        error_add(error,
                  "a file is named from the folder of this one, as in \"parts/wall.level\", never from the root");
    else if (neighbour->on_disk && may_read(sources, path, NULL) && disk_is_stream(path))
        error_add(error, "\"%s\" is a pipe or a device, not a file", path);
    else return sources_read(sources, path, neighbour->on_disk, error);
    return NULL;
}

const Source *sources_recall(Sources *sources, const char *path, Error *error) {
    pthread_mutex_lock(&sources->lock);
    const Source *source = find(sources, path, true);
    pthread_mutex_unlock(&sources->lock);
    return source ? source : sources_read(sources, path, false, error);
}

const Source *sources_put(Sources *sources, const char *path, bool on_disk, const char *bytes, size_t size) {
    Buffer copy = {0};
    buffer_append(&copy, bytes, size);
    pthread_mutex_lock(&sources->lock);
    Source *source = keep(sources, path, strlen(path), on_disk, copy);
    if (source) source->is_made = true;
    pthread_mutex_unlock(&sources->lock);
    return source;
}

const Source *sources_make(Sources *sources, const char *path, const char *text, Error *error) {
    const Source *source = sources_put(sources, path, false, text, strlen(text));
    if (!source) error_out_of_memory(error);
    return source;
}

bool sources_hold(Sources *sources, const char *path) {
    pthread_mutex_lock(&sources->lock);
    bool found = find(sources, path, false) != NULL;
    pthread_mutex_unlock(&sources->lock);
    return found;
}

bool sources_have(Sources *sources, const char *path) {
    return sources_hold(sources, path) || (sources->ignores_mods ? data_exists_bundled : data_exists)(path);
}

bool sources_left_out(Sources *sources, const char *path) {
    pthread_mutex_lock(&sources->lock);
    bool from_disk = find(sources, path, true) != NULL;
    pthread_mutex_unlock(&sources->lock);
    return sources->restored && !from_disk && !sources_have(sources, path);
}

void sources_read_scripts(Sources *sources, const char *folder) {
    if (sources->restored) return; /* they are complete, and today's scripts must not be mixed in */
    Names names = data_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        char path[PATH_SIZE];
        if (snprintf(path, sizeof path, "%s/%s", folder, names.items[i]) >= PATH_SIZE) continue;
        if (data_is_folder(path)) sources_read_scripts(sources, path);
        else if (path_ends_with(path, ".lua")) sources_read(sources, path, false, NULL);
    }
    names_free(&names);
}

const Source *sources_at(Sources *sources, size_t index) {
    pthread_mutex_lock(&sources->lock);
    const Source *source = index < sources->files.count ? sources->files.items[index] : NULL;
    pthread_mutex_unlock(&sources->lock);
    return source;
}

const char *sources_missed(Sources *sources, bool on_disk, size_t index) {
    pthread_mutex_lock(&sources->lock);
    const char *path = index < sources->missed[on_disk].count ? sources->missed[on_disk].items[index] : NULL;
    pthread_mutex_unlock(&sources->lock);
    return path;
}

void sources_write(Sources *sources, Buffer *buffer) {
    pthread_mutex_lock(&sources->lock);
    buffer_put_count(buffer, sources->files.count);
    for (size_t i = 0; i < sources->files.count; i++) {
        const Source *source = sources->files.items[i];
        buffer_put_byte(buffer, source->on_disk);
        buffer_put_text(buffer, source->path, strlen(source->path));
        buffer_put_text(buffer, source->bytes.data, source->bytes.size);
    }
    pthread_mutex_unlock(&sources->lock);
}

bool sources_restore(Sources *sources, Reader *reader) {
    sources_confine(sources, NULL);
    sources->restored = true;
    for (uint64_t count = reader_count(reader); count > 0 && !reader->failed; count--) {
        bool on_disk = reader_byte(reader);
        Reader path = reader_text(reader), stored = reader_text(reader);
        Buffer bytes = {0};
        buffer_append(&bytes, stored.data, stored.left);
        if (!keep(sources, path.data, path.left, on_disk, bytes)) return false;
    }
    return !reader->failed;
}
