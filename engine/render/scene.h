/* A scene: all that the renderer is told. Colours in vectors are linear light. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "render/camera.h"
#include "render/model.h"
#include "render/texture.h"

enum { MOST_VIEWPORTS = 6 };
#define HUD_HEIGHT 720.0 /* in its own units, whatever the window's size */

typedef struct {
    float position[3], scale, rotation[4];
    Color tint;
    uint32_t owner; /* a number above 0 that a viewport can hide it by */
    Model *model;
} Instance;

typedef ARRAY(Instance) Instances;

typedef struct {
    float position[3], radius, rotation[4];
    Paint paint;
    Color band; /* its alpha is the label's number, from 1 */
    uint32_t owner;
    unsigned texture;
    bool patterned, shadowless;
    float distance; /* for sorting */
} Ball;

typedef enum { SPRITE_FACING, SPRITE_FLAT, SPRITE_LINE } SpriteKind;
enum { SPRITE_GLOWS = 1, SPRITE_THROUGH = 2, SPRITE_ON_SCREEN = 4 /* its radii are in the HUD's units */ };

/* A disc at `start`, which if it is flat has `end` as its normal; or a line between the two. */
typedef struct {
    float start[3], radius, end[3], end_radius;
    Color color, end_color;
    uint8_t kind, flags, softness, ring;
} Sprite;

typedef struct {
    bool is_sun;
    Vec3 position, direction; /* the way that it shines */
    Vec3 color;               /* a lamp's is at 1 m */
    double spread;            /* half the angle of a lamp's beam, or 0 if it shines all round */
    double range, softness;
} Light;

typedef struct {
    Vec3 zenith, horizon, ground, ambient;
    double visibility; /* m to where fog hides half */
    double clouds, stars, exposure;
} Sky;

typedef struct {
    bool shown;
    double x, y, width, height; /* as shares of the frame, from its top left */
    Camera camera;
    uint32_t hidden;  /* an owner */
    Instances ground; /* for one frame */
} Viewport;

typedef ARRAY(Sprite) Sprites;

typedef struct {
    Viewport viewports[MOST_VIEWPORTS];
    Sky sky;
    ARRAY(Light) lights;
    Bounds focus; /* where play happens */
    double time;
    bool wireframe, inverted;
    Album album;

    Instances fixed;
    uint64_t edition; /* changes when `fixed` does */

    /* These last for one frame. Flat sprites are drawn before the balls, and others after all else. */
    Instances moving;
    ARRAY(Ball) balls;
    Sprites sprites[2];

    struct Keepsakes *kept; /* by the renderer, from frame to frame */
} Scene;

Scene scene_empty(void);
void scene_begin_frame(Scene *scene);
void scene_free(Scene *scene);

Instance instance_at(Model *model, Pose pose, double scale);
Pose instance_pose(const Instance *instance);
bool scene_add_sprite(Scene *scene, Sprite sprite);
/* `style` gives all but the ends. */
bool scene_add_line(Scene *scene, Vec3 from, Vec3 to, Sprite style);

#endif
