/* The names of a result folder's images. */
#ifndef LTL_RESULTS_IMAGES_H
#define LTL_RESULTS_IMAGES_H

#include "results/results.h"

/* The parts of the references are kept there, in the cache's form. */
#define REFERENCE_FOLDER "reference"

/* FOLDER/images/STEM.ENDING */
char *image_path(const char *folder, const char *stem, const char *ending);

/* The stem of a method's picture or, for NULL, of the reference; in that frame, if it is a
 * sequence. */
char *picture_stem(const results *data, const scene_result *scene, const method_result *method,
                   int frame);

/* The same for the reference that a method was measured against, which may be its own. */
char *reference_stem(const results *data, const scene_result *scene, const method_result *method,
                     int frame);

/* As EXR and PNG. Each takes the stem. */
bool picture_save(const char *folder, char *stem, const ltl_image *image, GError **error);
ltl_image *picture_read(const char *folder, char *stem, GError **error);

/* Of the map of a metric that does not split. */
char *metric_map_path(const char *folder, const results *data, const method_result *method,
                      int metric);

char *diagnostic_image_path(const char *folder, const method_result *method, const char *name,
                            const char *format);

/* FOLDER/STEM.NAME.csv, for the lists that a floor plan is drawn from. */
char *light_plan_path(const char *folder, const scene_result *scene, const char *name);

#endif
