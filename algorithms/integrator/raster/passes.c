/* The steps of one pass. A rasteriser has one camera and one lamp for the whole picture, so all
 * pixels share a pass's random numbers: those that the sampler gives to pixel 0. */
#include "integrator/raster/raster.h"

static ltl_vec4 draw_numbers(const ltl_raster *self, int pass, int draw)
{
    ltl_sample_id id = {self->job.stream, 0, (uint32_t)pass, (uint32_t)draw};
    return LTL_MODULE_OF(ltl_sampler, self->sampler)->draw(self->sampler.self, id);
}

/* The seed of the shaders' own numbers, for mixes and cut-outs. It is not the sampler's. */
static void reseed(ltl_raster *self, int pass)
{
    ltl_bits4 bits = ltl_random_bits(self->job.stream, 0, (uint32_t)pass, 1u << 31);
    self->seed = (ltl_vec2){(float)(bits.x >> 8), (float)(bits.y >> 8)};
}

void ltl_raster_draw_gbuffer(ltl_raster *self, int pass)
{
    ltl_canvas *canvas = &self->canvas;
    const ltl_scene *scene = self->job.scene;
    ltl_vec4 u = draw_numbers(self, pass, 0);
    u.x = ltl_filter_offset(scene->camera.filter_x, u.x);
    u.y = ltl_filter_offset(scene->camera.filter_y, u.y);
    canvas->camera = ltl_camera_projection(scene, self->job.region, u);
    self->camera = ltl_matrix_rounded(canvas->camera.matrix);
    reseed(self, pass);

    canvas->is_seen_read = false;
    ltl_gl_fill(canvas->gl, &canvas->points, -1);
    ltl_gl_fill(canvas->gl, &canvas->depth, 0);
    ltl_canvas_draw(canvas, (ltl_gl_call){{ltl_shader("visible")},
                                          .vertices = 3 * (size_t)scene->primitives->len,
                                          .clip_planes = 1,
                                          .colour = &canvas->points,
                                          .depth = &canvas->depth,
                                          .depth_test = LTL_GL_IF_NEARER,
                                          .writes_depth = true});
}

int ltl_raster_lamp_count(const ltl_raster *self)
{
    if (self->job.scene->bounces == 0)
        return 0;
    return self->lamps.fixed_count + (self->lamps.pool_power > 0 ? self->light_samples : 0);
}

/* The fixed lamps come first. The others each draw from their own stretch of the pool. */
static ltl_lamp choose_lamp(const ltl_raster *self, int pass, int index)
{
    int sample = index - self->lamps.fixed_count;
    if (sample < 0)
        return self->lamps.fixed[index];
    ltl_vec4 u = draw_numbers(self, pass, 1 + sample);
    double choice = (sample + (double)u.z + 0x1p-24 * (double)u.w) / self->light_samples;
    ltl_lamp lamp = ltl_lamps_draw(&self->lamps, choice, (ltl_vec2){u.x, u.y});
    lamp.strength = ltl_scale(lamp.strength, 1 / (float)self->light_samples);
    return lamp;
}

bool ltl_raster_cast_shadows(ltl_raster *self, int pass, int lamp, GError **error)
{
    self->canvas.lamp = choose_lamp(self, pass, lamp);
    if (LTL_MODULE_OF(ltl_shadows, self->shadows)->cast(self->shadows.self, &self->canvas, error))
        return true;
    ltl_gl_check(self->canvas.gl, NULL); /* or a later frame would take that failure for its own */
    return ltl_fail_at(error, "shadows=%s: ", self->shadows.module->name);
}

void ltl_raster_shade(ltl_raster *self, const char *shader, const ltl_gl_input *inputs,
                      ltl_gl_blend blend)
{
    ltl_canvas_draw(&self->canvas, (ltl_gl_call){{self->shading, ltl_shader(shader)},
                                                 inputs,
                                                 .vertices = 3,
                                                 .colour = &self->picture,
                                                 .blend = blend});
}

void ltl_raster_draw_ambient(ltl_raster *self)
{
    const ltl_gl_input inputs[] = {{"ambient", .numbers = &self->ambient, 3},
                                   {"rays", .numbers = &self->canvas.camera.rays, 16},
                                   {0}};
    ltl_raster_shade(self, "ambient", inputs, LTL_GL_REPLACE);
}

void ltl_raster_add_lamp(ltl_raster *self)
{
    const ltl_lamp *lamp = &self->canvas.lamp;
    ltl_vec3 cone = {lamp->cone.x, lamp->cone.y, lamp->quartic};
    ltl_vec2 form = {(float)lamp->kind, (float)lamp->two_sided};
    const ltl_gl_input inputs[] = {
        {"mask", .texture = &self->canvas.mask},  {"lamp_strength", .numbers = &lamp->strength, 3},
        {"lamp_axis", .numbers = &lamp->axis, 3}, {"lamp_cone", .numbers = &cone, 3},
        {"lamp_form", .numbers = &form, 2},       {0}};
    ltl_raster_shade(self, "lit", inputs, LTL_GL_ADD);
}

void ltl_raster_read_unshadowed(ltl_raster *self)
{
    ltl_gl *gl = self->canvas.gl;
    ltl_gl_fill(gl, &self->canvas.mask, 1);
    ltl_gl_fill(gl, &self->picture, 0);
    ltl_raster_add_lamp(self);
    ltl_gl_read(gl, &self->picture, self->pixels);
}
