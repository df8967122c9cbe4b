/* Lightmaps: visibility is baked with rays into texels on every surface, filtered, and from then
 * on only looked up.
 *
 * Each triangle has a chart of its own, a grid along its longest edge. Each fixed lamp has a layer
 * of all charts. The pool of area lights and the sky has two, one for each face, which hold the
 * share of its light that arrives: a soft shadow, which a single pass then shows.
 */
#include <stdlib.h>
#include <string.h>

#include "render/shadows.h"
#include "shaders.h"
#include "shadows/weld.h"

enum { MOST_TEXELS = 1 << 24, EACH_FRAME = 0, ONCE };

struct lightmap {
    int resolution, samples, blur, bake;
    int fixed_count;
    float layer_size;
    ltl_gl_texture charts, texels;
};

/* As the shader reads it. Texels lie at whole coordinates. */
typedef struct {
    ltl_vec2 corners[3];
    float width, first; /* of its grid; where that begins in a layer */
} chart;

typedef struct {
    float visible, total; /* sums of the weights of its samples */
} visibility_sum;

typedef struct {
    const struct lightmap *settings;
    const ltl_job *job;
    ltl_lamps lamps;
    chart *charts;
    size_t size; /* of a layer */
    int layers;
    visibility_sum *sums_by_texel; /* by layer, then texel */
} atlas;

static void atlas_clear(atlas *self)
{
    ltl_lamps_clear(&self->lamps);
    free(self->charts);
    free(self->sums_by_texel);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(atlas, atlas_clear)

/* Stretched to whole texels, so that the smallest triangle still has one at each corner. */
static chart chart_of(const ltl_scene *scene, int triangle, float texel)
{
    int base = 0;
    ltl_vec3 edges[3];
    for (int i = 0; i < 3; i++) {
        int corner = 3 * triangle + i;
        edges[i] = ltl_sub(ltl_corner(scene, ltl_next_corner(corner)), ltl_corner(scene, corner));
        base = ltl_length(edges[i]) > ltl_length(edges[base]) ? i : base;
    }
    float length = ltl_length(edges[base]), columns = ceilf(length / texel);
    float height = 2 * ltl_shape_area(&ltl_scene_primitive(scene, triangle)->shape) / length;
    float along = -ltl_dot(edges[(base + 2) % 3], edges[base]) / (length * length);
    chart flat = {.width = columns + 1};
    flat.corners[(base + 1) % 3] = (ltl_vec2){columns, 0};
    flat.corners[(base + 2) % 3] =
        (ltl_vec2){columns * ltl_clamp(along, 0, 1), ltl_max(ceilf(height / texel), 1)};
    return flat;
}

static int rows_of(const chart *flat)
{
    return 1 + (int)(flat->corners[0].y + flat->corners[1].y + flat->corners[2].y);
}

static bool pack_charts(atlas *self, GError **error)
{
    const ltl_scene *scene = self->job->scene;
    float texel = ltl_largest(ltl_sub(scene->bounds.high, scene->bounds.low)) /
                  (float)self->settings->resolution;
    self->layers = self->lamps.fixed_count + (self->lamps.pool_power > 0 ? 2 : 0);
    self->charts = ltl_allocate(scene->primitives->len, sizeof(chart), error);
    for (int t = 0; self->charts && t < ltl_scene_primitive_count(scene); t++) {
        self->charts[t] = chart_of(scene, t, texel);
        self->charts[t].first = (float)self->size;
        self->size += (size_t)self->charts[t].width * (size_t)rows_of(&self->charts[t]);
    }
    if (self->size > MOST_TEXELS || self->size * (size_t)self->layers > (size_t)4 * MOST_TEXELS)
        return ltl_fail(error,
                        "it would have %d layers of %zu texels, over the limit of %d in one and %d "
                        "in all; lower shadows.resolution (a triangle has at least 4)",
                        self->layers, self->size, MOST_TEXELS, 4 * MOST_TEXELS);
    if (self->charts)
        self->sums_by_texel =
            ltl_allocate(self->size * (size_t)self->layers, sizeof(visibility_sum), error);
    return self->sums_by_texel != NULL;
}

/* Where a texel of a layer is. */
typedef struct {
    int triangle, x, y;
} texel_address;

static texel_address address_of(const atlas *self, size_t texel)
{
    int low = 0, high = ltl_scene_primitive_count(self->job->scene) - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if ((size_t)self->charts[middle].first <= texel)
            low = middle;
        else
            high = middle - 1;
    }
    int within = (int)(texel - (size_t)self->charts[low].first),
        width = (int)self->charts[low].width;
    return (texel_address){low, within % width, within / width};
}

