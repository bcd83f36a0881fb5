#include "base/data.h"

#include <physfs.h>
#include <stdio.h>
#include <string.h>

enum { CHUNK = 16384, LONGEST_PART = 320, DEEPEST_FOLDER = 32 };

static const PHYSFS_sint64 LARGEST_MOD = INT64_C(1) << 30, LEAST_ENTRY = 4096; /* bytes, unpacked */

/* PhysicsFS can mount only the whole of a zip, and tells only of the topmost file. So each layer is given a numbered
 * folder of its own there, and they are laid over each other here. */
typedef struct {
    char origin[PATH_SIZE], place[LONGEST_PART];
    char root[LONGEST_PART]; /* in PhysicsFS: the number, and perhaps one folder under it */
    bool is_mod;
} Layer;

static ARRAY(Layer) layers; /* the topmost is last */
static unsigned ever_mounted;

static const char *data_problem(void) { return PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()); }

/* Where PhysicsFS has this layer's file, if the path falls within the layer. */
static bool path_in(const Layer *layer, const char *path, char inner[PATH_SIZE]) {
    size_t length = strlen(layer->place);
    if (strcmp(path, "..") == 0 || path_ends_with(path, "/..")) return false; /* PhysicsFS refuses the rest */
    if (length > 0 && (strncmp(path, layer->place, length) != 0 || (path[length] && path[length] != '/'))) return false;
    return snprintf(inner, PATH_SIZE, "%s/%s", layer->root, path + length) < PATH_SIZE;
}

typedef struct {
    const Layer *layer; /* NULL if none has it */
    PHYSFS_Stat status;
    char inner[PATH_SIZE];
} Found;

/* Searches the lowest `count` layers, from the top. */
static bool find(const char *path, size_t count, Found *found) {
    while (count-- > 0) {
        found->layer = &layers.items[count];
        if (path_in(found->layer, path, found->inner) && PHYSFS_stat(found->inner, &found->status)) return true;
    }
    found->layer = NULL;
    return false;
}

bool data_mount(const char *origin, const char *place, Error *error) {
    data_unmount(origin);
    Layer layer = {0};
    snprintf(layer.origin, sizeof layer.origin, "%s", origin);
    snprintf(layer.place, sizeof layer.place, "%s", place);
    snprintf(layer.root, sizeof layer.root, "%u", ++ever_mounted);
    if (!array_reserve(&layers, layers.count + 1)) return error_out_of_memory(error);
    if ((PHYSFS_isInit() || PHYSFS_init(NULL)) && PHYSFS_mount(origin, layer.root, 0))
        return array_push(&layers, layer);
    return error_add(error, "%s: cannot be opened as a folder or zip: %s", origin, data_problem());
}

static void list_into(Names *names, const char *inner) {
    char **found = PHYSFS_enumerateFiles(inner);
    for (char **name = found; name && *name; name++)
        if (**name != '.') names_add(names, *name);
    if (found) PHYSFS_freeList(found);
}

static bool has_file(const char *root, const char *name) {
    char path[PATH_SIZE];
    return snprintf(path, sizeof path, "%s/%s", root, name) < PATH_SIZE && PHYSFS_exists(path);
}

typedef struct {
    PHYSFS_sint64 size;
    int depth;
} Weighing;

static PHYSFS_EnumerateCallbackResult weigh(void *context, const char *folder, const char *name) {
    Weighing *weighing = context;
    char path[PATH_SIZE];
    PHYSFS_Stat status;
    bool readable = snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_SIZE && PHYSFS_stat(path, &status);
    weighing->size += LEAST_ENTRY;
    if (readable && status.filetype == PHYSFS_FILETYPE_REGULAR)
        weighing->size += status.filesize < 0 || status.filesize > LARGEST_MOD ? LARGEST_MOD : status.filesize;
    if (readable && status.filetype == PHYSFS_FILETYPE_DIRECTORY && ++weighing->depth <= DEEPEST_FOLDER) {
        PHYSFS_enumerate(path, weigh, weighing);
        if (weighing->depth <= DEEPEST_FOLDER) weighing->depth--; /* once too deep, it stays so */
    }
    return weighing->size > LARGEST_MOD || weighing->depth > DEEPEST_FOLDER ? PHYSFS_ENUM_STOP : PHYSFS_ENUM_OK;
}

/* A folder may also be where its author works, so only its data counts. */
static bool check_size(const Layer *layer, Error *error) {
    const char *const data[] = {"scripts", "levels", "assets"};
    Weighing weighing = {0};
    if (!disk_is_folder(layer->origin)) PHYSFS_enumerate(layer->root, weigh, &weighing);
    else
        for (size_t i = 0; i < COUNT_OF(data); i++) weigh(&weighing, layer->root, data[i]);
    if (weighing.depth > DEEPEST_FOLDER)
        return error_add(error, "%s: its folders are past the limit of %d deep", layer->origin, DEEPEST_FOLDER);
    return weighing.size <= LARGEST_MOD ||
           error_add(error, "%s: unpacked, this mod is past the limit of 1 GiB", layer->origin);
}

bool data_mount_mod(const char *origin, const char *marker, Error *error) {
    if (!data_mount(origin, "", error)) return false;
    Layer *layer = &layers.items[layers.count - 1];
    layer->is_mod = true;
    Names tops = {0};
    bool fits = check_size(layer, error); /* before it is listed, which is slow for a very long list */
    if (fits && !has_file(layer->root, marker)) list_into(&tops, layer->root);
    char root[LONGEST_PART], chosen[LONGEST_PART];
    int marked = 0;
    for (size_t i = 0; i < tops.count; i++) {
        if (snprintf(root, sizeof root, "%s/%s", layer->root, tops.items[i]) >= LONGEST_PART || !has_file(root, marker))
            continue;
        memcpy(chosen, root, sizeof root);
        marked++;
    }
    if (marked == 1) memcpy(layer->root, chosen, sizeof chosen);
    names_free(&tops);
    if (fits && (marked != 1 || check_size(layer, error))) return true;
    data_unmount(origin);
    return false;
}

