#include "render/texture.h"

#include <math.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/image.h"
#include "render/gl.h"

enum { LABEL_SIZE = 128, LABELS_ACROSS = 8, WORDS_HEIGHT = 128, MOST_BYTES = 512 << 20 };

static Texture upload(const uint8_t *pixels, int width, int height, GLint wrap) {
    Texture texture = {gl_new_texture(GL_TEXTURE_2D, wrap), .width = width, .height = height};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
    for (size_t i = 0; i < (size_t)width * height; i++) texture.see_through |= pixels[4 * i + 3] < 250;
    return texture;
}

Texture patterns_get(Patterns *patterns, Pattern pattern) {
    Texture *texture = &patterns->made[pattern];
    int size = pattern_facts(pattern).size;
    if (texture->name || size == 0) return *texture;
    size_t bytes = 4 * (size_t)size * size;
    uint8_t *pixels = calloc(2, bytes);
    if (pixels && pattern_paint(pattern, pixels, pixels + bytes)) {
        *texture = upload(pixels, size, size, GL_REPEAT);
        if (pattern != PATTERN_CLOUDS) texture->normals = upload(pixels + bytes, size, size, GL_REPEAT).name;
    }
    free(pixels);
    return *texture;
}

void patterns_free(Patterns *patterns) {
    for (int i = 0; i < PATTERN_COUNT; i++)
        glDeleteTextures(2, (GLuint[]){patterns->made[i].name, patterns->made[i].normals});
}

static Texture find(const Album *album, uint64_t key) {
    for (size_t i = 0; i < album->kept.count; i++)
        if (album->kept.items[i].key == key) return album->kept.items[i].texture;
    return (Texture){0};
}

static Texture keep(Album *album, uint64_t key, const uint8_t *pixels, int width, int height, Error *error) {
    album->bytes += 4 * (size_t)width * height;
    if (album->bytes > MOST_BYTES) error_add(error, "a scene's textures are past the limit of 512 MiB");
    else if (!pixels || !array_push(&album->kept, (KeptTexture){key})) error_out_of_memory(error);
    else return album->kept.items[album->kept.count - 1].texture = upload(pixels, width, height, GL_REPEAT);
    return (Texture){0};
}

Texture album_picture(Album *album, const Source *source, Error *error) {
    uint64_t key = hash_bytes(source->on_disk, source->path, strlen(source->path));
    Texture texture = find(album, key);
    if (texture.name) return texture;
    const stbi_uc *bytes = (const stbi_uc *)buffer_text(&source->bytes);
    int size = (int)source->bytes.size, width, height, channels;
    ImageFacts facts = image_facts(&source->bytes);
    if (facts.width > LARGEST_TEXTURE || facts.height > LARGEST_TEXTURE) {
        error_add(error, "\"%s\" is past the limit of 4096 x 4096 pixels", source->path);
        return texture;
    }
    stbi_set_flip_vertically_on_load_thread(true);
    stbi_uc *pixels =
        facts.format != IMAGE_UNKNOWN ? stbi_load_from_memory(bytes, size, &width, &height, &channels, 4) : NULL;
    stbi_set_flip_vertically_on_load_thread(false);
    if (pixels) texture = keep(album, key, pixels, width, height, error);
    else error_add(error, "\"%s\" is not a whole PNG or JPEG image", source->path);
    stbi_image_free(pixels);
    return texture;
}

Texture album_words(Album *album, const Font *font, const char *text, Error *error) {
    uint64_t key = hash_bytes(2, text, strlen(text));
    Texture texture = find(album, key);
    if (texture.name) return texture;
    float size = WORDS_HEIGHT / 2.0F / FONT_CAPITAL_HEIGHT;
    int width = (int)fminf(font_width(font, text, size) + WORDS_HEIGHT / 2.0F, LARGEST_TEXTURE);
    uint8_t *ink = calloc((size_t)width, WORDS_HEIGHT), *pixels = ink ? calloc(4 * (size_t)width, WORDS_HEIGHT) : NULL;
    if (pixels) font_draw(font, text, size, ink, width, WORDS_HEIGHT);
    for (size_t i = 0; pixels && i < (size_t)width * WORDS_HEIGHT; i++)
        memcpy(pixels + 4 * i, (uint8_t[]){255, 255, 255, ink[(WORDS_HEIGHT - 1 - i / width) * width + i % width]}, 4);
    texture = keep(album, key, pixels, width, WORDS_HEIGHT, error);
    free(ink);
    free(pixels);
    return texture;
}

uint8_t album_label(Album *album, const Font *font, const char *text) {
    int index = 0;
    while (index < album->label_count && strncmp(album->label_texts[index], text, LONGEST_LABEL) != 0) index++;
    if (index == MOST_LABELS) return 0;
    if (index < album->label_count) return (uint8_t)(index + 1);
    if (!album->labels) {
        album->labels = gl_grey_texture(LABEL_SIZE * LABELS_ACROSS);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 5);
    }
    uint8_t pixels[LABEL_SIZE * LABEL_SIZE] = {0};
    char *label = album->label_texts[album->label_count++];
    snprintf(label, LONGEST_LABEL + 1, "%s", text);
    font_draw(font, label, fminf(0.72F, 0.74F / font_width(font, label, 1)) * LABEL_SIZE, pixels, LABEL_SIZE,
              LABEL_SIZE);
    gl_bind(UNIT_COLORS, GL_TEXTURE_2D, album->labels);
    glTexSubImage2D(GL_TEXTURE_2D, 0, index % LABELS_ACROSS * LABEL_SIZE, index / LABELS_ACROSS * LABEL_SIZE,
                    LABEL_SIZE, LABEL_SIZE, GL_RED, GL_UNSIGNED_BYTE, pixels);
    album->labels_changed = true;
    return (uint8_t)(index + 1);
}

void album_bind_labels(Album *album) {
    gl_bind(UNIT_LABELS, GL_TEXTURE_2D, album->labels);
    if (album->labels_changed) glGenerateMipmap(GL_TEXTURE_2D);
    album->labels_changed = false;
}

void album_free(Album *album) {
    for (size_t i = 0; i < album->kept.count; i++) glDeleteTextures(1, &album->kept.items[i].texture.name);
    if (album->labels) glDeleteTextures(1, &album->labels);
    array_free(&album->kept);
}
