/* Shadow maps: draw the scene's depth from the lamp, and call a point lit if it is no farther from
 * the lamp than the map says.
 *
 * A texel holds one depth for a whole patch of a sloping surface, so half of that patch shadows
 * itself ("acne") unless the point is first moved towards the lamp. Moved too far, it passes its
 * casters, and shadows come loose. Percentage-closer filtering averages the results of several
 * comparisons; an average of depths would belong to no surface (Reeves, Salesin and Cook 1987).
 */
#include <stdlib.h>

#include "render/shadows.h"
#include "shaders.h"

/* Past this cosine of its outer angle, one map would spread a spot's texels too thinly. */
#define WIDEST_SPOT 0.5f

/* The light's view and projection. */
typedef struct {
    ltl_mat4 to_lamp; /* to coordinates in which it looks along z */
    float
        half_width; /* half the map's width: one unit ahead, or anywhere if its rays are parallel */
    float depth;    /* of the near plane; or, if its rays are parallel, of the far one */
    int faces;      /* 1, or 6 for a cube, laid out in two rows */
} light_view;

struct map {
    int resolution, pcf, snap;
    float offset, slope, extent;
    light_view view;
    ltl_gl_texture depths;
};

static ltl_mat4 view_matrix(ltl_basis axes, ltl_point origin)
{
    return ltl_matrix_rounded((ltl_matrix){ltl_plane_through(origin, ltl_point_of(axes.x)),
                                           ltl_plane_through(origin, ltl_point_of(axes.y)),
                                           ltl_plane_through(origin, ltl_point_of(axes.z)),
                                           {{0, 0, 0}, 1}});
}

/* Each face reaches a little past its share, so that a filter never runs off its edge. */
static light_view perspective_view(const struct map *self, const ltl_canvas *canvas)
{
    const ltl_lamp *lamp = &canvas->lamp;
    bool is_narrow = lamp->kind == LTL_SPOT && lamp->cone.x >= WIDEST_SPOT;
    float tangent = is_narrow ? ltl_max(tanf(acosf(lamp->cone.x)), 1e-4f) : 1;
    ltl_basis axes = ltl_basis_around(is_narrow ? lamp->axis : (ltl_vec3){0, 0, 1});
    return (light_view){view_matrix(axes, ltl_lamp_from(lamp, (ltl_point){0, 0, 0})),
                        tangent * (float)self->resolution / (float)(self->resolution - self->pcf),
                        1e-7f * ltl_box_reach(canvas->job->scene->bounds), is_narrow ? 1 : 6};
}

/* A distant lamp's map follows the point that the camera looks at. As it slides, the staircase of
 * every shadow's edge crawls, unless it moves by whole texels only and keeps its size. */
static light_view orthographic_view(const struct map *self, const ltl_canvas *canvas)
{
    const ltl_scene *scene = canvas->job->scene;
    ltl_vec3 middle = ltl_scale(ltl_add(scene->bounds.low, scene->bounds.high), 0.5f);
    /* In steps, so that a caster that moves seldom changes it. */
    float radius = exp2f(ceilf(4 * log2f(ltl_length(ltl_sub(scene->bounds.high, middle)))) / 4);
    ltl_vec3 eye = scene->camera.position, ahead = ltl_normalise(scene->camera.axes.z);
    ltl_vec3 focus = ltl_along(eye, ahead, ltl_max(ltl_dot(ltl_sub(middle, eye), ahead), 0));

    /* With no extent given, it strays only so far that it still covers the whole scene. */
    float half_width = self->extent > 0 ? self->extent / 2 : 1.25f * radius;
    ltl_vec3 stray = ltl_sub(focus, middle);
    if (self->extent == 0 && ltl_length(stray) > radius / 4)
        focus = ltl_along(middle, ltl_normalise(stray), radius / 4);

    ltl_vec4 towards = canvas->lamp.position;
    ltl_basis axes = ltl_basis_around((ltl_vec3){-towards.x, -towards.y, -towards.z});
    ltl_vec3 centre = ltl_to_local(axes, focus);
    float texel = 2 * half_width / (float)self->resolution;
    if (self->snap)
        centre = (ltl_vec3){texel * roundf(centre.x / texel), texel * roundf(centre.y / texel), 0};
    centre.z = ltl_dot(middle, axes.z) - 1.5f * radius;
    return (light_view){view_matrix(axes, ltl_point_of(ltl_to_world(axes, centre))), half_width,
                        3 * radius, 1};
}