void data_unmount(const char *origin) {
    size_t kept = 0;
    for (size_t i = 0; i < layers.count; i++) {
        if (strcmp(layers.items[i].origin, origin) == 0) PHYSFS_unmount(layers.items[i].origin);
        else layers.items[kept++] = layers.items[i];
    }
    layers.count = kept;
}

void data_close(void) {
    array_free(&layers);
    if (PHYSFS_isInit()) PHYSFS_deinit();
}

static bool find_kind(const char *path, PHYSFS_FileType type, Found *found) {
    return find(path, layers.count, found) && found->status.filetype == type;
}

bool data_exists(const char *path) { return find_kind(path, PHYSFS_FILETYPE_REGULAR, &(Found){0}); }

bool data_is_folder(const char *path) { return find_kind(path, PHYSFS_FILETYPE_DIRECTORY, &(Found){0}); }

static const char *topmost_origin(const char *path) {
    Found found;
    return find(path, layers.count, &found) ? found.layer->origin : NULL;
}

bool data_comes_from(const char *path, const char *origin) {
    const char *topmost = topmost_origin(path);
    return topmost && strcmp(topmost, origin) == 0;
}

const char *data_hidden_mod(const char *path) {
    Found found;
    bool hides = find(path, layers.count, &found) && find(path, (size_t)(found.layer - layers.items), &found);
    return hides && found.layer->is_mod ? found.layer->origin : NULL;
}

bool data_on_disk(const char *path, char real[PATH_SIZE]) {
    Found found;
    return find(path, layers.count, &found) &&
           snprintf(real, PATH_SIZE, "%s%s", found.layer->origin, strchr(found.inner, '/')) < PATH_SIZE &&
           disk_stamp(real) != 0;
}

uint64_t data_stamp(const char *path) {
    char real[PATH_SIZE];
    return data_on_disk(path, real) ? disk_stamp(real) | 1 : topmost_origin(path) != NULL;
}

Names data_list(const char *folder) {
    Names names = {0};
    char inner[PATH_SIZE];
    for (size_t i = 0; i < layers.count; i++)
        if (path_in(&layers.items[i], folder, inner)) list_into(&names, inner);
    names_sort(&names);
    return names;
}

/* It looks no further than the link, so that it tells nothing of what lies outside. */
static bool is_behind_link(const Layer *layer, const char *path) {
    char inner[PATH_SIZE], on_disk[2 * PATH_SIZE];
    if (!layer->is_mod || strstr(path, "..") || !path_in(layer, path, inner)) return false;
    snprintf(on_disk, sizeof on_disk, "%s%s/", layer->origin, strchr(inner, '/'));
    for (char *slash = on_disk + strlen(layer->origin); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (disk_is_link(on_disk)) return true;
    }
    return false;
}

/* `found` is NULL if there is no such file. */
static bool read_found(const char *path, const Found *found, size_t limit, Buffer *bytes, Error *error) {
    PHYSFS_File *file = found ? PHYSFS_openRead(found->inner) : NULL;
    for (size_t i = 0; !file && i < layers.count; i++)
        if (is_behind_link(&layers.items[i], path))
            return error_add(error, "\"%s\" is behind a link, and no link in a mod is followed; put a copy there",
                             path);
    if (!file) return file_fail_missing(path, data_list, error);
    char chunk[CHUNK];
    PHYSFS_sint64 count = 0;
    bool fits = PHYSFS_fileLength(file) <= (PHYSFS_sint64)limit;
    for (size_t total = 0; fits && (count = PHYSFS_readBytes(file, chunk, CHUNK)) > 0;
         fits = (total += (size_t)count) <= limit)
        buffer_append(bytes, chunk, (size_t)count);
    PHYSFS_close(file);
    if (!fits) return file_fail_too_large(path, limit, error);
    if (count < 0) return error_add(error, "\"%s\" cannot be read: %s", path, data_problem());
    return !bytes->failed || error_out_of_memory(error);
}

Names data_list_stems(const char *folder, const char *ending) {
    Names names = data_list(folder);
    size_t kept = 0;
    for (size_t i = 0; i < names.count; i++) {
        char *name = names.items[i];
        if (!path_ends_with(name, ending)) {
            free(name);
            continue;
        }
        name[strlen(name) - strlen(ending)] = '\0';
        names.items[kept++] = name;
    }
    names.count = kept;
    return names;
}

bool data_read(const char *path, size_t limit, Buffer *bytes, Error *error) {
    Found found;
    return read_found(path, find_kind(path, PHYSFS_FILETYPE_REGULAR, &found) ? &found : NULL, limit, bytes, error);
}

static bool find_bundled(const char *path, Found *found) {
    bool exists = find(path, layers.count, found);
    while (exists && found->layer->is_mod) exists = find(path, (size_t)(found->layer - layers.items), found);
    return exists && found->status.filetype == PHYSFS_FILETYPE_REGULAR;
}

bool data_exists_bundled(const char *path) { return find_bundled(path, &(Found){0}); }

bool data_read_bundled(const char *path, size_t limit, Buffer *bytes, Error *error) {
    Found found;
    return read_found(path, find_bundled(path, &found) ? &found : NULL, limit, bytes, error);
}
