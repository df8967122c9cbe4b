/* Direct light by rasterisation, with OpenGL, and shadows by any of the classic methods.
 *
 * One pass is one frame of a game: fill the G-buffer, draw the ambient light, then add
 * each lamp where its shadow mask allows. Further passes move the pixel grid, the lens and the
 * point on an area light, and their mean has smooth edges and soft shadows.
 *
 * Nothing is seen in mirrors or through glass. Spheres and disks are cut into triangles.
 */
#include "integrator/raster/raster.h"

static bool draw_picture(ltl_raster *self, int pass, GError **error)
{
    ltl_raster_draw_ambient(self);
    for (int lamp = 0; lamp < ltl_raster_lamp_count(self); lamp++) {
        if (!ltl_raster_cast_shadows(self, pass, lamp, error))
            return false;
        ltl_raster_add_lamp(self);
    }
    ltl_gl_read(self->canvas.gl, &self->picture, self->pixels);
    return true;
}

/* Passes are summed here in doubles; a float target would stop converging. */
static void add_to_sums(ltl_frame *frame, const ltl_vec4 *pixel, int pass)
{
    const ltl_job *job = &frame->job;
    double *sum = frame->sums;
    for (int y = job->region.y; y < job->region.y + job->region.height; y++)
        for (int x = job->region.x; x < job->region.x + job->region.width; x++, pixel++) {
            *sum++ += (double)pixel->x;
            *sum++ += (double)pixel->y;
            *sum++ += (double)pixel->z;
            bool is_sound = pixel->x >= 0 && pixel->y >= 0 && pixel->z >= 0 &&
                            pixel->x + pixel->y + pixel->z < INFINITY;
            if (!is_sound)
                ltl_faults_add(&frame->workers[0].faults,
                               (ltl_faults){1, x, y, pass, job->stream, job->spp});
        }
}

static bool run_passes(ltl_frame *frame, int count, GError **error)
{
    ltl_raster *self = frame->job.integrator.self;
    for (int pass = frame->passes; pass < frame->passes + count; pass++) {
        ltl_raster_draw_gbuffer(self, pass);
        if (!(self->show == LTL_SHOW_PICTURE ? draw_picture(self, pass, error)
                                             : ltl_raster_show(self, pass, error)) ||
            !ltl_gl_check(self->canvas.gl, error))
            return false;
        add_to_sums(frame, self->pixels, pass);
        frame->workers[0].rays += self->canvas.rays;
        self->canvas.rays = 0;
    }
    return true;
}

static const ltl_parameter parameters[] = {
    {"shadows", LTL_SUBMODULE, offsetof(ltl_raster, shadows), "ray", .family = LTL_SHADOWS,
     .meaning = "Which pixels see a lamp"},
    {"ambient", LTL_RGB, offsetof(ltl_raster, ambient), "0", 0, 1e6,
     .meaning = "Radiance that every surface reflects in its own colour, in shadow too"},
    {"light-samples", LTL_INT, offsetof(ltl_raster, light_samples), "1", 1, 4096,
     .meaning = "Points on area lights and the sky in each pass, each with its own shadows"},
    {"segments", LTL_INT, offsetof(ltl_raster, segments), "32", 3, 2048,
     .meaning = "Edges round a sphere or disk"},
    {"show", LTL_CHOICE, offsetof(ltl_raster, show), "picture", .choices = ltl_raster_show_names,
     .meaning = "One step of a pass in place of the picture; those after mask are a method's own"},
    {"show-lamp", LTL_INT, offsetof(ltl_raster, show_lamp), "0", 0, 4096 + LTL_MOST_FIXED_LAMPS,
     .meaning = "Whose step that is: point, spot and distant lights, then the light samples"},
    {"sampler", LTL_SUBMODULE, offsetof(ltl_raster, sampler), "independent", .family = LTL_SAMPLER,
     .meaning = "Where the random numbers come from; all pixels of a pass share them"},
    {"accelerator", LTL_SUBMODULE, offsetof(ltl_raster, accelerator), "auto",
     .family = LTL_ACCELERATOR, .meaning = "What finds the hits, for shadows that use rays"},
    LTL_STREAMS_PARAMETER(ltl_raster, streams),
    {0},
};

const ltl_integrator ltl_integrator_raster = {
    .module = {.family = LTL_INTEGRATOR,
               .name = "raster",
               .summary = "Direct light with OpenGL, and shadows by any classic method",
               .formula = "L = Le + ambient x colour + sum over lamps of f cos E x mask",
               .citation = "Haeberli and Akeley 1990, The accumulation buffer: hardware support "
                           "for high-quality rendering",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(ltl_raster),
               .validate = ltl_raster_check_show,
               .prepare = ltl_raster_prepare,
               .release = ltl_raster_release},
    .run_passes = run_passes,
    .uses_opengl = true,
    .resumes = true,
};
