/* Worlds as they are stored in files and sent to other machines. */
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "physics/archive.h"
#include "physics/layouts.h"
#include "support/jumble.h"
#include "support/test.h"

enum { EVERYTHING = JUMBLE_WALLS | JUMBLE_SOLIDS | JUMBLE_POWERED };

TEST(a_world_that_is_read_back_goes_on_alike) {
    const unsigned kinds[] = {JUMBLE_WALLS, JUMBLE_WALLS | JUMBLE_SOLIDS, EVERYTHING, EVERYTHING | JUMBLE_CROWDED};
    Buffer bytes = {0};
    for (int seed = 0; seed < trials(8); seed++) {
        carom_World *world = jumble_create(seed, kinds[seed % 4]), *read = carom_world_fork(world);
        for (int stretch = 0; stretch < (seed % 4 == 3 ? 4 : trials(40)); stretch++) {
            buffer_truncate(&bytes, 0);
            archive_write(world, &bytes);
            carom_world_step(read, 3);
            Reader reader = buffer_reader(&bytes);
            CHECK(archive_read(read, &reader));
            carom_world_step(world, 29);
            carom_world_step(read, 29);
            CHECK(carom_world_hash(read) == carom_world_hash(world));
        }
        carom_world_destroy(world);
        carom_world_destroy(read);
    }
    buffer_free(&bytes);
}

TEST(every_material_and_pair_is_found_after_reading) {
    enum { MANY = 300 };
    carom_World *world = carom_world_create(), *read = carom_world_fork(world);
    carom_Material material = carom_material_defaults();
    carom_Surface surface = carom_pair_defaults();
    char name[16];
    for (int i = 1; i < MANY; i++) {
        snprintf(name, sizeof name, "m%d", i);
        surface.spinning = i;
        CHECK(carom_world_set_material(world, name, &material) == i && carom_world_set_pair(world, i, i / 3, &surface));
    }
    Buffer bytes = {0};
    archive_write(world, &bytes);
    CHECK(archive_read(read, (Reader[]){buffer_reader(&bytes)}));
    for (int i = 1; i < MANY; i++) {
        snprintf(name, sizeof name, "m%d", i);
        CHECK(carom_world_find_material(read, name) == i && carom_world_pair(read, i / 3, i).spinning == i);
        CHECK(carom_world_pair(world, i, i / 3).spinning == i && carom_world_pair(read, i, i).spinning < 0);
    }
    world->materials.items[1].values.drag.count = 0; /* which no call would accept */
    buffer_truncate(&bytes, 0);
    archive_write(world, &bytes);
    CHECK(!archive_read(read, (Reader[]){buffer_reader(&bytes)}));
    buffer_free(&bytes);
    carom_world_destroy(world);
    carom_world_destroy(read);
}

static bool reads_back(carom_World *world) {
    carom_World *read = carom_world_fork(world);
    Buffer bytes = {0};
    archive_write(world, &bytes);
    bool sound = archive_read(read, (Reader[]){buffer_reader(&bytes)});
    buffer_free(&bytes);
    carom_world_destroy(read);
    return sound;
}

TEST(a_walker_that_no_call_could_make_is_refused) {
    carom_World *world = carom_world_create();
    carom_BodyDef definition = carom_body_defaults();
    definition.type = CAROM_WALKER;
    definition.shapes = &(carom_Shape){.kind = CAROM_CAPSULE, .radius = 1e-4, .height = 1.8};
    definition.shape_count = 1;
    CHECK(carom_body_walk(world, carom_world_add(world, &definition), (Vec3){CAROM_MAX_SPEED, 0, 0}));
    CHECK(reads_back(world));
    world->rigs.items->walker.wish.x = 1e9;
    CHECK(!reads_back(world));
    world->rigs.items->walker.wish.x = 1;
    world->parts.items->half.x = 1e-11;
    CHECK(!reads_back(world));
    carom_world_destroy(world);
}

/* Only padding, which is shorter than a double, may lie between and after the fields that are listed. */
static void check_covers(const Member *layout, size_t size) {
    bool listed[4096] = {false};
    CHECK(size <= sizeof listed);
    for (const Member *member = layout; member->name; member++) {
        memset(listed + member->offset, true, member->size);
        if (member->inner) check_covers(member->inner, member->stride);
    }
    for (size_t i = 0, gap = 0; i < size; i++) {
        gap = listed[i] ? 0 : gap + 1;
        ck_assert_msg(gap < sizeof(double), "byte %zu of the struct with \"%s\" is not stored", i, layout->name);
    }
}

TEST(every_field_is_stored) {
    check_covers(LAYOUT_STATE, sizeof(State));
    check_covers(LAYOUT_BODY, sizeof(Body));
    check_covers(LAYOUT_RIG, sizeof(Rig));
    check_covers(LAYOUT_VEHICLE, sizeof(Vehicle));
    check_covers(LAYOUT_KICKER, sizeof(Kicker));
    check_covers(LAYOUT_MATERIAL, offsetof(Material, branches)); /* which are last, and are made again */
    check_covers(LAYOUT_PAIR, offsetof(Pair, branches));
    check_covers(LAYOUT_MEMORY, sizeof(ContactMemory));
    check_covers(LAYOUT_BOND_MEMORY, sizeof(BondMemory));
}

TEST(a_difference_is_named) {
    carom_World *world = jumble_create(1, JUMBLE_WALLS), *other = carom_world_fork(world);
    Buffer path = {0};
    CHECK(!archive_differs(world, other, &path));
    other->bodies.items[2].spin.y += 1e-9;
    CHECK(archive_differs(world, other, &path));
    ck_assert_str_eq(buffer_text(&path), "world.bodies[3].spin");
    buffer_free(&path);
    carom_world_destroy(world);
    carom_world_destroy(other);
}

/* The sanitizers are the judge of those that get through. */
TEST(a_damaged_world_is_refused_or_can_be_stepped) {
    carom_World *world = jumble_create(2, EVERYTHING), *read = carom_world_fork(world);
    carom_world_step(world, 200);
    Buffer bytes = {0};
    archive_write(world, &bytes);
    Random luck = {1};
    int refused = 0;
    for (int i = 0; i < 1500; i++) {
        char *byte = &bytes.data[random_bits(&luck) % bytes.size], was = *byte;
        *byte = (char)(was ^ 1 << random_bits(&luck) % 8);
        Reader reader = buffer_reader(&bytes);
        if (archive_read(read, &reader)) carom_world_step(read, 2);
        else refused++;
        CHECK(carom_world_copy(read, world));
        *byte = was;
    }
    CHECK(refused > 0 && refused < 1500);
    buffer_free(&bytes);
    carom_world_destroy(world);
    carom_world_destroy(read);
}
