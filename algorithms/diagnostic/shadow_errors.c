#include "diagnostic/shadow_errors.h"

#include <stdlib.h>

#include "diagnostic/diagnostics.h"
#include "integrator/raster/raster.h"

/* At most this many passes are drawn again. Each takes about as long as three others. */
enum { MOST_PASSES = 16, PASS_COST = 3 };

/* Of one pixel, over lamps and passes. */
typedef struct {
    double unshadowed, excess;
} tally;

static void compare_with_rays(ltl_raster *self, const ltl_stage *stage, tally *tallies)
{
    ltl_canvas *canvas = &self->canvas;
    ltl_gl_read(canvas->gl, &canvas->mask, canvas->visibility);
    ltl_raster_read_unshadowed(self);
    for (size_t i = 0; i < ltl_canvas_pixels(canvas); i++)
        self->pixels[i].w =
            canvas->visibility[i]; /* the method's mask makes way for the true one */
    ltl_canvas_trace(canvas, stage, canvas->visibility);
    for (size_t i = 0; i < ltl_canvas_pixels(canvas); i++) {
        ltl_vec4 pixel = self->pixels[i];
        double light = pixel.x + pixel.y + pixel.z;
        tallies[i].unshadowed += light;
        tallies[i].excess += light > 0 ? light * (double)(pixel.w - canvas->visibility[i]) : 0;
    }
}

static bool measure_pass(ltl_raster *self, int pass, const ltl_stage *stage, tally *tallies,
                         ltl_shadow_errors *measured, GError **error)
{
    ltl_canvas *canvas = &self->canvas;
    ltl_raster_draw_gbuffer(self, pass);
    for (int lamp = 0; lamp < ltl_raster_lamp_count(self); lamp++) {
        canvas->counts_fragments = true;
        bool is_cast = ltl_raster_cast_shadows(self, pass, lamp, error);
        canvas->counts_fragments = false;
        if (!is_cast)
            return false;
        measured->bytes = fmax(measured->bytes, (double)canvas->bytes);
        compare_with_rays(self, stage, tallies);
    }
    return ltl_gl_check(canvas->gl, error);
}

bool ltl_measure_shadows(ltl_frame *frame, int passes, ltl_shadow_errors *measured, float *errors,
                         GError **error)
{
    ltl_raster *self = frame->job.integrator.self;
    size_t count = ltl_canvas_pixels(&self->canvas);
    const ltl_stage *stage = ltl_raster_stage(self, error);
    tally *tallies = stage ? ltl_allocate(count, sizeof(tally), error) : NULL;
    *measured = (ltl_shadow_errors){.renderer = ltl_gl_renderer(self->canvas.gl)};
    self->canvas.fragments = 0;
    bool is_done = tallies != NULL;
    for (int pass = 0; is_done && pass < passes; pass++)
        is_done = measure_pass(self, pass, stage, tallies, measured, error);
    for (size_t i = 0; is_done && i < count; i++) {
        double wrong = tallies[i].unshadowed == 0 ? 0 : tallies[i].excess / tallies[i].unshadowed;
        *(wrong < 0 ? &measured->wrongly_shadowed : &measured->wrongly_lit) +=
            fabs(wrong) / (double)count;
        if (errors)
            errors[i] = (float)wrong;
    }
    measured->overdraw = (double)self->canvas.fragments / passes / (double)count;
    self->canvas.rays = 0;
    free(tallies);
    return is_done;
}

static ltl_relevance relevance(const ltl_instance *method, const ltl_scene *scene)
{
    return method->module == &ltl_integrator_raster.module ? LTL_WANTED : LTL_NOT_APPLICABLE;
}

static bool of_run(ltl_frame *frame, bool is_first, ltl_diagnosis *found, GError **error)
{
    size_t pixels = (size_t)frame->job.region.width * (size_t)frame->job.region.height;
    float *map = is_first ? ltl_allocate(pixels, sizeof(float), error) : NULL;
    if (map)
        found->map = g_bytes_new_with_free_func(map, pixels * sizeof(float), free, map);
    int passes = MIN(frame->passes, MOST_PASSES);
    ltl_shadow_errors measured;
    if ((is_first && !map) || !ltl_measure_shadows(frame, passes, &measured, map, error))
        return false;
    g_autofree char *renderer = g_utf8_make_valid(measured.renderer, -1);
    found->values =
        json_pack("{s:i, s:s, s:o*, s:o*, s:f, s:f, s:f, s:f}", "passes", passes, "renderer",
                  renderer, "wrongly_lit", json_real(measured.wrongly_lit), "wrongly_shadowed",
                  json_real(measured.wrongly_shadowed), "overdraw", measured.overdraw, "bytes",
                  measured.bytes, "prepare_seconds", frame->seconds - frame->pass_seconds,
                  "pass_seconds", frame->pass_seconds / frame->passes);
    return true;
}

static double cost(double passes)
{
    return PASS_COST * fmin(passes, MOST_PASSES);
}

static json_t *describe(const ltl_instance *method)
{
    const ltl_shadows *shadows =
        (const ltl_shadows *)ltl_instance_child(method, LTL_SHADOWS)->module;
    return json_pack("{s:s, s:s?}", "shadows", shadows->module.name, "limits", shadows->limits);
}

/* Orange and blue, which most colour-blind eyes tell apart, over a dim grey picture. The square
 * root makes a pixel that is wrong in one pass of many still show. */
static ltl_rgb colour(float wrong, ltl_rgb pixel)
{
    const ltl_rgb too_light = {1, 0.35f, 0}, too_dark = {0.02f, 0.35f, 1};
    ltl_rgb grey = ltl_splat(0.12f * ltl_min(ltl_mean(pixel), 1));
    return ltl_along(grey, ltl_sub(wrong > 0 ? too_light : too_dark, grey), sqrtf(fabsf(wrong)));
}

static const ltl_diagnostic_column columns[] = {
    {"spp", "passes", LTL_PEAK_VALUE, NULL, 1},
    {"wrongly_lit", "wrongly_lit", LTL_SHARE_OF_PIXELS, "wrongly lit %", 100},
    {"wrongly_shadowed", "wrongly_shadowed", LTL_SHARE_OF_PIXELS, "wrongly shadowed %", 100},
    {"frame_seconds", "pass_seconds", LTL_MEAN_TIME, "frame ms", 1e3},
    {"prepare_seconds", "prepare_seconds", LTL_MEAN_TIME, "prepare ms", 1e3},
    {"bytes", "bytes", LTL_PEAK_VALUE, "memory MB", 1e-6},
    {"overdraw", "overdraw", LTL_MEAN_VALUE, "overdraw", 1},
    {"shadows", "shadows", LTL_TEXT_VALUE, NULL, 1},
    {"limits", "limits", LTL_TEXT_VALUE, NULL, 1},
    {"renderer", "renderer", LTL_TEXT_VALUE, NULL, 1},
    {0},
};

const ltl_diagnostic ltl_diagnostic_shadows = {
    .name = "shadows",
    .relevance = relevance,
    .of_run = of_run,
    .cost = cost,
    .title = "shadows against rays, in shares of the pixels",
    .columns = columns,
    .describe = describe,
    .colour = colour,
};
