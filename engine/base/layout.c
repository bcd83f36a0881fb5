#include "base/layout.h"

#include <math.h>
#include <string.h>

static const double LARGEST_REAL = 1e30;

static size_t width_of(const Member *member) {
    const size_t widths[] = {
        [MEMBER_FLAG] = 1,  [MEMBER_BYTE] = 1,   [MEMBER_WORDS] = 4, [MEMBER_LONGS] = 8,
        [MEMBER_REALS] = 8, [MEMBER_LIMITS] = 8, [MEMBER_TEXT] = 1,  [MEMBER_STRUCTS] = member->stride};
    return widths[member->kind];
}

static uint64_t bits_at(const char *at, size_t width) {
    if (width == 1) return (uint8_t)*at;
    if (width == 4) {
        uint32_t word;
        memcpy(&word, at, sizeof word);
        return word;
    }
    uint64_t whole;
    memcpy(&whole, at, sizeof whole);
    return whole;
}

/* Zeros at the end of a list of numbers are left out. */
static void write_values(const Member *member, const char *at, Buffer *bytes) {
    size_t width = width_of(member),
           count = member->kind == MEMBER_TEXT ? strnlen(at, member->size) : member->size / width;
    while (member->kind < MEMBER_TEXT && count > 0 && bits_at(at + (count - 1) * width, width) == 0) count--;
    for (; count > 0; count--, at += width) {
        if (member->kind == MEMBER_STRUCTS) layout_write(member->inner, at, bytes);
        else if (width == 1) buffer_append(bytes, at, 1);
        else if (member->kind >= MEMBER_REALS) buffer_put_u64(bytes, bits_at(at, width));
        else buffer_put_count(bytes, bits_at(at, width));
    }
}

void layout_write(const Member *layout, const void *object, Buffer *bytes) {
    Buffer values = {0};
    for (const Member *member = layout; member->name; member++) {
        buffer_truncate(&values, 0);
        write_values(member, (const char *)object + member->offset, &values);
        buffer_put_text(bytes, member->name, strlen(member->name));
        buffer_put_text(bytes, values.data, values.size);
    }
    buffer_put_count(bytes, 0);
    bytes->failed |= values.failed;
    buffer_free(&values);
}

static void read_value(const Member *member, char *at, Reader *reader) {
    if (member->kind == MEMBER_STRUCTS) {
        layout_read(member->inner, at, reader);
    } else if (width_of(member) == 1) {
        *at = (char)reader_byte(reader);
        reader->failed |= member->kind == MEMBER_FLAG && (uint8_t)*at > 1;
    } else if (member->kind >= MEMBER_REALS) {
        double real = reader_double(reader);
        reader->failed |= member->kind == MEMBER_LIMITS ? isnan(real) : !(fabs(real) <= LARGEST_REAL);
        memcpy(at, &real, sizeof real);
    } else {
        uint64_t whole = reader_count(reader);
        uint32_t word = (uint32_t)whole;
        if (member->kind == MEMBER_LONGS) memcpy(at, &whole, sizeof whole);
        else memcpy(at, &word, sizeof word);
    }
}

static bool is_named(const Member *member, Reader name) {
    return member->name && strlen(member->name) == name.left && memcmp(member->name, name.data, name.left) == 0;
}

void layout_read(const Member *layout, void *object, Reader *reader) {
    const Member *member = layout; /* they nearly always come in order */
    for (Reader name; (name = reader_text(reader)).left > 0;) {
        Reader values = reader_text(reader);
        if (!is_named(member, name))
            for (member = layout; member->name && !is_named(member, name);) member++;
        if (!member->name) continue;
        char *at = (char *)object + member->offset, *end = at + member->size - (member->kind == MEMBER_TEXT);
        if (member->kind != MEMBER_STRUCTS) memset(at, 0, member->size);
        for (; values.left > 0 && at < end && !values.failed; at += width_of(member)) read_value(member, at, &values);
        reader->failed |= values.failed || values.left > 0;
        member++;
    }
}

bool layout_differs(const Member *layout, const void *a, const void *b, Buffer *path) {
    size_t start = path->size;
    for (const Member *member = layout; member->name; member++) {
        const char *first = (const char *)a + member->offset, *second = (const char *)b + member->offset;
        buffer_print(path, ".%s", member->name);
        for (size_t at = 0; member->kind == MEMBER_STRUCTS && at < member->size; at += member->stride)
            if (layout_differs(member->inner, first + at, second + at, path)) return true;
        if (member->kind != MEMBER_STRUCTS && memcmp(first, second, member->size) != 0) return true;
        buffer_truncate(path, start);
    }
    return false;
}