static void draw_depths(struct map *self, ltl_canvas *canvas, ltl_gl_input *inputs, float *face)
{
    int side = self->resolution, faces = self->view.faces;
    ltl_gl_picture(canvas->gl, &self->depths, LTL_GL_DEPTH, faces == 1 ? side : 3 * side,
                   faces == 1 ? side : 2 * side);
    ltl_gl_fill(canvas->gl, &self->depths, 0);
    for (int i = 0; i < faces; i++) {
        *face = (float)i;
        ltl_canvas_draw(canvas,
                        (ltl_gl_call){{ltl_shader("map-projection"), ltl_shader("map-depth")},
                                      inputs,
                                      .vertices = 3 * (size_t)canvas->job->scene->primitives->len,
                                      .depth = &self->depths,
                                      .viewport = {i % 3 * side, i / 3 * side, side, side},
                                      .depth_test = LTL_GL_IF_NEARER,
                                      .writes_depth = true});
    }
}

static bool cast(void *map, ltl_canvas *canvas, GError **error)
{
    struct map *self = map;
    self->view = canvas->lamp.kind == LTL_DISTANT ? orthographic_view(self, canvas)
                                                  : perspective_view(self, canvas);
    float face = 0;
    ltl_vec4 frustum = {self->view.half_width, self->view.depth, (float)self->view.faces,
                        (float)self->resolution};
    ltl_vec3 filtering = {self->offset, self->slope, (float)self->pcf};
    ltl_gl_input inputs[] = {{"to_lamp", .numbers = &self->view.to_lamp, 16},
                             {"frustum", .numbers = &frustum, 4},
                             {"face", .numbers = &face, 1},
                             {"filtering", .numbers = &filtering, 3},
                             {"depths", .texture = &self->depths},
                             {0}};
    draw_depths(self, canvas, inputs, &face);
    ltl_canvas_draw(canvas, (ltl_gl_call){{ltl_shader("map-projection"), ltl_shader("map-compare")},
                                          inputs,
                                          .vertices = 3,
                                          .colour = &canvas->mask});
    canvas->bytes = self->depths.bytes;
    return ltl_gl_check(canvas->gl, error);
}

/* From 0 at the lamp to 1 at the farthest surface that it sees, and where it sees none. */
static ltl_image *depth_map(void *map, ltl_canvas *canvas, GError **error)
{
    const struct map *self = map;
    size_t count = self->depths.bytes / sizeof(float);
    float *depths = ltl_allocate(count, sizeof(float), error), farthest = 0;
    ltl_image *image =
        depths ? ltl_image_new(self->depths.width, self->depths.height, error) : NULL;
    if (image) {
        ltl_gl_read(canvas->gl, &self->depths, depths);
        for (size_t i = 0; i < count; i++) {
            bool is_parallel = canvas->lamp.kind == LTL_DISTANT;
            depths[i] = depths[i] == 0 ? INFINITY : is_parallel ? 1 - depths[i] : 1 / depths[i];
            farthest = ltl_max(farthest, depths[i] < INFINITY ? depths[i] : 0);
        }
        for (size_t i = 0; i < 3 * count; i++)
            image->values[i] = ltl_min(depths[i / 3] / farthest, 1);
    }
    free(depths);
    return image;
}

static bool validate(const void *map, GError **error)
{
    const struct map *self = map;
    return 2 * self->pcf <= self->resolution ||
           ltl_fail(error, "a filter of pcf=%d needs a resolution of at least %d", self->pcf,
                    2 * self->pcf);
}

static void release(void *map)
{
    ltl_gl_release(&((struct map *)map)->depths);
}

static const ltl_parameter parameters[] = {
    {"resolution", LTL_INT, offsetof(struct map, resolution), "512", 2, 16384,
     .meaning = "Texels along the map's side; a point light has a cube of six maps"},
    {"offset", LTL_FLOAT, offsetof(struct map, offset), "1", 0, 10000,
     .meaning = "How far a point is moved towards the lamp, in widths of a texel there"},
    {"slope", LTL_FLOAT, offsetof(struct map, slope), "1", 0, 100,
     .meaning = "How much the offset grows on a slope; 0 keeps it constant"},
    {"pcf", LTL_INT, offsetof(struct map, pcf), "1", 1, 32,
     .meaning = "Average the comparisons with a square of this many texels a side"},
    {"snap", LTL_SWITCH, offsetof(struct map, snap), "on",
     .meaning = "A distant light's map follows the camera by whole texels only"},
    {"extent", LTL_FLOAT, offsetof(struct map, extent), "0", 0, 1e9,
     .meaning =
         "The width of that map in scene units, outside which all is lit; 0 covers the scene"},
    {0},
};

const ltl_shadows ltl_shadows_map = {
    .module = {.name = "map",
               .summary = "Shadow maps: depth as the lamp sees it; misses what is under a texel",
               .formula = "lit if depth - offset x texel x (1 + slope x pcf x tan(theta)) <= map",
               .citation = "Williams 1978, Casting curved shadows on curved surfaces",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(struct map),
               .validate = validate,
               .release = release},
    LTL_SHADOWS_FUNCTIONS(cast),
    .limits = "Edges are as coarse as the texels. Too small an offset gives acne, and too large "
              "a one lets light under the casters.",
    .workings_name = "depth-map",
    .workings = depth_map,
};
