/* What `raster` does once for a frame: triangles, lamps, tables and the pictures to draw into. */
#include "integrator/raster/raster.h"

#include <stdlib.h>
#include <string.h>

#include "scene/build/tessellate.h"

enum { MOST_TRIANGLES = 5000000 };

static bool tessellate(ltl_raster *self, GError **error)
{
    const ltl_scene *scene = self->job.scene;
    bool is_curved = scene->shape_kinds & ~(1u << LTL_TRIANGLE);
    double count = ltl_tessellated_count(scene, self->segments);
    if (count > MOST_TRIANGLES)
        return ltl_fail(error, "raster takes at most %d triangles, and this scene has %.0f%s",
                        MOST_TRIANGLES, count,
                        is_curved ? "; fewer segments give fewer for each sphere and disk" : "");
    if (is_curved)
        self->job.scene = self->tessellated = ltl_tessellate(scene, self->segments, error);
    return self->job.scene != NULL;
}

const ltl_stage *ltl_raster_stage(ltl_raster *self, GError **error)
{
    if (!self->tessellated)
        return self->given_stage;
    if (!self->tessellated_stage)
        self->tessellated_stage = ltl_stage_new(&self->job, &self->job.integrator, error);
    return self->tessellated_stage;
}

static void write_emission(const void *scene, int triangle, ltl_vec4 *rows)
{
    int index = ltl_scene_primitive(scene, triangle)->light;
    const ltl_light *light = index < 0 ? &(ltl_light){0} : ltl_scene_light(scene, index);
    rows[0] = ltl_row_of(light->emission, (float)light->two_sided);
}

static bool upload_scene(ltl_raster *self, GError **error)
{
    const ltl_scene *scene = self->job.scene;
    if (!ltl_gpu_tables_init(&self->tables, self->canvas.gl, scene, error))
        return false;
    self->prelude = g_strconcat(self->tables.geometry, ltl_shader("scene"), NULL);
    self->shading = g_strconcat(self->tables.shading, ltl_shader("surface"), NULL);
    return ltl_gpu_tabulate(self->canvas.gl, &self->emissions, scene->primitives->len, 1,
                            write_emission, scene, error);
}

static bool prepare_canvas(ltl_raster *self, GError **error)
{
    ltl_canvas *canvas = &self->canvas;
    int width = canvas->width = self->job.region.width;
    int height = canvas->height = self->job.region.height;
    ltl_gl_picture(canvas->gl, &canvas->points, LTL_GL_VEC4, width, height);
    ltl_gl_picture(canvas->gl, &canvas->depth, LTL_GL_DEPTH_STENCIL, width, height);
    ltl_gl_picture(canvas->gl, &canvas->mask, LTL_GL_FLOAT, width, height);
    ltl_gl_picture(canvas->gl, &self->picture, LTL_GL_VEC4, width, height);
    if (!ltl_gl_check(canvas->gl, error))
        return false;
    canvas->job = &self->job;
    canvas->prelude = self->prelude;
    canvas->inputs = self->inputs;
    size_t count = ltl_canvas_pixels(canvas);
    self->pixels = ltl_allocate(count, sizeof(ltl_vec4), error);
    canvas->seen = self->pixels ? ltl_allocate(count, sizeof(ltl_seen), error) : NULL;
    canvas->visibility = canvas->seen ? ltl_allocate(count, sizeof(float), error) : NULL;
    return canvas->visibility != NULL;
}

/* These point at fields that change from pass to pass and from lamp to lamp. */
static void list_inputs(ltl_raster *self)
{
    const ltl_canvas *canvas = &self->canvas;
    const ltl_gl_input inputs[LTL_RASTER_INPUTS - LTL_GPU_INPUTS] = {
        {"emissions", .texture = &self->emissions},
        {"points", .texture = &canvas->points},
        {"camera", .numbers = &self->camera, 16},
        {"eye", .numbers = &canvas->camera.eye, 4},
        {"near_plane", .numbers = &canvas->camera.clipping[0], 4},
        {"far_plane", .numbers = &canvas->camera.clipping[1], 4},
        {"lamp", .numbers = &canvas->lamp.position, 4},
        {"lamp_offset", .numbers = &canvas->lamp.offset, 1},
        {"seed", .numbers = &self->seed, 2},
    };
    ltl_gpu_list_inputs(&self->tables, self->inputs);
    memcpy(self->inputs + LTL_GPU_INPUTS, inputs, sizeof inputs);
}

static bool prepare_shadows(ltl_raster *self, GError **error)
{
    if (LTL_MODULE_OF(ltl_shadows, self->shadows)->traces_rays) {
        self->job.stage = ltl_raster_stage(self, error);
        if (!self->job.stage)
            return false;
    }
    return ltl_instance_prepare(&self->shadows, &self->job, error) ||
           ltl_fail_at(error, "shadows=%s: ", self->shadows.module->name);
}

bool ltl_raster_prepare(void *raster, const ltl_job *job, GError **error)
{
    ltl_raster *self = raster;
    self->job = *job;
    self->job.stage = NULL;
    self->given_stage = job->stage;
    if (job->stage->has_cut_outs && LTL_MODULE_OF(ltl_shadows, self->shadows)->needs_solids)
        return ltl_fail(error,
                        "shadows=%s works on whole triangles, and this scene has cut-outs (alpha); "
                        "map, lightmap and ray see through those",
                        self->shadows.module->name);
    list_inputs(self);
    self->canvas.gl = ltl_gl_open(error);
    if (!self->canvas.gl)
        return false;
    bool is_ready =
        tessellate(self, error) && ltl_lamps_init(&self->lamps, self->job.scene, error) &&
        upload_scene(self, error) && prepare_canvas(self, error) && prepare_shadows(self, error);
    return ltl_gl_check(self->canvas.gl, is_ready ? error : NULL) && is_ready;
}

void ltl_raster_release(void *raster)
{
    ltl_raster *self = raster;
    ltl_gl_release(&self->canvas.points);
    ltl_gl_release(&self->canvas.depth);
    ltl_gl_release(&self->canvas.mask);
    ltl_gl_release(&self->picture);
    free(self->canvas.visibility);
    free(self->canvas.seen);
    free(self->pixels);
    ltl_gpu_tables_clear(&self->tables);
    ltl_gl_release(&self->emissions);
    g_free(self->prelude);
    g_free(self->shading);
    ltl_lamps_clear(&self->lamps);
    ltl_stage_free(self->tessellated_stage);
    ltl_tessellated_free(self->tessellated);
}
