#include "render/model.h"

#include "render/gl.h"

enum { PART_TRIANGLES = 600 }; /* few enough to cull closely, and enough to be worth a call */

static bool is_same(const Surface *a, const Surface *b) {
    return a->colors == b->colors && a->details == b->details && a->bumps == b->bumps && a->layer == b->layer &&
           a->water == b->water && a->glossy == b->glossy && a->shadowless == b->shadowless;
}

Mesh *kit_mesh(Kit *kit, Surface surface) {
    for (size_t i = kit->sheets.count; i-- > 0;) {
        Sheet *sheet = kit->sheets.items[i];
        if (is_same(&sheet->surface, &surface)) return &sheet->mesh;
        if (surface.layer == LAYER_DECAL && sheet->surface.layer == LAYER_DECAL) break; /* decals keep their order */
    }
    Sheet *sheet = calloc(1, sizeof *sheet);
    if (sheet && array_push(&kit->sheets, sheet)) {
        sheet->surface = surface;
        return &sheet->mesh;
    }
    free(sheet);
    kit->spare.failed = true;
    return &kit->spare;
}

size_t kit_vertex_count(const Kit *kit) {
    size_t count = 0;
    for (size_t i = 0; i < kit->sheets.count; i++) count += kit->sheets.items[i]->mesh.vertices.count;
    return count;
}

void kit_free(Kit *kit) {
    for (size_t i = 0; i < kit->sheets.count; i++) {
        mesh_free(&kit->sheets.items[i]->mesh);
        free(kit->sheets.items[i]);
    }
    array_free(&kit->sheets);
    mesh_free(&kit->spare);
}

static Vec3 corner_of(const Mesh *mesh, size_t index) {
    return vec_from_floats(mesh->vertices.items[mesh->indexes.items[index]].position);
}

/* Moves to the front the triangles on the low side of the middle, and says how many indexes they have. */
static size_t halve(Mesh *mesh, size_t first, size_t count, const Bounds *bounds) {
    Vec3 size = vec_sub(bounds->high, bounds->low);
    int axis = size.x >= greater(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    double middle = vec_component(bounds_center(bounds), axis);
    size_t low = first;
    for (size_t at = first; at < first + count; at += 3) {
        if (vec_component(corner_of(mesh, at), axis) >= middle) continue;
        for (size_t i = 0; i < 3; i++, low++) {
            uint32_t moved = mesh->indexes.items[low];
            mesh->indexes.items[low] = mesh->indexes.items[at + i];
            mesh->indexes.items[at + i] = moved;
        }
    }
    return low - first;
}

static bool add_parts(Model *model, Sheet *sheet, size_t first, size_t count) {
    Bounds bounds = BOUNDS_EMPTY;
    for (size_t i = first; i < first + count; i++) bounds = bounds_with(bounds, corner_of(&sheet->mesh, i));
    model->bounds = bounds_union(model->bounds, bounds);
    if (count <= (size_t)3 * PART_TRIANGLES)
        return count == 0 || array_push(&model->parts, (Part){sheet->surface, bounds,
                                                              (uint32_t)(model->index_count + first), (uint32_t)count});
    size_t low = sheet->surface.layer == LAYER_DECAL ? 0 : halve(&sheet->mesh, first, count, &bounds);
    if (low == 0 || low == count) low = count / 6 * 3;
    return add_parts(model, sheet, first, low) && add_parts(model, sheet, first + low, count - low);
}

static bool upload(Model *model, Sheet *sheet, size_t first_vertex) {
    Mesh *mesh = &sheet->mesh;
    if (mesh->indexes.count == 0) return true;
    if (!add_parts(model, sheet, 0, mesh->indexes.count)) return false;
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first_vertex * sizeof(Vertex)),
                    (GLsizeiptr)(mesh->vertices.count * sizeof(Vertex)), mesh->vertices.items);
    for (size_t i = 0; i < mesh->indexes.count; i++) mesh->indexes.items[i] += (uint32_t)first_vertex;
    glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(model->index_count * sizeof(uint32_t)),
                    (GLsizeiptr)(mesh->indexes.count * sizeof(uint32_t)), mesh->indexes.items);
    for (size_t i = 0; i < mesh->indexes.count; i++) mesh->indexes.items[i] -= (uint32_t)first_vertex;
    model->index_count += mesh->indexes.count;
    return true;
}

bool model_load(Model *model, Kit *kit) {
    model_free(model);
    size_t index_count = 0;
    bool sound = !kit->spare.failed;
    for (size_t i = 0; i < kit->sheets.count; i++) {
        sound &= !kit->sheets.items[i]->mesh.failed;
        index_count += kit->sheets.items[i]->mesh.indexes.count;
    }
    if (!sound || index_count == 0) return sound;
    glGenVertexArrays(1, &model->vertex_array);
    glGenBuffers(1, &model->vertices);
    glGenBuffers(1, &model->indexes);
    model_bind(model, false);
    glBindBuffer(GL_ARRAY_BUFFER, model->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(kit_vertex_count(kit) * sizeof(Vertex)), NULL, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof(uint32_t)), NULL, GL_STATIC_DRAW);
    gl_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position), 0);
    gl_attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal), 0);
    gl_attribute(2, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, at), 0);
    gl_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, paint.color), 0);
    gl_attribute(4, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, paint.roughness), 0);
    model->bounds = BOUNDS_EMPTY;
    for (size_t i = 0, first = 0; sound && i < kit->sheets.count; first += kit->sheets.items[i++]->mesh.vertices.count)
        sound = upload(model, kit->sheets.items[i], first);
    return sound;
}

static void make_edges(Model *model) {
    size_t size = model->index_count * sizeof(uint32_t);
    uint32_t *edges = calloc(2, size);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, model->indexes);
    const uint32_t *corners = glMapBufferRange(GL_ELEMENT_ARRAY_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    for (size_t i = 0; edges && corners && i < model->index_count; i++) {
        edges[2 * i] = corners[i];
        edges[2 * i + 1] = corners[i % 3 == 2 ? i - 2 : i + 1];
    }
    glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
    glGenBuffers(1, &model->edges);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, model->edges);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(2 * size), edges, GL_STATIC_DRAW);
    free(edges);
}

void model_bind(Model *model, bool wire) {
    glBindVertexArray(model->vertex_array);
    if (wire && !model->edges) make_edges(model);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, wire ? model->edges : model->indexes);
}

void model_free(Model *model) {
    if (model->vertex_array) {
        glDeleteVertexArrays(1, &model->vertex_array);
        glDeleteBuffers(3, (GLuint[]){model->vertices, model->indexes, model->edges});
    }
    array_free(&model->parts);
    *model = (Model){0};
}
