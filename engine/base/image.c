#include "base/image.h"

#include <stb_image.h>
#include <string.h>

static bool starts_with(const Buffer *file, const char *signature) {
    return strncmp(buffer_text(file), signature, strlen(signature)) == 0;
}

ImageFacts image_facts(const Buffer *file) {
    ImageFacts facts = {IMAGE_UNKNOWN};
    if (starts_with(file, "\x89PNG")) facts.format = IMAGE_PNG;
    if (starts_with(file, "\xff\xd8")) facts.format = IMAGE_JPEG;
    int channels;
    bool known = facts.format != IMAGE_UNKNOWN && stbi_info_from_memory((const stbi_uc *)file->data, (int)file->size,
                                                                        &facts.width, &facts.height, &channels);
    return known ? facts : (ImageFacts){IMAGE_UNKNOWN};
}
