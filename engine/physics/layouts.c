#include "physics/layouts.h"

static const Member CURVE[] = {MEMBER(carom_Curve, count), MEMBER(carom_Curve, x), MEMBER(carom_Curve, y), {NULL}};

static const Member SURFACE[] = {NESTED(carom_Surface, restitution, carom_Curve, CURVE),
                                 NESTED(carom_Surface, friction, carom_Curve, CURVE),
                                 NESTED(carom_Surface, give, carom_Curve, CURVE),
                                 MEMBER(carom_Surface, static_friction),
                                 MEMBER(carom_Surface, rolling),
                                 MEMBER(carom_Surface, spinning),
                                 MEMBER(carom_Surface, shelter),
                                 MEMBER(carom_Surface, slip_restitution),
                                 MEMBER(carom_Surface, contact_time),
                                 {NULL}};

static const Member MATERIAL_VALUES[] = {NESTED(carom_Material, surface, carom_Surface, SURFACE),
                                         NESTED(carom_Material, drag, carom_Curve, CURVE),
                                         NESTED(carom_Material, lift, carom_Curve, CURVE),
                                         NESTED(carom_Material, drag_by_speed, carom_Curve, CURVE),
                                         NESTED(carom_Material, lift_by_speed, carom_Curve, CURVE),
                                         MEMBER(carom_Material, spin_decay),
                                         {NULL}};

const Member LAYOUT_MATERIAL[] = {
    MEMBER(Material, name), NESTED(Material, values, carom_Material, MATERIAL_VALUES), {NULL}};

const Member LAYOUT_PAIR[] = {MEMBER(Pair, a), MEMBER(Pair, b), NESTED(Pair, surface, carom_Surface, SURFACE), {NULL}};

static const Member AIR[] = {MEMBER(carom_Air, density), MEMBER(carom_Air, damping),     MEMBER(carom_Air, wind),
                             MEMBER(carom_Air, gust),    MEMBER(carom_Air, gust_period), {NULL}};

static const Member COUNTERS[] = {
    MEMBER(carom_Counters, impacts), MEMBER(carom_Counters, storms), MEMBER(carom_Counters, solver_ticks), {NULL}};

const Member LAYOUT_STATE[] = {MEMBER(State, tick),
                               MEMBER(State, gravity),
                               NESTED(State, air, carom_Air, AIR),
                               MEMBER(State, gust_seeds),
                               LIMIT(State, reseeded),
                               MEMBER(State, sleep),
                               MEMBER(State, stirred),
                               MEMBER(State, listening),
                               MEMBER(State, bodies_made),
                               MEMBER(State, vacancies),
                               NESTED(State, counters, carom_Counters, COUNTERS),
                               {NULL}};

static const Member PATH[] = {
    MEMBER(Path, position), MEMBER(Path, velocity), MEMBER(Path, acceleration), MEMBER(Path, jerk), {NULL}};

const Member LAYOUT_BODY[] = {MEMBER(Body, name),
                              MEMBER(Body, generation),
                              MEMBER(Body, number),
                              MEMBER(Body, kind),
                              NESTED(Body, path, Path, PATH),
                              MEMBER(Body, spin),
                              MEMBER(Body, spin_rate),
                              MEMBER(Body, rotation),
                              MEMBER(Body, motion),
                              MEMBER(Body, start),
                              LIMIT(Body, end),
                              MEMBER(Body, normal),
                              MEMBER(Body, twist),
                              MEMBER(Body, twist_loss),
                              MEMBER(Body, support),
                              MEMBER(Body, level),
                              MEMBER(Body, jointed),
                              MEMBER(Body, wheeled),
                              MEMBER(Body, riding),
                              MEMBER(Body, layers),
                              MEMBER(Body, hits),
                              MEMBER(Body, material),
                              MEMBER(Body, radius),
                              MEMBER(Body, thickness),
                              MEMBER(Body, inverse_mass),
                              MEMBER(Body, inertia),
                              MEMBER(Body, first_memory),
                              MEMBER(Body, memory_count),
                              MEMBER(Body, first_bond),
                              MEMBER(Body, bond_count),
                              MEMBER(Body, calm_ticks),
                              MEMBER(Body, impacts),
                              MEMBER(Body, impacts_tick),
                              MEMBER(Body, zone_count),
                              MEMBER(Body, zones),
                              MEMBER(Body, first_part),
                              MEMBER(Body, part_count),
                              MEMBER(Body, next_asleep),
                              MEMBER(Body, rig),
                              {NULL}};

static const Member POSE[] = {MEMBER(Pose, position), MEMBER(Pose, rotation), {NULL}};

static const Member GIVEN_JOINT[] = {
    MEMBER(carom_Joint, kind),  MEMBER(carom_Joint, axis),  LIMIT(carom_Joint, least),    LIMIT(carom_Joint, most),
    MEMBER(carom_Joint, speed), MEMBER(carom_Joint, pause), LIMIT(carom_Joint, strength), {NULL}};

