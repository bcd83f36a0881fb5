/* A Wavefront MTL file: the materials that an OBJ file names. */
#ifndef LEVEL_MTL_H
#define LEVEL_MTL_H

#include "level/obj.h"

/* What the file leaves unsaid is NAN, or empty. */
typedef struct {
    ObjName name;
    size_t line;
    Vec3 color; /* linear */
    double opacity, roughness, metal, glow;
    ObjName colors, bumps; /* the files of its pictures */
} MtlMaterial;

typedef ARRAY(MtlMaterial) MtlLibrary;

/* Free the library whether this succeeds or not. */
bool mtl_read(MtlLibrary *library, const Source *source, Error *error);
/* The first with that name, or NULL. */
const MtlMaterial *mtl_find(const MtlLibrary *library, const char *name);

#endif
