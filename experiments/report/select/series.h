/* A series: results that differ only in what a claim or figure is `against`, in its rising order.
 * It is a curve of a plot, or has one slope. */
#ifndef LTL_REPORT_SELECT_SERIES_H
#define LTL_REPORT_SELECT_SERIES_H

#include "report/select/selection.h"

typedef struct {
    GArray *positions, *xs;     /* of position, and of double */
    bool has_scene, has_method; /* whether all its positions have the same one */
    char *variant;              /* what tells it from the others of a sweep in two ways, or "" */
} series;

/* Of series: one for each scene and method if it is against a budget, for each scene if against a
 * parameter of the methods, and for each method if against one of the scenes. Where that parameter
 * has the same value twice, there is one for each setting of the other parameters. */
GArray *selected_series(const report_view *view, const json_t *item, GError **error);

/* Its name. The scene is left out if `names_scene` is false, unless nothing else would be left. */
char *series_text(const report_view *view, const series *line, bool names_scene);

#endif
