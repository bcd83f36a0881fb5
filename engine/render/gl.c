#include "render/gl.h"

#include <string.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "shaders.h"

static void write_defines(Buffer *text, const char *words) {
    for (words += strspn(words, " "); *words; words += strspn(words, " ")) {
        int name = (int)strcspn(words, " ="), whole = (int)strcspn(words, " "), value = whole > name ? name + 1 : name;
        buffer_print(text, "#define %.*s %.*s\n", name, words, whole - value, words + value);
        words += whole;
    }
}

static void attach(GLuint program, GLenum stage, Shader shader, const char *defines, Error *error) {
    const char *const sources[] = {GLSL_overlay, GLSL_surface, GLSL_ball, GLSL_sky, GLSL_sprite, GLSL_finish};
    const char *parts[] = {"#version 330 core\n",
                           stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n" : "#define VARYING in\n",
                           defines,
                           shader == SHADER_OVERLAY ? "" : GLSL_view,
                           strstr(defines, "LIGHTS") ? GLSL_light : "",
                           "#line 1\n",
                           sources[shader]};
    GLuint compiled = glCreateShader(stage);
    glShaderSource(compiled, COUNT_OF(parts), parts, NULL);
    glCompileShader(compiled);
    GLint sound;
    glGetShaderiv(compiled, GL_COMPILE_STATUS, &sound);
    char log[2048] = "";
    if (!sound) glGetShaderInfoLog(compiled, sizeof log, NULL, log);
    if (!sound && !error->failed) error_add(error, "the graphics driver refused a shader: %s", log);
    glAttachShader(program, compiled);
    glDeleteShader(compiled);
}

static GLuint compile(Shader shader, const char *words, Error *error) {
    const char *const samplers[UNIT_COUNT] = {"colors",  "details",       "bumps",  "labels",
                                              "shadows", "fixed_shadows", "depths", "probe"};
    Buffer defines = {0};
    write_defines(&defines, words);
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, shader, buffer_text(&defines), error);
    attach(program, GL_FRAGMENT_SHADER, shader, buffer_text(&defines), error);
    buffer_free(&defines);
    glLinkProgram(program);
    glUseProgram(program);
    for (int unit = 0; unit < UNIT_COUNT; unit++) glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    return program;
}

GLuint programs_use(Programs *programs, Shader shader, const char *defines) {
    uint64_t key = hash_bytes(shader, defines, strlen(defines));
    size_t at = 0;
    while (at < programs->compiled.count && programs->compiled.items[at].key != key) at++;
    if (at == programs->compiled.count &&
        !array_push(&programs->compiled, (Program){key, compile(shader, defines, &programs->error)}))
        return error_out_of_memory(&programs->error);
    glUseProgram(programs->compiled.items[at].name);
    return programs->compiled.items[at].name;
}

void programs_free(Programs *programs) {
    for (size_t i = 0; i < programs->compiled.count; i++) glDeleteProgram(programs->compiled.items[i].name);
    array_free(&programs->compiled);
    carom_error_clear(&programs->error);
}

void gl_bind(int unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
}

GLuint gl_new_texture(GLenum kind, GLint wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    gl_bind(UNIT_COLORS, kind, texture);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

GLuint gl_grey_texture(int size) {
    void *black = calloc((size_t)size, (size_t)size);
    GLuint texture = gl_new_texture(GL_TEXTURE_2D, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size, size, 0, GL_RED, GL_UNSIGNED_BYTE, black);
    free(black);
    return texture;
}

void gl_attribute(GLuint index, int count, GLenum type, size_t stride, size_t offset, GLuint divisor) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                          (const void *)offset); /* NOLINT(performance-no-int-to-ptr) */
    glVertexAttribDivisor(index, divisor);
}

void gl_stream(GLuint buffer, const void *items, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, items, GL_STREAM_DRAW);
}
