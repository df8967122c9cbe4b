/* Image files from any renderer, measured against a reference. One is held at a time. */
#ifndef REPORT_COMPARISON_H
#define REPORT_COMPARISON_H

#include <jansson.h>

#include "image/image.h"
#include "measure/split.h"
#include "runner/console.h"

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

/* A list of one object for each image: its name, then every metric, which is null if infinite. */
json_t *comparison_metrics(const comparison *self, GError **error);

/* The images as independent runs of one method: a split for each of `metric_names`. */
bool comparison_split(const comparison *self, ltl_split *splits, GError **error);

/* Each pixel's mean term over the images: as it is, or in false colour for a PNG. */
bool comparison_write_map(const comparison *self, const ltl_metric *metric, const char *path,
                          console *out, GError **error);

#endif
