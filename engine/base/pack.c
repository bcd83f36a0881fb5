#include "base/pack.h"

#include <stdlib.h>
#include <zstd.h>

enum { LARGEST_UNPACKED = 512 << 20 };
/* Zstandard's levels. Much at once is packed quickly, so that it holds no frame up. */
enum { QUICK_ABOVE = 1 << 19, QUICK = 1, THOROUGH = 6 };

static bool pack(const Buffer *bytes, const Buffer *primer, bool looks_far, Buffer *packed) {
    size_t room = ZSTD_compressBound(bytes->size), size = 0;
    char *made = malloc(room);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (made && context && !bytes->failed) {
        ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, bytes->size > QUICK_ABOVE ? QUICK : THOROUGH);
        if (looks_far) ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, 1);
        if (primer) ZSTD_CCtx_refPrefix(context, primer->data, primer->size);
        size = ZSTD_compress2(context, made, room, buffer_text(bytes), bytes->size);
    }
    bool done = size > 0 && !ZSTD_isError(size);
    if (done) buffer_append(packed, made, size);
    ZSTD_freeCCtx(context);
    free(made);
    return done && !packed->failed;
}

bool bytes_pack(const Buffer *bytes, const Buffer *primer, Buffer *packed) {
    return pack(bytes, primer, false, packed);
}

bool bytes_pack_revision(const Buffer *bytes, const Buffer *primer, Buffer *packed) {
    return pack(bytes, primer, true, packed);
}

bool bytes_unpack(Reader packed, const Buffer *primer, Buffer *bytes) {
    unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.left);
    char *made = size <= LARGEST_UNPACKED ? malloc(size + 1) : NULL;
    ZSTD_DCtx *context = made ? ZSTD_createDCtx() : NULL;
    if (context && primer) ZSTD_DCtx_refPrefix(context, primer->data, primer->size);
    bool done = context && ZSTD_decompressDCtx(context, made, size, packed.data, packed.left) == size;
    if (done) buffer_append(bytes, made, size);
    ZSTD_freeDCtx(context);
    free(made);
    return done && !bytes->failed;
}
