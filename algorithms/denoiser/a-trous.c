/* The edge-avoiding a-trous wavelet filter (Dammertz et al. 2010).
 *
 * A wide blur is made of a few narrow ones, whose 5x5 taps are 1, 2, 4, ... pixels apart. Each tap
 * counts less the more it differs in normal, depth or illumination; wavelet.c has the weights.
 *
 * Illumination is compared in standard errors, so the blur fades as samples are added. With
 * light=off it does not: shadows stay blurred, and the error has a floor.
 */
#include "denoiser/wavelet.h"

static void denoise(void *self, const ltl_job *job, const ltl_aovs *in, ltl_image *out)
{
    ltl_wavelet *wavelet = self;
    ltl_wavelet_demodulate(wavelet, in);
    ltl_wavelet_estimate_variance(wavelet);
    for (int level = 0; level < wavelet->levels; level++)
        ltl_wavelet_filter(wavelet, level);
    ltl_wavelet_modulate(wavelet, out);
}

static const ltl_parameter parameters[] = {LTL_WAVELET_PARAMETERS, {0}};

const ltl_denoiser ltl_denoiser_a_trous = {
    .module =
        {.name = "a-trous",
         .summary = "A wavelet blur that stops at edges in normal, depth and illumination",
         .formula =
             "L'(p) = sum of h(q) w(p, q) L(q) / sum of h(q) w(p, q), at steps of 1, 2, 4, ...",
         .citation = "Dammertz, Sewtz, Hanika and Lensch 2010, Edge-avoiding a-trous wavelet "
                     "transform for fast global illumination filtering",
         .bias = LTL_BIASED,
         .parameters = parameters,
         .size = sizeof(ltl_wavelet),
         .prepare = ltl_wavelet_prepare,
         .release = ltl_wavelet_release},
    LTL_DENOISER_FUNCTIONS(denoise),
};
