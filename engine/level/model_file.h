/* An OBJ file with all that it names: its library of materials, and their pictures. */
#ifndef LEVEL_MODEL_FILE_H
#define LEVEL_MODEL_FILE_H

#include "level/mtl.h"

typedef struct {
    Sources *sources;
    ObjMesh mesh;
    const Source *library; /* NULL if it names none, or none was wanted */
    MtlLibrary materials;
} ModelFile;

/* Each is NULL if there is none. */
typedef struct {
    const MtlMaterial *stated;
    const Source *colors, *bumps;
} ModelMaterial;

/* Free the file whether this succeeds or not. */
bool model_file_read(ModelFile *file, Sources *sources, const Source *source, bool with_materials, Error *error);
/* `number` is as in an ObjStyle. */
ModelMaterial model_file_material(const ModelFile *file, size_t number, Error *error);
void model_file_free(ModelFile *file);

#endif
