/* Compression, with Zstandard.
 *
 * A primer is bytes that both sides already have, and that the rest resembles. It may be NULL. Each call appends. */
#ifndef BASE_PACK_H
#define BASE_PACK_H

#include "base/buffer.h"

bool bytes_pack(const Buffer *bytes, const Buffer *primer, Buffer *packed);
/* For bytes that are nearly the same as their primer, however long it is. */
bool bytes_pack_revision(const Buffer *bytes, const Buffer *primer, Buffer *packed);
/* Reads as untrusted. False if the bytes are damaged or too many, or if memory ran out. */
bool bytes_unpack(Reader packed, const Buffer *primer, Buffer *bytes);

#endif
