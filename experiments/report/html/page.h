/* report.html: one page that needs no other file. */
#ifndef REPORT_HTML_PAGE_H
#define REPORT_HTML_PAGE_H

#include "report/report.h"

/* Each scene's plots must be there already. `findings` are as in claims.h. */
bool page_write(const report_view *view, const GArray *findings, GError **error);

/* A row of a table, with each cell in that piece of the template. Takes the cells. */
void page_append_row(GString *page, const char *piece, char **cells);
void page_append_notes(GString *page, const GPtrArray *notes);

/* The part of it with a scene's images, from gallery.c. */
bool gallery_append(GString *page, const report_view *view, const scene_result *scene,
                    GError **error);

/* The part with its floor plans, if it was surveyed, from floor_plans.c. */
bool floor_plans_append(GString *page, const report_view *view, const scene_result *scene,
                        GError **error);

#endif
