/* Where a ball touches the scenery. */
#ifndef PHYSICS_TOUCH_H
#define PHYSICS_TOUCH_H

#include "physics/world.h"

enum { MOST_TOUCHES = 16 };
#define STRUCK_GAP 1e-5 /* m: a pair that was foreseen to meet is in contact, whatever rounding says */

typedef struct {
    uint32_t piece;
    bool face;
    double gap;
    Vec3 normal; /* toward the ball */
} Touch;

/* Faces come first. An edge or corner that lies in a touched face, such as the seam between
 * two triangles or two boxes, is no contact of its own and is left out. */
typedef struct {
    Touch items[MOST_TOUCHES];
    int count;
} Touches;

/* `struck` counts as touched even if rounding has left a gap; it may be NONE. */
void touches_find(const World *world, const Body *ball, Vec3 position, uint32_t struck, Touches *touches);
/* The ball's support alone, if it is still on that face. */
bool touches_keep_support(const World *world, const Body *ball, Vec3 position, Touches *touches);

#endif
