#include "physics/touch.h"

static const double TERRAIN_GRIP = 0.02; /* share of its radius that an integrated step may lift a ball off terrain */

static bool measure(const World *world, const Body *ball, Vec3 position, uint32_t piece, double reach, Touch *touch) {
    const Shape *shape = world_piece_for(world, piece, ball);
    if (!shape) return false;
    Nearest nearest = shape_nearest(shape, position, ball->radius);
    *touch = (Touch){piece, nearest.face, nearest.distance - ball->radius, nearest.normal};
    if (shape->kind == SHAPE_TERRAIN && piece == ball->support && nearest.face) reach = TERRAIN_GRIP * ball->radius;
    return touch->gap <= reach;
}

static bool comes_before(const Touch *a, const Touch *b) {
    if (a->face != b->face) return a->face;
    if (!a->face && a->gap != b->gap) return a->gap < b->gap;
    return a->piece > b->piece; /* of two faces in one plane, the later lies on top */
}

/* Whether the point that `touch` touches is on or behind the tangent plane of `cover`. */
static bool is_covered(const Touch *touch, const Touch *cover, double radius) {
    double height = radius + cover->gap - (radius + touch->gap) * vec_dot(touch->normal, cover->normal);
    return height <= 2 * TOUCH;
}

static void add(Touches *touches, Touch touch, double radius) {
    for (int i = 0; i < touches->count; i++)
        if (comes_before(&touches->items[i], &touch) && is_covered(&touch, &touches->items[i], radius)) return;
    int kept = 0;
    for (int i = 0; i < touches->count; i++)
        if (comes_before(&touches->items[i], &touch) || !is_covered(&touches->items[i], &touch, radius))
            touches->items[kept++] = touches->items[i];
    touches->count = kept;
    if (kept == MOST_TOUCHES) return;
    int at = touches->count++;
    for (; at > 0 && comes_before(&touch, &touches->items[at - 1]); at--) touches->items[at] = touches->items[at - 1];
    touches->items[at] = touch;
}

void touches_find(const World *world, const Body *ball, Vec3 position, uint32_t struck, Touches *touches) {
    touches->count = 0;
    PieceSearch search = {.index = &world->scenery->solids,
                          .bounds = bounds_around(position, ball->radius + STRUCK_GAP)};
    for (uint32_t piece; (piece = scenery_next(&search)) != NONE;) {
        Touch touch;
        if (measure(world, ball, position, piece, piece == struck ? STRUCK_GAP : TOUCH, &touch))
            add(touches, touch, ball->radius);
    }
}

bool touches_keep_support(const World *world, const Body *ball, Vec3 position, Touches *touches) {
    touches->count = 1;
    return ball->support != NONE && measure(world, ball, position, ball->support, TOUCH, touches->items) &&
           touches->items->face;
}
