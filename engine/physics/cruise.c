/* Vehicles within the contact solver. One that has no contact skips the substeps, and catches up in one stride. */
#include "physics/vehicle.h"

static bool is_solved(const World *world, uint32_t index) {
    return world->schedule.motions.items[index] == MOTION_SOLVED;
}

void vehicles_set_aside(const World *world, Movers *movers) {
    for (size_t i = 0; i < world->vehicles.count; i++) {
        MoverExtra *extra = &movers->extras.items[world->vehicles.items[i].owner];
        extra->lags = is_solved(world, world->vehicles.items[i].owner) && !extra->touched;
    }
}

static void gain(const Vehicle *vehicle, Mover *mover, double span) {
    mover->velocity = vec_madd(mover->velocity, vehicle->velocity_gain, span * CAROM_TICK_RATE);
    mover->spin = vec_madd(mover->spin, vehicle->spin_gain, span * CAROM_TICK_RATE);
}

void vehicles_press(const World *world, Movers *movers) {
    for (size_t i = 0; i < world->vehicles.count; i++) {
        const Vehicle *vehicle = &world->vehicles.items[i];
        MoverExtra *extra = &movers->extras.items[vehicle->owner];
        if (!is_solved(world, vehicle->owner)) continue;
        if (!extra->lags) gain(vehicle, &movers->all.items[vehicle->owner], SUBSTEP);
        extra->touched |= vehicle->grounded_count > 0;
        for (const Wheel *wheel = vehicle->wheels; wheel < vehicle->wheels + vehicle->given.wheel_count; wheel++) {
            if (wheel->ground & REF_FIXED || !is_solved(world, wheel->ground)) continue;
            Vec3 impulse = vec_scale(wheel->impulse, -1.0 / SUBSTEPS);
            mover_push(movers, wheel->ground, impulse,
                       vec_cross(vec_sub(wheel->point, movers->all.items[wheel->ground].position), impulse));
        }
    }
}

/* It moves at the velocity and spin of the stride's middle. */
void vehicles_catch_up(World *world, Movers *movers, double span) {
    for (size_t i = 0; i < world->vehicles.count; i++) {
        const Vehicle *vehicle = &world->vehicles.items[i];
        MoverExtra *extra = &movers->extras.items[vehicle->owner];
        Mover *mover = &movers->all.items[vehicle->owner];
        if (!extra->lags) continue;
        extra->lags = false;
        extra->touched = true;
        Vec3 before = mover->velocity;
        mover_accelerate_for(movers, world, vehicle->owner, world_now(world) + span, span);
        Vec3 half = vec_scale(vec_sub(mover->velocity, before), 0.5);
        mover->velocity = vec_sub(mover->velocity, half);
        gain(vehicle, mover, span / 2);
        mover_advance_for(movers, world, vehicle->owner, span);
        gain(vehicle, mover, span / 2);
        mover->velocity = vec_add(mover->velocity, half);
    }
}
