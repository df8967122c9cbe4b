/* The edge-avoiding a-trous wavelet filter, which `a-trous` and `svgf` share.
 *
 * It filters illumination: the colour without emission, divided by the albedo. Textures and lamps
 * are put back afterwards, and so stay sharp.
 */
#ifndef LTL_DENOISER_WAVELET_H
#define LTL_DENOISER_WAVELET_H

#include "render/denoiser.h"

typedef struct {
    ltl_rgb light;
    float variance; /* of the mean of its channels */
} ltl_illumination;

typedef struct {
    bool is_surface; /* if not, it is left as it is */
    ltl_vec3 normal;
    float depth;
    ltl_vec2 slope; /* of the depth, for each pixel across and down */
    ltl_rgb albedo; /* never quite 0 */
    ltl_rgb emission;
} ltl_wavelet_guide;

typedef struct {
    int levels;
    float sigma_normal, sigma_depth, sigma_light;

    int width, height, threads;
    ltl_wavelet_guide *guides;
    ltl_illumination *pixels, *spare;
} ltl_wavelet;

/* For a module whose structure begins with an ltl_wavelet. */
bool ltl_wavelet_prepare(void *wavelet, const ltl_job *job, GError **error);
void ltl_wavelet_release(void *wavelet);

/* clang-format off */
#define LTL_WAVELET_PARAMETERS                                                                     \
    {"levels", LTL_INT, offsetof(ltl_wavelet, levels), "5", 1, 12,                                 \
     .meaning = "Steps of the filter; each reaches twice as far as the last"},                     \
    {"normal", LTL_FLOAT, offsetof(ltl_wavelet, sigma_normal), "0.25", 1e-3, 1e3,                  \
     .meaning = "How far normals may differ, in radians"},                                         \
    {"depth", LTL_FLOAT, offsetof(ltl_wavelet, sigma_depth), "1", 1e-3, 1e9,                       \
     .meaning = "How far depths may differ, over what the surface's slope predicts"},              \
    {"light", LTL_FLOAT, offsetof(ltl_wavelet, sigma_light), "4", 1e-3, 1e9,                       \
     .choices = (const char *const[]){"off", NULL},                                                \
     .meaning = "How far illumination may differ, in standard errors; off blurs shadows too"}
/* clang-format on */

/* Sets `guides` and `pixels`. The variance is -1 unless the picture has one. */
void ltl_wavelet_demodulate(ltl_wavelet *self, const ltl_aovs *in);

/* Replaces each variance that is negative by the spread of like pixels nearby. */
void ltl_wavelet_estimate_variance(ltl_wavelet *self);

/* Replaces `pixels` by their mean with 24 others, which are 2^level apart. */
void ltl_wavelet_filter(ltl_wavelet *self, int level);

void ltl_wavelet_modulate(const ltl_wavelet *self, ltl_image *out);

#endif
