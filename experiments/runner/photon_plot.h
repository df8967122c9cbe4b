/* The picture of a method's stored photons, in the result folder. */
#ifndef RUNNER_PHOTON_PLOT_H
#define RUNNER_PHOTON_PLOT_H

#include "runner/series.h"

#define PHOTON_PLOT_ENDING "photons.png"

/* Traces the photons of the first run again, outside its timing. A method that stores none gets no
 * picture. */
bool photon_plot_save(const series *cells, loaded_scene *place, const char *folder, GError **error);

#endif
