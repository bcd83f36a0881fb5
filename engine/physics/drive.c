#include "physics/drive.h"

static double coordinate_rate(const World *world, const Body *body) {
    return vec_dot(world_rig(world, body)->joint.given.kind == CAROM_TURN ? body->spin : body->path.velocity,
                   world_rig(world, body)->joint.given.axis);
}

double drive_coordinate(const World *world, const Body *body, double time) {
    if (body->motion == MOTION_DRIVEN && time >= body->end) return world_rig(world, body)->joint.target;
    return world_rig(world, body)->joint.coordinate + coordinate_rate(world, body) * (time - body->start);
}

Pose drive_pose(const Joint *joint, double coordinate) {
    Vec3 travel = vec_scale(joint->given.axis, coordinate);
    if (joint->given.kind == CAROM_SLIDE) return (Pose){vec_add(joint->home.position, travel), joint->home.rotation};
    return (Pose){joint->home.position, quat_mul(quat_from_turn(travel), joint->home.rotation)};
}

static Moment moment_of(const Joint *joint, Vec3 position, double rate) {
    Vec3 along = vec_scale(joint->given.axis, rate);
    return joint->given.kind == CAROM_TURN ? (Moment){position, .spin = along} : (Moment){position, .velocity = along};
}

void drive_plan(const World *world, Body *body, double time) {
    Joint *joint = &world_rig(world, body)->joint;
    double tick_start = world_now(world);
    if (body->start <= tick_start) joint->tick_coordinate = drive_coordinate(world, body, tick_start);
    joint->coordinate = drive_coordinate(world, body, time);
    if (joint->shuttles && joint->coordinate == joint->target) {
        joint->target = joint->target == joint->given.most ? joint->given.least : joint->given.most;
        joint->wait_until = time + greater(joint->given.pause, 1e-4);
    }
    double way = joint->target - joint->coordinate;
    bool waits = time < joint->wait_until, moves = !waits && way != 0 && joint->speed > 0;
    Pose pose = drive_pose(joint, joint->coordinate);
    Moment moment = moment_of(joint, pose.position, moves ? copysign(joint->speed, way) : 0);
    body_begin(body, moves ? MOTION_DRIVEN : MOTION_STILL, time, &moment);
    body->rotation = pose.rotation;
    if (moves) body->end = time + fabs(way) / joint->speed;
    else if (waits) body->end = joint->wait_until;
}

Moment drive_over_tick(const World *world, const Body *body, Quat *rotation) {
    double begin = world_now(world);
    if (body->start <= begin) {
        *rotation = body_pose(body, begin).rotation;
        return body_moment(body, begin);
    }
    const Joint *joint = &world_rig(world, body)->joint;
    Pose pose = drive_pose(joint, joint->tick_coordinate);
    *rotation = pose.rotation;
    return moment_of(joint, pose.position,
                     (drive_coordinate(world, body, begin + TICK) - joint->tick_coordinate) / TICK);
}
