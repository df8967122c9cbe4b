/* The figures that an experiment file lays out, and those of an equal-time comparison. */
#ifndef REPORT_FIGURES_FIGURES_H
#define REPORT_FIGURES_FIGURES_H

#include "report/report.h"

/* Writes them all into plots/, and appends them to the page. */
bool layouts_write(GString *page, const report_view *view, GError **error);

/* Each returns a gnuplot script that draws the figure under its name. From curves.c and panels.c;
 * the second also saves NAME.pixels.png in `folder`, which its script reads. */
char *curves_script(const report_view *view, const json_t *figure, GError **error);
char *panels_script(const report_view *view, const json_t *figure, const char *folder,
                    GError **error);

/* From laid_out_table.c: a `tabular`. Appends the same as rows of HTML. */
char *latex_table(const report_view *view, const json_t *figure, GString *html, GError **error);

/* A figure with the keys of one of its curves or panels laid over its own. */
static inline json_t *layout_part(const json_t *figure, const json_t *part)
{
    json_t *merged = json_copy((json_t *)figure);
    json_object_update(merged, (json_t *)part);
    return merged;
}

#endif
