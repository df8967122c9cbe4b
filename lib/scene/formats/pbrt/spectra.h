/* Spectra as linear sRGB. */
#ifndef LTL_SCENE_FORMATS_PBRT_SPECTRA_H
#define LTL_SCENE_FORMATS_PBRT_SPECTRA_H

#include "scene/formats/pbrt/parameters.h"

typedef enum {
    PBRT_SURFACE,    /* a flat spectrum is grey */
    PBRT_LIGHT,      /* scaled to a luminance of 1, as in pbrt-v4 */
    PBRT_OLDER_LIGHT /* not scaled, as in pbrt-v3 */
} pbrt_spectrum_use;

/* A parameter of the type rgb, blackbody or spectrum. Not negative. */
ltl_rgb pbrt_colour(pbrt_parameters *list, const char *name, ltl_rgb initial,
                    pbrt_spectrum_use use);

#endif
