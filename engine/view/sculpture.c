#include "view/sculpture.h"

#include "level/model_file.h"

/* Leaves the byte as it is if the file did not say. */
static void set_byte(uint8_t *byte, double share) {
    if (!isnan(share)) *byte = (uint8_t)lround(clamp(share, 0, 1) * 255);
}

static void repaint(Coat *coat, const MtlMaterial *material) {
    Paint *paint = &coat->finish.paint;
    if (!coat->surface.colors || coat->surface.patterned) {
        set_byte(&paint->color.r, pow(fabs(material->color.x), 1 / 2.2));
        set_byte(&paint->color.g, pow(fabs(material->color.y), 1 / 2.2));
        set_byte(&paint->color.b, pow(fabs(material->color.z), 1 / 2.2));
    }
    set_byte(&paint->color.a, material->opacity);
    set_byte(&paint->roughness, material->roughness);
    set_byte(&paint->metal, material->metal);
    set_byte(&paint->glow, material->glow / BRIGHTEST_GLOW);
}

static Coat coat_of(const Sculpture *sculpture, ModelMaterial material, Error *error) {
    Coat coat = sculpture->look.coat;
    if (!material.stated) return coat;
    bool see_through = coat.surface.layer == LAYER_SEE_THROUGH;
    repaint(&coat, material.stated);
    if (material.colors) {
        Texture picture = album_picture(sculpture->album, material.colors, error);
        coat.surface = (Surface){picture.name, .bumps = coat.surface.patterned ? 0 : coat.surface.bumps,
                                 .shadowless = coat.surface.shadowless};
        coat.finish.paint.color = (Color){255, 255, 255, coat.finish.paint.color.a};
        see_through |= picture.see_through;
    }
    if (material.bumps) coat.surface.bumps = album_picture(sculpture->album, material.bumps, error).name;
    coat_settle(&coat, see_through);
    return coat;
}

static Vec3 upright(const Sculpture *sculpture, Vec3 v) { return sculpture->y_up ? (Vec3){v.x, -v.z, v.y} : v; }

/* Adds the corners from `first` up to `end`. */
static void add_faces(const Sculpture *sculpture, const ObjMesh *obj, size_t first, size_t end, const Coat *coat) {
    Mesh *mesh = kit_mesh(sculpture->kit, coat->surface);
    size_t start = mesh->vertices.count;
    for (size_t at = first; at < end && !coat->hidden; at += 3) {
        Vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                pose_apply(&sculpture->pose, upright(sculpture, obj->vertices.items[obj->corners.items[at + i]]));
        Vec3 face = vec_unit_or(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])), VEC_UP);
        for (int i = 0; i < 3; i++) {
            const ObjStyle *style = &obj->styles.items[at + i];
            Vec3 own = style->normal ? upright(sculpture, obj->normals.items[style->normal - 1]) : VEC_ZERO;
            Vec3 normal = vec_unit_or(quat_rotate(sculpture->pose.rotation, own), face);
            const Vec3 *given =
                style->coordinates && !coat->surface.patterned ? &obj->coordinates.items[style->coordinates - 1] : NULL;
            if (given) mesh_add_vertex(mesh, corners[i], normal, given->x, given->y, &coat->finish);
            else mesh_add_on_face(mesh, corners[i], normal, face, &coat->finish);
        }
        mesh_add_triangle(mesh, mesh->vertices.count - 3, mesh->vertices.count - 2, mesh->vertices.count - 1);
    }
    if (sculpture->look.smooth) mesh_smooth(mesh, start);
    mesh_stretch(mesh, start, &sculpture->pose, sculpture->scale);
}

bool sculpture_add(const Sculpture *sculpture, const Source *source, Error *error) {
    ModelFile file;
    model_file_read(&file, sculpture->sources, source, !sculpture->repainted, error);
    const ObjMesh *obj = &file.mesh;
    for (size_t first = 0, end = 0; !error->failed && first < obj->corners.count; first = end) {
        uint32_t material = obj->styles.items[first].material;
        while (end < obj->corners.count && obj->styles.items[end].material == material) end++;
        Coat coat = coat_of(sculpture, model_file_material(&file, material, error), error);
        add_faces(sculpture, obj, first, end, &coat);
    }
    model_file_free(&file);
    return !error->failed;
}
