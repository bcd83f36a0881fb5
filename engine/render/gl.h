/* What all the OpenGL passes share. They keep to the part of OpenGL 3.3 that ES 3.0 has. */
#ifndef RENDER_GL_H
#define RENDER_GL_H

#include <glad/gl.h>

#include "base/array.h"
#include "base/error.h"
#include "render/target.h"

/* Where each of the shaders' samplers is bound. */
enum {
    UNIT_COLORS,
    UNIT_DETAILS,
    UNIT_BUMPS,
    UNIT_LABELS,
    UNIT_SHADOWS,
    UNIT_FIXED_SHADOWS,
    UNIT_DEPTHS,
    UNIT_PROBE,
    UNIT_COUNT
};

typedef enum { SHADER_OVERLAY, SHADER_SURFACE, SHADER_BALL, SHADER_SKY, SHADER_SPRITE, SHADER_FINISH } Shader;

typedef struct {
    uint64_t key;
    GLuint name;
} Program;

/* Shaders come in variants, which are compiled when they are first used. */
typedef struct Programs {
    ARRAY(Program) compiled;
    Error error; /* from the first that the driver refused */
} Programs;

/* Makes a variant current. `defines` is words such as "DECAL LIGHTS=2". */
GLuint programs_use(Programs *programs, Shader shader, const char *defines);
void programs_free(Programs *programs);

void gl_bind(int unit, GLenum kind, GLuint texture);
/* Makes a linearly filtered texture, and leaves it bound at UNIT_COLORS. */
GLuint gl_new_texture(GLenum kind, GLint wrap);
/* A black texture of one channel. */
GLuint gl_grey_texture(int size);
void gl_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset, GLuint divisor);
/* Replaces what the bound array buffer holds. */
void gl_stream(GLuint buffer, const void *items, size_t size);

#endif
