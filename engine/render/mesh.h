/* Triangles to draw, made from the shapes that physics uses. Texture coordinates are in metres over `tile`. */
#ifndef RENDER_MESH_H
#define RENDER_MESH_H

#include "base/array.h"
#include "collision/shape.h"

enum { MOST_MESH_INDEXES = 48 << 20 }; /* in one mesh, in all that is fixed, and in all that moves */

typedef struct {
    uint8_t r, g, b, a; /* sRGB */
} Color;

#define COLOR_WHITE ((Color){255, 255, 255, 255})

enum { BRIGHTEST_GLOW = 8, MOST_DETAIL = 16 };

typedef struct {
    Color color;
    uint8_t roughness, metal, glow;
    uint8_t marking; /* a ball's pattern */
} Paint;

typedef struct {
    float position[3], normal[3], at[2];
    Paint paint;
} Vertex;

typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indexes;
    bool failed; /* memory ran out */
} Mesh;

/* What changes the drawn shape, and not the physical one. */
typedef struct {
    Paint paint;
    double bevel; /* m: edges are rounded by this; negative to suit the shape's size */
    double taper; /* a cylinder's top is narrower by this share */
    double tile;
    int detail;     /* segments in a quarter circle */
    bool grained;   /* the texture runs along each face's longer side */
    bool one_sided; /* a triangle has no back */
} Finish;

void mesh_add_vertex(Mesh *mesh, Vec3 position, Vec3 normal, double u, double v, const Finish *finish);
/* The same, with the texture laid flat on a face that has the normal `face`. */
void mesh_add_on_face(Mesh *mesh, Vec3 position, Vec3 normal, Vec3 face, const Finish *finish);
void mesh_add_triangle(Mesh *mesh, size_t a, size_t b, size_t c);
/* Joins the last `rows` rows of `columns` vertices. */
void mesh_join_grid(Mesh *mesh, size_t columns, size_t rows);
/* Anything but terrain. */
void mesh_add_shape(Mesh *mesh, const Shape *shape, const Finish *finish);
/* These change the vertices from `first` on. The first blends normals where faces meet at a slight angle. */
void mesh_smooth(Mesh *mesh, size_t first);
void mesh_stretch(Mesh *mesh, size_t first, const Pose *about, Vec3 scale);
void mesh_free(Mesh *mesh);

static inline Vec3 vec_from_floats(const float floats[3]) { return (Vec3){floats[0], floats[1], floats[2]}; }

static inline void vec_to_floats(Vec3 vector, float floats[3]) {
    floats[0] = (float)vector.x;
    floats[1] = (float)vector.y;
    floats[2] = (float)vector.z;
}

#endif
