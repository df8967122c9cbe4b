#include "viewer/progressive/preview.h"

#include "run/render_loop.h"
#include "viewer/progressive/clay.h"

enum { FIRST_BLOCK = 4, LARGEST_BLOCK = 8, LONGEST_SIDE_OF_CLAY = 320 };

#define QUICK_SECONDS 0.02
#define SLOW_SECONDS 0.2
#define HOPELESS_SECONDS 1.0

/* The same view, exactly. */
static void coarsen(ltl_camera *camera, int block)
{
    int width = (camera->width + block - 1) / block, height = (camera->height + block - 1) / block;
    camera->pixel_size.x *= (float)camera->width / (float)width;
    camera->pixel_size.y *= (float)camera->height / (float)height;
    camera->width = width;
    camera->height = height;
}

/* Smaller pictures cannot shorten the preparation, so only the pass decides the block. */
static void adapt_block(preview *self, const ltl_frame *frame)
{
    if (frame->pass_seconds > QUICK_SECONDS)
        self->block = MIN(self->block + 1, LARGEST_BLOCK);
    else if (frame->pass_seconds < QUICK_SECONDS / 4)
        self->block = MAX(self->block - 1, 1);
    self->seconds = frame->seconds;
}

static void render_pass(preview *self, loaded_scene part, GError **error)
{
    g_auto(ltl_instance) method = {0};
    if (!ltl_instance_parse(&method, part.spec->registry, LTL_INTEGRATOR, self->method, error))
        return;
    part.job.region = (ltl_region){0, 0, part.scene->camera.width, part.scene->camera.height};
    g_autoptr(ltl_frame) frame = loaded_scene_frame(&part, &method, LTL_FOR_RUN, 0, 1, error);
    if (!frame || !ltl_frame_run(frame, 1, error))
        return;
    self->image = loaded_scene_image(&part, error);
    if (self->image)
        frame->pass_seconds += timed_resolve(frame, self->image); /* a denoiser takes time */
    adapt_block(self, frame);
}

bool preview_render(preview *self, loaded_scene *loaded, const render_request *request, int side,
                    GError **error)
{
    const char *method = request->methods[side];
    preview_clear(self);
    if (method != self->method)
        *self = (preview){method, .block = FIRST_BLOCK};
    self->is_clay = (request->is_walking && request->is_moving) || self->seconds > SLOW_SECONDS;
    ltl_camera whole = loaded->scene->camera;
    if (self->is_clay) {
        coarsen(&loaded->scene->camera,
                1 + (MAX(whole.width, whole.height) - 1) / LONGEST_SIDE_OF_CLAY);
        self->image = clay_render(loaded, request->depth, error);
    } else {
        coarsen(&loaded->scene->camera, self->block);
        render_pass(self, *loaded, error);
    }
    loaded->scene->camera = whole;
    return self->image != NULL;
}

void preview_rest(preview *self)
{
    if (self->seconds < HOPELESS_SECONDS)
        self->seconds = 0;
}

void preview_clear(preview *self)
{
    g_clear_pointer(&self->image, ltl_image_free);
}