static const Member JOINT[] = {NESTED(Joint, given, carom_Joint, GIVEN_JOINT),
                               NESTED(Joint, home, Pose, POSE),
                               MEMBER(Joint, coordinate),
                               MEMBER(Joint, tick_coordinate),
                               LIMIT(Joint, target),
                               MEMBER(Joint, speed),
                               MEMBER(Joint, wait_until),
                               MEMBER(Joint, motor_impulse),
                               MEMBER(Joint, limit_impulse),
                               MEMBER(Joint, shuttles),
                               {NULL}};

static const Member WALKER[] = {MEMBER(Walker, wish),       MEMBER(Walker, step),   MEMBER(Walker, least_ground_z),
                                MEMBER(Walker, fall_speed), MEMBER(Walker, ground), {NULL}};

const Member LAYOUT_RIG[] = {MEMBER(Rig, owner),
                             REALS(Rig, inertia_tensor),
                             REALS(Rig, inverse_tensor),
                             NESTED(Rig, joint, Joint, JOINT),
                             NESTED(Rig, walker, Walker, WALKER),
                             MEMBER(Rig, vehicle),
                             {NULL}};

static const Member CONTROLS[] = {MEMBER(carom_Controls, throttle), MEMBER(carom_Controls, steer),
                                  MEMBER(carom_Controls, boost),    MEMBER(carom_Controls, slide),
                                  MEMBER(carom_Controls, spin),     {NULL}};

static const Member GIVEN_WHEEL[] = {MEMBER(carom_Wheel, offset),
                                     MEMBER(carom_Wheel, radius),
                                     MEMBER(carom_Wheel, steers),
                                     MEMBER(carom_Wheel, drives),
                                     {NULL}};

static const Member GIVEN_VEHICLE[] = {MEMBER(carom_Vehicle, wheel_count),
                                       NESTED(carom_Vehicle, wheels, carom_Wheel, GIVEN_WHEEL),
                                       MEMBER(carom_Vehicle, travel),
                                       MEMBER(carom_Vehicle, frequency),
                                       MEMBER(carom_Vehicle, damping),
                                       NESTED(carom_Vehicle, engine, carom_Curve, CURVE),
                                       NESTED(carom_Vehicle, turning, carom_Curve, CURVE),
                                       MEMBER(carom_Vehicle, brakes),
                                       MEMBER(carom_Vehicle, engine_braking),
                                       MEMBER(carom_Vehicle, grip),
                                       MEMBER(carom_Vehicle, slide_grip),
                                       MEMBER(carom_Vehicle, lean),
                                       MEMBER(carom_Vehicle, cling),
                                       MEMBER(carom_Vehicle, boost),
                                       MEMBER(carom_Vehicle, agility),
                                       MEMBER(carom_Vehicle, top_speed),
                                       {NULL}};

static const Member WHEEL[] = {MEMBER(Wheel, ground),
                               MEMBER(Wheel, material),
                               MEMBER(Wheel, point),
                               MEMBER(Wheel, normal),
                               MEMBER(Wheel, compression),
                               MEMBER(Wheel, impulses),
                               MEMBER(Wheel, impulse),
                               MEMBER(Wheel, roll),
                               MEMBER(Wheel, roll_rate),
                               MEMBER(Wheel, skid),
                               {NULL}};

const Member LAYOUT_VEHICLE[] = {MEMBER(Vehicle, owner),
                                 MEMBER(Vehicle, driving_count),
                                 MEMBER(Vehicle, grounded_count),
                                 MEMBER(Vehicle, pivot),
                                 MEMBER(Vehicle, curvature),
                                 MEMBER(Vehicle, velocity_gain),
                                 MEMBER(Vehicle, spin_gain),
                                 NESTED(Vehicle, controls, carom_Controls, CONTROLS),
                                 NESTED(Vehicle, given, carom_Vehicle, GIVEN_VEHICLE),
                                 NESTED(Vehicle, wheels, Wheel, WHEEL),
                                 {NULL}};

static const Member KICK[] = {
    NESTED(carom_Kick, speed, carom_Curve, CURVE), MEMBER(carom_Kick, has_from), MEMBER(carom_Kick, from), {NULL}};

const Member LAYOUT_KICKER[] = {MEMBER(Kicker, owner), NESTED(Kicker, given, carom_Kick, KICK), {NULL}};

const Member LAYOUT_SOLID[] = {
    MEMBER(Shape, kind), MEMBER(Shape, center), REALS(Shape, axes), MEMBER(Shape, half), {NULL}};

const Member LAYOUT_TRIANGLE[] = {MEMBER(Shape, kind), MEMBER(Shape, corners), MEMBER(Shape, normal), {NULL}};

const Member LAYOUT_MEMORY[] = {MEMBER(ContactMemory, other),
                                MEMBER(ContactMemory, feature),
                                MEMBER(ContactMemory, impulse),
                                MEMBER(ContactMemory, friction),
                                MEMBER(ContactMemory, resistance),
                                MEMBER(ContactMemory, anchor),
                                {NULL}};

const Member LAYOUT_BOND_MEMORY[] = {MEMBER(BondMemory, other),
                                     MEMBER(BondMemory, piece),
                                     MEMBER(BondMemory, impulse),
                                     MEMBER(BondMemory, friction),
                                     {NULL}};

const Member LAYOUT_FIXTURE_STATE[] = {{"state", 0, 1, MEMBER_BYTE}, {NULL}};
