#include "physics/archive.h"

#include <string.h>

#include "physics/layouts.h"
#include "physics/material.h"

enum { MOST_ROWS = 1 << 22 };

/* Any ARRAY has this shape. */
typedef ARRAY(char) Rows;

typedef struct {
    const char *name;
    size_t offset, row_size;
    const Member *layout;
} Table;

#define TABLE(name, layout)                                                                                            \
    { #name, offsetof(World, name), sizeof *((World *)0)->name.items, layout }

static const Table TABLES[] = {
    TABLE(bodies, LAYOUT_BODY),      TABLE(rigs, LAYOUT_RIG),
    TABLE(vehicles, LAYOUT_VEHICLE), TABLE(kickers, LAYOUT_KICKER),
    TABLE(parts, LAYOUT_SOLID),      TABLE(materials, LAYOUT_MATERIAL),
    TABLE(pairs, LAYOUT_PAIR),       TABLE(fixture_states, LAYOUT_FIXTURE_STATE),
    TABLE(memories, LAYOUT_MEMORY),  TABLE(bond_memories, LAYOUT_BOND_MEMORY),
};

static Rows rows_of(const World *world, const Table *table) {
    Rows rows;
    memcpy(&rows, (const char *)world + table->offset, sizeof rows);
    return rows;
}

static const Member *layout_of(const Table *table, const void *row) {
    return table->layout == LAYOUT_SOLID && ((const Shape *)row)->kind == SHAPE_TRIANGLE ? LAYOUT_TRIANGLE
                                                                                         : table->layout;
}

void archive_write(const World *world, Buffer *bytes) {
    buffer_put_u64(bytes, world->scenery->hash);
    layout_write(LAYOUT_STATE, &world->state, bytes);
    Buffer written = {0};
    for (const Table *table = TABLES; table < TABLES + COUNT_OF(TABLES); table++) {
        Rows rows = rows_of(world, table);
        buffer_truncate(&written, 0);
        for (size_t i = 0; i < rows.count; i++)
            layout_write(layout_of(table, rows.items + i * table->row_size), rows.items + i * table->row_size,
                         &written);
        buffer_put_text(bytes, table->name, strlen(table->name));
        buffer_put_text(bytes, written.data, written.size);
    }
    buffer_put_count(bytes, 0);
    bytes->failed |= written.failed;
    buffer_free(&written);
}

static void read_row(const Table *table, char *row, Reader *reader) {
    memset(row, 0, table->row_size);
    if (table->layout == LAYOUT_MATERIAL) ((Material *)row)->values = carom_material_defaults();
    if (table->layout == LAYOUT_PAIR) ((Pair *)row)->surface = carom_pair_defaults();
    Reader again = *reader;
    layout_read(table->layout, row, reader);
    if (layout_of(table, row) != table->layout) layout_read(layout_of(table, row), row, &again);
    reader->failed |= again.failed;
}

static bool read_table(World *world, const Table *table, Reader reader) {
    Rows rows = rows_of(world, table);
    size_t most = table->row_size > sizeof(ContactMemory)
                      ? CAROM_MAX_BODIES * (size_t)(table->layout == LAYOUT_SOLID ? 8 : 1)
                      : MOST_ROWS;
    for (rows.count = 0; reader.left > 0 && !reader.failed; rows.count++) {
        reader.failed =
            rows.count == most ||
            (rows.count == rows.capacity && !array_grow(&rows.items, &rows.capacity, rows.count + 1, table->row_size));
        if (reader.failed) break;
        read_row(table, rows.items + rows.count * table->row_size, &reader);
    }
    memcpy((char *)world + table->offset, &rows, sizeof rows);
    return !reader.failed;
}

void world_set_down(World *world, Body *body, const Moment *moment, Quat rotation, bool in_play) {
    body_begin(body, in_play ? world_motion_for(body, moment) : MOTION_OUT, world_now(world), moment);
    body->rotation = rotation;
    body->support = NONE;
    body->zone_count = body->memory_count = body->bond_count = body->calm_ticks = body->riding = 0;
    world->schedule.valid = false;
}

/* Another version of the engine may cut a level into other pieces, so balls must find their supports again. */
static void forget_pieces(World *world) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        Body *body = &world->bodies.items[i];
        Moment moment = body_moment(body, world_now(world));
        if (body_is_free(body))
            world_set_down(world, body, &moment, body_pose(body, world_now(world)).rotation,
                           body->motion != MOTION_OUT);
    }
}

bool archive_read(World *world, Reader *reader) {
    bool same_scenery = reader_u64(reader) == world->scenery->hash, read = true;
    layout_read(LAYOUT_STATE, &world->state, reader);
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) read_table(world, &TABLES[i], (Reader){0});
    for (Reader name; (name = reader_text(reader)).left > 0;) {
        Reader rows = reader_text(reader);
        for (const Table *table = TABLES; table < TABLES + COUNT_OF(TABLES); table++)
            if (strlen(table->name) == name.left && memcmp(table->name, name.data, name.left) == 0)
                read &= read_table(world, table, rows);
    }
    materials_link(world);
    world->schedule.valid = world->exhausted = world->crowded = false;
    world->events.count = 0;
    if (read && !same_scenery) forget_pieces(world);
    return read && !reader->failed && world_is_sound(world);
}

bool archive_differs(const World *a, const World *b, Buffer *path) {
    size_t start = path->size;
    for (const Table *table = TABLES; table < TABLES + COUNT_OF(TABLES); table++) {
        Rows first = rows_of(a, table), second = rows_of(b, table);
        for (size_t i = 0; i < first.count || i < second.count; i++, buffer_truncate(path, start)) {
            const char *name = table->layout == LAYOUT_BODY && i < first.count ? a->bodies.items[i].name : "";
            if (*name) buffer_print(path, "world.bodies[\"%s\"]", name);
            else buffer_print(path, "world.%s[%zu]", table->name, i + 1);
            if (first.count != second.count && (i == first.count || i == second.count)) return true;
            const char *row = first.items + i * table->row_size;
            if (layout_differs(layout_of(table, row), row, second.items + i * table->row_size, path)) return true;
        }
    }
    buffer_print(path, "world");
    if (layout_differs(LAYOUT_STATE, &a->state, &b->state, path)) return true;
    buffer_truncate(path, start);
    return false;
}
