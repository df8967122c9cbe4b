#include "integrator/raster/survey.h"

#include <stdlib.h>

#include "integrator/raster/raster.h"

/* Of one pixel, over lamps and passes. */
typedef struct {
    double unshadowed, excess;
} tally;

const ltl_module *ltl_method_shadows(const ltl_instance *method)
{
    bool is_raster = method->module == &ltl_integrator_raster.module;
    return is_raster ? ltl_instance_child(method, LTL_SHADOWS)->module : NULL;
}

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

static bool survey_pass(ltl_raster *self, int pass, const ltl_stage *stage, tally *tallies,
                        ltl_shadow_survey *survey, GError **error)
{
    ltl_canvas *canvas = &self->canvas;
    ltl_raster_draw_gbuffer(self, pass);
    for (int lamp = 0; lamp < ltl_raster_lamp_count(self); lamp++) {
        canvas->counts_fragments = true;
        bool is_cast = ltl_raster_cast_shadows(self, pass, lamp, error);
        canvas->counts_fragments = false;
        if (!is_cast)
            return false;
        survey->bytes = fmax(survey->bytes, (double)canvas->bytes);
        compare_with_rays(self, stage, tallies);
    }
    return ltl_gl_check(canvas->gl, error);
}

bool ltl_survey_shadows(ltl_frame *frame, int passes, ltl_shadow_survey *survey, float *errors,
                        GError **error)
{
    ltl_raster *self = frame->job.integrator.self;
    size_t count = ltl_canvas_pixels(&self->canvas);
    const ltl_stage *stage = ltl_raster_stage(self, error);
    tally *tallies = stage ? ltl_allocate(count, sizeof(tally), error) : NULL;
    *survey = (ltl_shadow_survey){.renderer = ltl_gl_renderer(self->canvas.gl)};
    self->canvas.fragments = 0;
    bool is_done = tallies != NULL;
    for (int pass = 0; is_done && pass < passes; pass++)
        is_done = survey_pass(self, pass, stage, tallies, survey, error);
    for (size_t i = 0; is_done && i < count; i++) {
        double wrong = tallies[i].unshadowed == 0 ? 0 : tallies[i].excess / tallies[i].unshadowed;
        *(wrong < 0 ? &survey->wrongly_shadowed : &survey->wrongly_lit) +=
            fabs(wrong) / (double)count;
        if (errors)
            errors[i] = (float)wrong;
    }
    survey->overdraw = (double)self->canvas.fragments / passes / (double)count;
    self->canvas.rays = 0;
    free(tallies);
    return is_done;
}