/* The weights of a chart's corners at a point. Returns how many texels outside it that is. */
static float barycentrics(const chart *flat, ltl_vec2 point, float weights[3])
{
    float outside = 0, area = (flat->width - 1) * (float)(rows_of(flat) - 1);
    for (int i = 0; i < 3; i++) {
        ltl_vec2 from = flat->corners[(i + 1) % 3], to = flat->corners[(i + 2) % 3];
        float left = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
        weights[i] = left / area;
        outside = ltl_max(outside, -left / hypotf(to.x - from.x, to.y - from.y));
    }
    return outside;
}

/* One sample of every layer, at a point of a triangle. Returns the rays that it took. */
static uint64_t sample_point(atlas *self, size_t texel, int triangle, ltl_vec3 point, ltl_vec4 u)
{
    const ltl_lamps *lamps = &self->lamps;
    for (int slot = 0; slot < lamps->fixed_count; slot++) {
        visibility_sum *sums = &self->sums_by_texel[(size_t)slot * self->size + texel];
        if (ltl_lamp_reaches(&lamps->fixed[slot], self->job->stage, triangle, point))
            sums->visible++;
        sums->total++;
    }
    if (lamps->pool_power == 0)
        return (uint64_t)lamps->fixed_count;
    ltl_lamp lamp =
        ltl_lamps_draw(lamps, (double)u.z + 0x1p-24 * (double)u.w, (ltl_vec2){u.x, u.y});
    ltl_vec3 normal =
        ltl_shape_normal(&ltl_scene_primitive(self->job->scene, triangle)->shape, point);
    float cosine = ltl_dot(
        normal, ltl_normalise(ltl_point_rounded(ltl_lamp_from(&lamp, ltl_point_of(point)))));
    float weight = fabsf(cosine) * ltl_lamp_irradiance(&lamp, point);
    visibility_sum *sums =
        &self->sums_by_texel[(size_t)(lamps->fixed_count + (cosine < 0)) * self->size + texel];
    if (weight > 0 && ltl_lamp_reaches(&lamp, self->job->stage, triangle, point))
        sums->visible += weight;
    sums->total += weight;
    return (uint64_t)lamps->fixed_count + (weight > 0);
}

/* Samples outside the triangle are moved on to it, and texels that no look-up reaches have none. */
static uint64_t bake_texel(atlas *self, size_t texel)
{
    texel_address at = address_of(self, texel);
    const chart *flat = &self->charts[at.triangle];
    float weights[3];
    if (barycentrics(flat, (ltl_vec2){(float)at.x, (float)at.y}, weights) > (float)G_SQRT2)
        return 0;
    uint64_t rays = 0;
    for (uint32_t sample = 0; sample < (uint32_t)self->settings->samples; sample++) {
        ltl_vec4 u[2];
        for (uint32_t i = 0; i < 2; i++) /* no pass makes as many draws */
            u[i] = ltl_unit_floats(
                ltl_random_bits(self->job->stream, (uint32_t)texel, sample, 1u << 30 | i));
        barycentrics(flat, (ltl_vec2){(float)at.x + u[0].x - 0.5f, (float)at.y + u[0].y - 0.5f},
                     weights);
        float total = ltl_max(weights[0], 0) + ltl_max(weights[1], 0) + ltl_max(weights[2], 0);
        ltl_vec3 point = ltl_shape_at(
            &ltl_scene_primitive(self->job->scene, at.triangle)->shape,
            (ltl_vec2){ltl_max(weights[1], 0) / total, ltl_max(weights[2], 0) / total});
        rays += sample_point(self, texel, at.triangle, point, u[1]);
    }
    return rays;
}

/* A box filter that stays within the chart. */
static float filtered(const atlas *self, size_t index)
{
    texel_address at = address_of(self, index % self->size);
    const chart *flat = &self->charts[at.triangle];
    const visibility_sum *grid =
        self->sums_by_texel + (index - index % self->size) + (size_t)flat->first;
    int blur = self->settings->blur, width = (int)flat->width;
    visibility_sum sum = {0, 0};
    for (int y = MAX(at.y - blur, 0); y <= MIN(at.y + blur, rows_of(flat) - 1); y++)
        for (int x = MAX(at.x - blur, 0); x <= MIN(at.x + blur, width - 1); x++) {
            sum.visible += grid[y * width + x].visible;
            sum.total += grid[y * width + x].total;
        }
    return sum.total > 0 ? sum.visible / sum.total : 1;
}

/* All that drawing needs, in one piece that a sequence can keep. */
typedef struct {
    size_t layer_size, layers;
    int fixed_count;
    float values[]; /* the charts, then the layers */
} baked;

