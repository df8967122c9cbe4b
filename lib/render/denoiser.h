/* The denoiser family: from a noisy picture and its AOVs to a smoother one.
 *
 *     void denoise(void *self, const ltl_job *job, const ltl_aovs *in, ltl_image *out);
 *
 * It sets every pixel of `out`. It may be called after any pass, and again for the same one, so it
 * keeps nothing from call to call. A temporal denoiser adds a kept channel to job->film in
 * `prepare`, and reads the last frame's by ltl_motion_vectors. Memory is reserved in `prepare` too.
 * One that fails all the same writes NaN, which is reported.
 */
#ifndef LTL_RENDER_DENOISER_H
#define LTL_RENDER_DENOISER_H

#include "render/aov.h"
#include "render/film.h"
#include "render/motion_vectors.h"

typedef struct {
    ltl_module module;
    void (*denoise)(void *self, const ltl_job *job, const ltl_aovs *in, ltl_image *out);
} ltl_denoiser;

#define LTL_DENOISER_FUNCTIONS(denoise_) .module.family = LTL_DENOISER, .denoise = (denoise_)

#endif
