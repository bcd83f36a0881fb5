/* Shapes, and what can be asked of one alone.
 *
 * All but terrain are convex and hold no pointer. A triangle has two sides, and a
 * plane is solid behind. Capsules and cylinders lie along their own z. */
#ifndef COLLISION_SHAPE_H
#define COLLISION_SHAPE_H

#include "collision/bounds.h"

/* These numbers are stored. */
typedef enum {
    SHAPE_SPHERE,
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_CYLINDER,
    SHAPE_TRIANGLE,
    SHAPE_PLANE,
    SHAPE_TERRAIN
} ShapeKind;

typedef struct {
    ShapeKind kind;
    union {
        struct {
            Vec3 center;
            Mat3 axes; /* a plane's normal is its z */
            Vec3 half; /* a box's half sizes; else x is the radius and z half the straight length */
        };
        struct {
            Vec3 corners[3], normal;
        };
        const struct Terrain *terrain;
    };
} Shape;

/* How a point lies to a shape. */
typedef struct {
    double distance; /* negative inside */
    Vec3 normal;     /* unit length, out of the shape */
    bool face;       /* the nearest point is on a flat face or open terrain: no edge, corner or round side */
} Nearest;

/* False if the corners are in a line. */
bool shape_make_triangle(Shape *shape, Vec3 a, Vec3 b, Vec3 c);
/* `local`, as carried by a body at `position` with these `axes`. */
Shape shape_placed(const Shape *local, Vec3 position, const Mat3 *axes);

/* `radius` is that of the sphere at `point`; only terrain needs it. */
Nearest shape_nearest(const Shape *shape, Vec3 point, double radius);
/* The point of a bounded convex shape that is farthest along `direction`. */
Vec3 shape_support(const Shape *shape, Vec3 direction);
/* Whether all of the shape is on or behind the plane `normal . x = offset`. */
bool shape_is_behind(const Shape *shape, Vec3 normal, double offset);
Bounds shape_bounds(const Shape *shape);
/* Folds its kind and its geometry into `hash`. */
uint64_t shape_hash(uint64_t hash, const Shape *shape);

/* These are for the four solids: sphere, box, capsule and cylinder. */
double shape_volume(const Shape *shape);
Mat3 shape_inertia(const Shape *shape, double mass); /* about the origin */
double shape_thickness(const Shape *shape);          /* radius of the largest sphere inside */

/* No point of the shape is farther than this from the origin. */
double shape_reach(const Shape *shape);

#endif