static GBytes *bake(const struct lightmap *lightmap, const ltl_job *job, GError **error)
{
    g_auto(atlas) self = {.settings = lightmap, .job = job};
    if (!ltl_lamps_init(&self.lamps, job->scene, error) || !pack_charts(&self, error))
        return NULL;
    size_t chart_bytes = job->scene->primitives->len * sizeof(chart);
    size_t count = self.size * (size_t)self.layers;
    size_t bytes = sizeof(baked) + chart_bytes + count * sizeof(float);
    baked *result = ltl_allocate(1, bytes, error);
    if (!result)
        return NULL;
    *result = (baked){self.size, (size_t)self.layers, self.lamps.fixed_count};
    memcpy(result->values, self.charts, chart_bytes);
    uint64_t rays = 0;
#pragma omp parallel num_threads(job->threads)
    {
#pragma omp for schedule(dynamic, 256) reduction(+ : rays)
        for (size_t texel = 0; texel < self.size; texel++)
            rays += bake_texel(&self, texel);
#pragma omp for
        for (size_t i = 0; i < count; i++)
            result->values[chart_bytes / sizeof(float) + i] = filtered(&self, i);
    }
    *job->rays += rays;
    return g_bytes_new_with_free_func(result, bytes, free, result);
}

static bool prepare(void *lightmap, const ltl_job *job, GError **error)
{
    struct lightmap *self = lightmap;
    GBytes **kept = job->history && self->bake == ONCE ? &job->history->integrator : NULL;
    g_autoptr(GBytes) bytes = kept && *kept ? g_bytes_ref(*kept) : bake(self, job, error);
    ltl_gl *gl = bytes ? ltl_gl_open(error) : NULL;
    if (!gl)
        return false;
    if (kept && !*kept)
        *kept = g_bytes_ref(bytes);
    gsize size = 0;
    const baked *result = g_bytes_get_data(bytes, &size);
    size_t count = result->layer_size * result->layers;
    size_t chart_floats = (size - sizeof(baked)) / sizeof(float) - count;
    self->fixed_count = result->fixed_count;
    self->layer_size = (float)result->layer_size;
    ltl_gl_table(gl, &self->charts, LTL_GL_VEC4, result->values, chart_floats / 4);
    ltl_gl_table(gl, &self->texels, LTL_GL_FLOAT, result->values + chart_floats, count);
    return true;
}

static void release(void *lightmap)
{
    struct lightmap *self = lightmap;
    ltl_gl_release(&self->charts);
    ltl_gl_release(&self->texels);
}

static bool cast(void *lightmap, ltl_canvas *canvas, GError **error)
{
    const struct lightmap *self = lightmap;
    int slot = canvas->lamp.slot;
    ltl_vec3 layer = {(float)(slot < 0 ? self->fixed_count : slot), slot < 0 ? 1.f : 0,
                      self->layer_size};
    const ltl_gl_input inputs[] = {{"charts", .texture = &self->charts},
                                   {"baked", .texture = &self->texels},
                                   {"layer", .numbers = &layer, 3},
                                   {0}};
    ltl_canvas_draw(
        canvas,
        (ltl_gl_call){{ltl_shader("lightmap")}, inputs, .vertices = 3, .colour = &canvas->mask});
    canvas->bytes = self->charts.bytes + self->texels.bytes;
    return true;
}

static const char *const bake_names[] = {"each-frame", "once", NULL};

static const ltl_parameter parameters[] = {
    {"resolution", LTL_INT, offsetof(struct lightmap, resolution), "128", 1, 16384,
     .meaning = "Texels along the longest side of the scene's box"},
    {"samples", LTL_INT, offsetof(struct lightmap, samples), "4", 1, 4096,
     .meaning = "Rays from each texel to each lamp, and to the area lights together"},
    {"blur", LTL_INT, offsetof(struct lightmap, blur), "1", 0, 16,
     .meaning = "The radius of a box filter, in texels; look-ups are bilinear besides"},
    {"bake", LTL_CHOICE, offsetof(struct lightmap, bake), "each-frame", .choices = bake_names,
     .meaning = "In a sequence, once keeps the shadows of frame 0, whatever moves"},
    {0},
};

const ltl_shadows ltl_shadows_lightmap = {
    .module = {.name = "lightmap",
               .summary = "Visibility baked into texels and filtered; not for things that move",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(struct lightmap),
               .prepare = prepare,
               .release = release},
    LTL_SHADOWS_FUNCTIONS(cast),
    .traces_rays = true,
    .limits = "Shadows are blurred over a few texels and leak under thin walls. Baked once, they "
              "stay behind when a lamp or a caster moves.",
};
