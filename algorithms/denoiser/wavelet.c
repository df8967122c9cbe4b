/* One level of the filter is a B3 spline with holes, times edge-stopping weights (Dammertz et al.
 * 2010). Those for depth and illumination, and the variance, are as in Schied et al. 2017:
 *
 *     L'(p) = sum of h w L(q) / sum of h w        Var'(p) = sum of (h w)^2 Var(q) / (sum of h w)^2
 *
 *     w = exp(- |n(p) - n(q)|^2 / sigma_n^2
 *             - |z(p) - z(q)| / (sigma_z |slope of z . (p - q)|)
 *             - |l(p) - l(q)| / (sigma_l sqrt(Var(p))))
 */
#include "denoiser/wavelet.h"

#include <stdlib.h>

#define LEAST_ALBEDO 0.01f
#define DEPTH_TOLERANCE 0.01f /* of the depth, where a surface faces the camera */
#define EMISSION_SHARPNESS 8.f
#define LIGHT_OFF LTL_FLOAT_WORD(0)

bool ltl_wavelet_prepare(void *wavelet, const ltl_job *job, GError **error)
{
    ltl_wavelet *self = wavelet;
    size_t pixels = ltl_film_pixels(job->film);
    self->width = job->region.width;
    self->height = job->region.height;
    self->threads = job->threads;
    return (self->guides = ltl_allocate(pixels, sizeof *self->guides, error)) &&
           (self->pixels = ltl_allocate(pixels, sizeof *self->pixels, error)) &&
           (self->spare = ltl_allocate(pixels, sizeof *self->spare, error));
}

void ltl_wavelet_release(void *wavelet)
{
    ltl_wavelet *self = wavelet;
    free(self->guides);
    free(self->pixels);
    free(self->spare);
}

/* Or -1, outside the picture. */
static int index_of(const ltl_wavelet *self, int x, int y)
{
    return x >= 0 && x < self->width && y >= 0 && y < self->height ? y * self->width + x : -1;
}

/* The gentler of the two one-sided differences, so that an edge does not count as a slope. */
static float slope_at(const ltl_wavelet *self, const ltl_aovs *in, int x, int y, int dx, int dy)
{
    float depth = ltl_aov_at(in, LTL_AOV_DEPTH, x, y).x, slope = INFINITY;
    for (int side = -1; side <= 1; side += 2)
        if (index_of(self, x + side * dx, y + side * dy) >= 0) {
            float step = (float)side *
                         (ltl_aov_at(in, LTL_AOV_DEPTH, x + side * dx, y + side * dy).x - depth);
            slope = fabsf(step) < fabsf(slope) ? step : slope;
        }
    return slope == INFINITY ? 0 : slope;
}

static ltl_rgb divided(ltl_rgb a, ltl_rgb b)
{
    return (ltl_rgb){a.x / b.x, a.y / b.y, a.z / b.z};
}

void ltl_wavelet_demodulate(ltl_wavelet *self, const ltl_aovs *in)
{
#pragma omp parallel for num_threads(self->threads)
    for (int i = 0; i < self->width * self->height; i++) {
        int x = i % self->width, y = i / self->width;
        ltl_rgb colour = ltl_image_colour(in->colour, x, y);
        ltl_vec3 normal = ltl_aov_at(in, LTL_AOV_NORMAL, x, y);
        ltl_wavelet_guide guide = {
            ltl_dot(normal, normal) > 0,
            normal,
            ltl_aov_at(in, LTL_AOV_DEPTH, x, y).x,
            {slope_at(self, in, x, y, 1, 0), slope_at(self, in, x, y, 0, 1)},
            ltl_max3(ltl_aov_at(in, LTL_AOV_ALBEDO, x, y), ltl_splat(LEAST_ALBEDO)),
            ltl_min3(ltl_aov_at(in, LTL_AOV_EMISSION, x, y), colour)};
        ltl_rgb variance = ltl_aov_at(in, LTL_AOV_VARIANCE, x, y);
        ltl_rgb error = {sqrtf(variance.x), sqrtf(variance.y), sqrtf(variance.z)};
        self->guides[i] = guide;
        self->pixels[i] = (ltl_illumination){
            divided(ltl_sub(colour, guide.emission), guide.albedo),
            in->has_variance ? ltl_square(ltl_mean(divided(error, guide.albedo))) : -1};
    }
}

