/* Tracks: results that differ only in what an exhibit is `against`, in its rising order. Each is a
 * curve of a plot, or has one slope. */
#ifndef REPORT_FIGURES_SERIES_H
#define REPORT_FIGURES_SERIES_H

#include "report/selection.h"

typedef struct {
    GArray *spots, *xs;         /* of spot, and of double */
    bool has_scene, has_method; /* whether all its spots have the same one */
    char *variant;              /* what tells it from the others of a sweep in two ways, or "" */
} track;

/* Of track: one for each scene and method if it is against a budget, for each scene if against a
 * parameter of the methods, and for each method if against one of the scenes. Where that parameter
 * has the same value twice, there is one for each setting of the other parameters. */
GArray *selected_tracks(const report_view *view, const json_t *exhibit, GError **error);

/* Its name. The scene is left out if `names_scene` is false, unless nothing else would be left. */
char *track_text(const report_view *view, const track *line, bool names_scene);

#endif
