/* Drawing a scene's viewports, each at its quality's size, and finishing them into the frame. */
#include "render/pipeline.h"

enum { SMALL_PICTURE = 500 }; /* pixels high */

static const double LOW_PIXELS =
    768 * 432; /* the most that a frame has at the lowest quality, while its camera moves */

static int compare_models(const void *first, const void *second) {
    GLuint a = ((const Instance *)first)->model->vertex_array, b = ((const Instance *)second)->model->vertex_array;
    return (a > b) - (a < b);
}

static void sort_by_model(Instances *instances) {
    if (instances->count > 0) qsort(instances->items, instances->count, sizeof(Instance), compare_models);
}

static void cover(Renderer *renderer, const char *defines, GLuint colors, GLuint details) {
    programs_use(&renderer->programs, SHADER_FINISH, defines);
    gl_bind(UNIT_COLORS, GL_TEXTURE_2D, colors);
    gl_bind(UNIT_DETAILS, GL_TEXTURE_2D, details);
    glBindVertexArray(renderer->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    renderer->tally.calls++;
}

static Lens lens_for(const Scene *scene, const Camera *camera, double aspect) {
    double range = greater(vec_distance(camera->position, camera->target), 0.1), near = clamp(range / 30, 0.005, 0.5);
    if (camera->span > 0)
        return camera_lens(camera, aspect, 0, 2 * range + vec_distance(scene->focus.low, scene->focus.high));
    return camera_lens(camera, aspect, near,
                       clamp(3 * scene->sky.visibility, 2 * near, greater(near * 1e5, range * 20)));
}

static void draw_whole(Pass *pass) {
    glClear(GL_DEPTH_BUFFER_BIT | (pass->scene->wireframe ? GL_COLOR_BUFFER_BIT : 0));
    pass_begin(pass);
    pass_draw(pass);
}

static const Target *draw_fine(Pass *pass, int index, bool gathers) {
    Renderer *renderer = pass->renderer;
    Target *drawn = &renderer->drawn[index], *gathered = &renderer->gathered[index];
    int width = pass->width, height = pass->height;
    target_bind(drawn, TARGET_DEPTH, width, height);
    target_bind(&renderer->multisampled[index], TARGET_MULTISAMPLED, width, height);
    draw_whole(pass);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT | (gathers ? GL_DEPTH_BUFFER_BIT : 0), GL_NEAREST);
    if (!gathers) return drawn;
    target_bind(gathered, TARGET_COLOR, width, height);
    cover(renderer, "GATHER", drawn->color, drawn->depth);
    gl_bind(UNIT_DETAILS, GL_TEXTURE_2D, gathered->color);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glGenerateMipmap(GL_TEXTURE_2D);
    return drawn;
}

static const Target *draw_low(Pass *pass, int index, const Target *frame) {
    Renderer *renderer = pass->renderer;
    Still *still = &pass->scene->kept->stills[index];
    bool alone =
        frame->framebuffer != 0 && frame->framebuffer == renderer->frame; /* a picture, with no frame after it */
    if (!pass->scene->wireframe && still_prepare(still, pass, &renderer->multisampled[index], alone)) {
        target_bind(&renderer->drawn[index], TARGET_DEPTH, pass->width, pass->height);
        still_draw(still, pass);
        return &renderer->drawn[index];
    }
    if (pass->width * pass->height < LOW_PIXELS / 3) return draw_fine(pass, index, false);
    double scale = pass->scene->wireframe ? 1 : lesser(sqrt(LOW_PIXELS / frame->width / frame->height), 1);
    pass->width = (int)ceil(pass->width * scale);
    pass->height = (int)ceil(pass->height * scale);
    pass->hud_unit *= scale;
    target_bind(&renderer->reduced[index], TARGET_DEPTH, pass->width, pass->height);
    draw_whole(pass);
    return &renderer->reduced[index];
}

static void draw_viewport(Renderer *renderer, Scene *scene, int index, const Target *frame) {
    const Viewport *viewport = &scene->viewports[index];
    int left = (int)lround(viewport->x * frame->width),
        right = (int)lround((viewport->x + viewport->width) * frame->width);
    int top = (int)lround((1 - viewport->y) * frame->height),
        bottom = (int)lround((1 - viewport->y - viewport->height) * frame->height);
    int width = right - left, height = top - bottom;
    if (width <= 0 || height <= 0) return;
    bool high = renderer->quality == QUALITY_HIGH && !scene->wireframe;
    Pass pass = {renderer, scene,     lens_for(scene, &viewport->camera, (double)width / height),
                 width,    height,    frame->height / HUD_HEIGHT,
                 viewport, THINGS_ALL};
    const Target *drawn =
        renderer->quality == QUALITY_LOW ? draw_low(&pass, index, frame) : draw_fine(&pass, index, high);
    if (index == 0 && pass.things == THINGS_ALL) scene->kept->clock += scene->time - scene->kept->last_time;
    scene->kept->last_time = scene->time;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, drawn->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame->framebuffer);
    glViewport(left, bottom, width, height);
    if (high) cover(renderer, "MERGE", drawn->color, renderer->gathered[index].color);
    else
        glBlitFramebuffer(0, 0, drawn->width, drawn->height, left, bottom, right, top, GL_COLOR_BUFFER_BIT,
                          drawn->width < width ? GL_LINEAR : GL_NEAREST);
    if (!scene->inverted) return;
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE_MINUS_DST_COLOR, GL_ZERO);
    cover(renderer, "INVERT", 0, 0);
    glDisable(GL_BLEND);
}

bool renderer_draw(Renderer *renderer, Scene *scene, const Target *target) {
    if (!scene->kept) scene->kept = calloc(1, sizeof *scene->kept);
    if (!scene->kept) return false;
    Target frame = target ? *target : (Target){renderer->frame, .width = renderer->width, .height = renderer->height};
    renderer->exhausted = false;
    if (scene->kept->sorted != scene->edition) sort_by_model(&scene->fixed);
    scene->kept->sorted = scene->edition;
    sort_by_model(&scene->moving);
    shadows_update(renderer, scene, PRESETS[renderer->quality].shadow_size >> (target && frame.height < SMALL_PICTURE));
    probe_update(renderer, scene);
    glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
    if (scene->viewports[0].width < 1 || scene->viewports[0].height < 1) glClear(GL_COLOR_BUFFER_BIT);
    for (int i = 0; i < MOST_VIEWPORTS; i++)
        if (scene->viewports[i].shown) draw_viewport(renderer, scene, i, &frame);
    renderer->covered |= !target;
    return !renderer->exhausted;
}
