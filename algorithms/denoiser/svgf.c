/* Spatiotemporal variance-guided filtering (Schied et al. 2017).
 *
 * Each pixel's illumination, and its first two moments, are blended with the last frame's at the
 * place that the motion vector points to:
 *
 *     L = alpha L_new + (1 - alpha) L_last        Var = m2 - m1^2
 *
 * That variance steers the wavelet filter, whose first level is what the next frame reads. Temporal
 * antialiasing (Karis 2014) then steadies edges and textures. Light that changes lags behind by
 * about 1 / alpha frames. In a still picture there is no last frame, and this is `a-trous`.
 */
#include "denoiser/wavelet.h"

#include <stdlib.h>

enum { FRAMES_FOR_VARIANCE = 4 }; /* with fewer, it comes from samples or neighbours */

typedef struct {
    ltl_rgb light;
    float moments[2];
    float frames;  /* for which the point has been seen */
    ltl_rgb shown; /* the final colour */
} history;

struct svgf {
    ltl_wavelet wavelet;
    float alpha, antialiasing;

    const ltl_motion_vector *motion;
    history *now;  /* a channel of the film */
    history *last; /* zeros, unless it `has_last` */
    bool has_last;
};

static history reproject(const struct svgf *self, int pixel)
{
    const ltl_motion_vector *motion = &self->motion[pixel];
    history sum = {0};
    for (int k = 0; k < 4; k++) {
        const history *tap = &self->last[motion->pixels[k]];
        float weight = motion->weights[k];
        if (weight == 0)
            continue;
        sum.light = ltl_along(sum.light, tap->light, weight);
        sum.moments[0] += weight * tap->moments[0];
        sum.moments[1] += weight * tap->moments[1];
        sum.frames += weight * tap->frames;
    }
    return sum;
}

/* Until there are 1 / alpha frames, all count alike. */
static void accumulate(struct svgf *self, int pixel)
{
    ltl_illumination *own = &self->wavelet.pixels[pixel];
    history last = reproject(self, pixel), *now = &self->now[pixel];
    now->frames = last.frames + 1;
    float alpha = ltl_max(self->alpha, 1 / now->frames), light = ltl_mean(own->light);
    now->moments[0] = ltl_mix(last.moments[0], light, alpha);
    now->moments[1] = ltl_mix(last.moments[1], light * light, alpha);
    own->light = ltl_along(ltl_scale(last.light, 1 - alpha), own->light, alpha);
    if (now->frames >= FRAMES_FOR_VARIANCE)
        own->variance = ltl_max(now->moments[1] - ltl_square(now->moments[0]), 0);
}

/* Here history is taken across edges too, and is kept honest by a clamp to the 3x3 new colours. */
static ltl_rgb antialias(const struct svgf *self, const ltl_image *picture, int x, int y)
{
    int width = picture->width, height = picture->height;
    ltl_rgb own = ltl_image_colour(picture, x, y), low = own, high = own, last = ltl_splat(0);
    const ltl_motion_vector *motion = &self->motion[y * width + x];
    if (!self->has_last || (motion->nearest < 0 && motion->offset.x == 0 && motion->offset.y == 0))
        return own;
    for (int k = 0; k < 9; k++) {
        ltl_rgb other = ltl_image_colour(picture, CLAMP(x + k % 3 - 1, 0, width - 1),
                                         CLAMP(y + k / 3 - 1, 0, height - 1));
        low = ltl_min3(low, other);
        high = ltl_max3(high, other);
    }
    ltl_vec2 place = {(float)x + motion->offset.x, (float)y + motion->offset.y};
    for (int k = 0; k < 4; k++) {
        int column = (int)floorf(place.x) + k % 2, row = (int)floorf(place.y) + k / 2;
        float weight = (1 - fabsf(place.x - (float)column)) * (1 - fabsf(place.y - (float)row));
        int tap = CLAMP(row, 0, height - 1) * width + CLAMP(column, 0, width - 1);
        last = ltl_along(last, self->last[tap].shown, weight);
    }
    last = ltl_min3(ltl_max3(last, low), high);
    return ltl_along(ltl_scale(last, 1 - self->antialiasing), own, self->antialiasing);
}

static void denoise(void *untyped, const ltl_job *job, const ltl_aovs *in, ltl_image *out)
{
    struct svgf *self = untyped;
    ltl_wavelet *wavelet = &self->wavelet;
    int pixels = in->width * in->height;
    ltl_wavelet_demodulate(wavelet, in);
    for (int i = 0; i < pixels; i++)
        accumulate(self, i);
    ltl_wavelet_estimate_variance(wavelet);
    for (int level = 0; level < wavelet->levels; level++) {
        ltl_wavelet_filter(wavelet, level);
        for (int i = 0; level == 0 && i < pixels; i++)
            self->now[i].light = wavelet->pixels[i].light;
    }
    ltl_wavelet_modulate(wavelet, out);
    for (int i = 0; i < pixels; i++)
        self->now[i].shown = antialias(self, out, i % in->width, i / in->width);
    for (int i = 0; i < pixels; i++)
        ltl_image_set(out, i % in->width, i / in->width, self->now[i].shown);
}

static bool prepare(void *untyped, const ltl_job *job, GError **error)
{
    struct svgf *self = untyped;
    ltl_film_channel channel = {"svgf", LTL_UNIFORM, .size = sizeof(history), .is_kept = true};
    if (!ltl_wavelet_prepare(&self->wavelet, job, error) ||
        !(self->motion = ltl_motion_vectors(job, error)) ||
        !(self->now = ltl_film_add(job->film, channel, error)) ||
        !(self->last = ltl_allocate(ltl_film_pixels(job->film), sizeof(history), error)))
        return false;
    self->has_last = ltl_film_read_previous(job->film, "svgf", self->last);
    return true;
}

static void release(void *untyped)
{
    struct svgf *self = untyped;
    ltl_wavelet_release(&self->wavelet);
    free(self->last);
}

static const ltl_parameter parameters[] = {
    {"alpha", LTL_FLOAT, offsetof(struct svgf, alpha), "0.2", 0.001, 1,
     .meaning = "The new frame's share of the illumination; 1 forgets the past"},
    {"antialiasing", LTL_FLOAT, offsetof(struct svgf, antialiasing), "0.2", 0.001, 1,
     .meaning = "Its share of the final colour; 1 turns temporal antialiasing off"},
    LTL_WAVELET_PARAMETERS,
    {0},
};

const ltl_denoiser ltl_denoiser_svgf = {
    .module = {.name = "svgf",
               .summary = "The a-trous filter on light that is accumulated along motion vectors",
               .formula = "L = filter(alpha L_new + (1 - alpha) L_last)",
               .citation =
                   "Schied et al. 2017, Spatiotemporal variance-guided filtering: real-time "
                   "reconstruction for path-traced global illumination",
               .bias = LTL_BIASED,
               .parameters = parameters,
               .size = sizeof(struct svgf),
               .prepare = prepare,
               .release = release},
    LTL_DENOISER_FUNCTIONS(denoise),
};
