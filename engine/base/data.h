/* The mounted data: one read-only tree of scripts/, levels/ and assets/, with mods laid over it.
 *
 * It is the only thing that a whole process shares, so mount before other threads read. Its paths look like
 * "levels/GAME/NAME.level". Each layer is a folder or zip on the disk, whose path is its origin. */
#ifndef BASE_DATA_H
#define BASE_DATA_H

#include "base/files.h"

/* Lays a folder or zip over what is mounted, at `place` in the tree ("" for its root). */
bool data_mount(const char *origin, const char *place, Error *error);
/* Lays a mod over the root. If the file `marker` is not at its top but in one of its folders, that is what is laid.
 * A zip is never unpacked, and no link is followed, so nothing in a mod can lead outside it. */
bool data_mount_mod(const char *origin, const char *marker, Error *error);
void data_unmount(const char *origin);
void data_close(void);

bool data_exists(const char *path);
bool data_is_folder(const char *path);
/* Whether the topmost layer that has the path is the one with this origin. */
bool data_comes_from(const char *path, const char *origin);
/* The origin of a mod whose file of this path is hidden by the topmost, or NULL. */
const char *data_hidden_mod(const char *path);
/* Where a file is on the disk. False if it is in a zip, or there is none. */
bool data_on_disk(const char *path, char real[PATH_SIZE]);
/* Like disk_stamp. The files in a zip never change. */
uint64_t data_stamp(const char *path);

/* These are like disk_read and disk_list. */
bool data_read(const char *path, size_t limit, Buffer *bytes, Error *error);
Names data_list(const char *folder);
/* Of those names, the ones with this ending, without it. */
Names data_list_stems(const char *folder, const char *ending);
/* These pass over mods, for what a mod must not replace. */
bool data_exists_bundled(const char *path);
bool data_read_bundled(const char *path, size_t limit, Buffer *bytes, Error *error);

#endif