void ltl_wavelet_modulate(const ltl_wavelet *self, ltl_image *out)
{
    for (int i = 0; i < self->width * self->height; i++)
        ltl_image_set(out, i % self->width, i / self->width,
                      ltl_add(ltl_mul(self->pixels[i].light, self->guides[i].albedo),
                              self->guides[i].emission));
}

/* The terms of -log w that come from the guides, for q at this offset from p. The rim of a lamp is
 * an edge too, since some emission stays in the colour if their samples differ. */
static float guide_distance(const ltl_wavelet *self, const ltl_wavelet_guide *p,
                            const ltl_wavelet_guide *q, int dx, int dy)
{
    if (!q->is_surface)
        return INFINITY;
    ltl_vec3 turn = ltl_sub(p->normal, q->normal);
    float expected =
        fabsf(p->slope.x * (float)dx + p->slope.y * (float)dy) + DEPTH_TOLERANCE * p->depth;
    float own = ltl_mean(p->emission), other = ltl_mean(q->emission);
    return ltl_dot(turn, turn) / ltl_square(self->sigma_normal) +
           ltl_ratio(fabsf(p->depth - q->depth), self->sigma_depth * expected) +
           EMISSION_SHARPNESS * ltl_ratio(fabsf(own - other), own + other);
}

static float variance_nearby(const ltl_wavelet *self, int x, int y)
{
    enum { RADIUS = 3 };
    const ltl_wavelet_guide *own = &self->guides[index_of(self, x, y)];
    double total = 0, sum = 0, squares = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++) {
            int q = index_of(self, x + dx, y + dy);
            if (q < 0)
                continue;
            double weight = expf(-guide_distance(self, own, &self->guides[q], dx, dy));
            double light = ltl_mean(self->pixels[q].light);
            total += weight;
            sum += weight * light;
            squares += weight * light * light;
        }
    return total > 0 ? (float)fmax(squares / total - pow(sum / total, 2), 0) : 0;
}

void ltl_wavelet_estimate_variance(ltl_wavelet *self)
{
#pragma omp parallel for schedule(dynamic, 256) num_threads(self->threads)
    for (int i = 0; i < self->width * self->height; i++)
        if (self->pixels[i].variance < 0)
            self->pixels[i].variance = variance_nearby(self, i % self->width, i / self->width);
}

/* A pixel's own variance is too noisy to steer by, so it is blurred over 3x3. */
static float standard_error_at(const ltl_wavelet *self, int x, int y)
{
    float sum = 0, total = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            int q = index_of(self, x + dx, y + dy);
            float weight = q < 0 ? 0 : (float)((2 - abs(dx)) * (2 - abs(dy)));
            sum += q < 0 ? 0 : weight * self->pixels[q].variance;
            total += weight;
        }
    return sqrtf(sum / total);
}

static ltl_illumination filter_pixel(const ltl_wavelet *self, int x, int y, int step)
{
    static const float spline[] = {3.f / 8, 1.f / 4, 1.f / 16};
    int p = index_of(self, x, y);
    if (!self->guides[p].is_surface)
        return self->pixels[p];
    float own = ltl_mean(self->pixels[p].light), total = 0;
    float tolerance = self->sigma_light == LIGHT_OFF
                          ? INFINITY
                          : self->sigma_light * standard_error_at(self, x, y);
    ltl_illumination sum = {0};
    for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++) {
            int q = index_of(self, x + i * step, y + j * step);
            if (q < 0)
                continue;
            float difference = fabsf(own - ltl_mean(self->pixels[q].light));
            float distance =
                guide_distance(self, &self->guides[p], &self->guides[q], i * step, j * step) +
                (difference == 0 ? 0 : difference / tolerance);
            float weight = spline[abs(i)] * spline[abs(j)] * expf(-distance);
            sum.light = ltl_along(sum.light, self->pixels[q].light, weight);
            sum.variance += weight * weight * self->pixels[q].variance;
            total += weight;
        }
    return (ltl_illumination){ltl_scale(sum.light, 1 / total), sum.variance / (total * total)};
}

void ltl_wavelet_filter(ltl_wavelet *self, int level)
{
    ltl_illumination *filtered = self->spare;
#pragma omp parallel for schedule(dynamic, 256) num_threads(self->threads)
    for (int i = 0; i < self->width * self->height; i++)
        filtered[i] = filter_pixel(self, i % self->width, i / self->width, 1 << level);
    self->spare = self->pixels;
    self->pixels = filtered;
}
