/* Body definitions come from mods and level files: this checks them and reads their shapes. */
#ifndef PHYSICS_DEFINITION_H
#define PHYSICS_DEFINITION_H

#include "carom/world.h"
#include "collision/shape.h"

#define SMALLEST_SIZE 1e-4 /* m: far above the tolerances of contact */

/* False for NaN. */
static inline bool within(double value, double least, double most) { return value >= least && value <= most; }
/* It has points, their x rises, and each y is within the limits. */
bool curve_is_within(const carom_Curve *curve, double least, double most);

/* Each says what is wrong, or gives NULL. */
const char *definition_problem(const carom_BodyDef *definition, int material_count);
const char *position_problem(Vec3 position);
const char *velocity_problem(Vec3 velocity);
const char *spin_problem(Vec3 spin);
const char *rotation_problem(Quat rotation);
const char *gravity_problem(Vec3 gravity);
const char *air_problem(const carom_Air *air);

/* A mesh has a part for each triangle; any other shape is one part. */
size_t definition_part_count(const carom_Shape *shape);
/* The part as carried by a body at `pose`. False for a triangle with no area, which is left out. */
bool definition_part(const carom_Shape *shape, size_t index, const Pose *pose, Shape *part);

#endif
