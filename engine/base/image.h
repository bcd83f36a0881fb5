/* Telling what an image file is, from its first bytes.
 *
 * The decoder knows more formats than these two. Asking here first keeps the others' code from a mod's files. */
#ifndef BASE_IMAGE_H
#define BASE_IMAGE_H

#include "base/buffer.h"

typedef enum { IMAGE_UNKNOWN, IMAGE_PNG, IMAGE_JPEG } ImageFormat;

/* Its size is in pixels, and 0 if its format is unknown. */
typedef struct {
    ImageFormat format;
    int width, height;
} ImageFacts;

ImageFacts image_facts(const Buffer *file);

#endif
