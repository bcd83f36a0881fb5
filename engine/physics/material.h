/* How two materials behave against each other. */
#ifndef PHYSICS_MATERIAL_H
#define PHYSICS_MATERIAL_H

#include "physics/world.h"

/* Two surfaces to take the mean of, and what a pair says instead. Good until materials change. */
typedef struct {
    const carom_Surface *a, *b, *pair;
} Meeting;

Meeting materials_meet(const World *world, int a, int b);
/* Makes the branches again, once rows have been read from a file. */
void materials_link(World *world);
/* Whether those rows could have been set through the public calls. */
bool materials_are_sound(const World *world);
uint64_t materials_hash(uint64_t hash, const World *world);

double curve_at(const carom_Curve *curve, double x);

double meeting_restitution(const Meeting *meeting, double approach_speed);
double meeting_friction(const Meeting *meeting, double slip_speed);
double meeting_give(const Meeting *meeting, double approach_speed); /* the softer one's, not the mean */
double meeting_static_friction(const Meeting *meeting);
double meeting_rolling(const Meeting *meeting);
double meeting_spinning(const Meeting *meeting);
double meeting_slip_restitution(const Meeting *meeting);
double meeting_contact_time(const Meeting *meeting);
double meeting_shelter(const Meeting *meeting); /* the greater */
bool meeting_resists_turning(const Meeting *meeting);
bool meeting_has_constant_friction(const Meeting *meeting);

#endif
