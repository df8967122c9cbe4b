/* Image files from any renderer, measured against a reference. One is held at a time. */
#ifndef LTL_REPORT_COMPARISON_H
#define LTL_REPORT_COMPARISON_H

#include "image/image.h"
#include "measure/split.h"
#include "support/console.h"

typedef struct {
    const ltl_registry *registry;
    const char *reference_path;
    char *const *paths;
    int count;
    ltl_region region; /* all zero for the whole image */
    int width, height; /* of the reference's file */
    ltl_reference reference;
} comparison;

/* The fields up to `region` are set first. The caller clears it in any case. */
bool comparison_open(comparison *self, GError **error);
void comparison_clear(comparison *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(comparison, comparison_clear)

/* The region of one of the images. */
ltl_image *comparison_image(const comparison *self, int index, GError **error);

/* The metric that NAME[:KEY=VALUE,...] stands for. If no file can hold a value above 1, a metric
 * with a choice of `range` has ldr for its default. The caller clears it in any case. */
bool comparison_parse_metric(const comparison *self, const char *text, ltl_instance *metric,
                             GError **error);

/* Every metric of the registry, as ltl_instance: `chosen` as it is, the others with defaults. */
GArray *comparison_all_metrics(const comparison *self, const ltl_instance *chosen, GError **error);

/* The value of each image under each metric, image by image. What a metric refuses is NaN, with a
 * warning. The caller frees them with g_free(). */
double *comparison_measure(const comparison *self, const GArray *metrics, console *out,
                           GError **error);

/* The images as independent runs of one method: a split for each of `metric_names`. */
bool comparison_split(const comparison *self, ltl_split *splits, GError **error);

/* Each pixel's mean error over the images: as it is, or in false colour for a PNG. */
bool comparison_write_map(const comparison *self, const ltl_instance *metric, const char *path,
                          console *out, GError **error);

#endif
