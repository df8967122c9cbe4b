/* The table of a sequence. Frozen noise does not flicker, so the spatial error stands beside it. */
#include "report/flicker.h"

#include "core/text.h"
#include "report/summary.h"
#include "results/manifest.h"
#include "runner/frame_tables.h"

#define FEWEST_FOLLOWED 0.5

static const frame_result *whole_of(const report_view *view, const scene_result *scene, int method)
{
    return &method_at(scene, method)->frames[view->data->frames];
}

static bool is_doubtful(const frame_result *row, int score)
{
    return row->worst_shares[score] > 0.5;
}

static char *score_text(const frame_result *row, int score)
{
    return interval_text("", row->scores[score], 3, is_doubtful(row, score) ? " *" : "");
}

GPtrArray *flicker_rows(const report_view *view, const scene_result *scene)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    int metric = view->metric;
    const char *heading[] = {"method",
                             "spp",
                             "seconds",
                             frame_score_names[SCORE_FLICKER + metric],
                             metric_names[metric],
                             metric == METRIC_MSE ? "variance" : "relvariance",
                             "tpsnr",
                             "trmae",
                             NULL};
    g_ptr_array_add(rows, g_strdupv((char **)heading));
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const frame_result *row = whole_of(view, scene, m);
        char *cells[] = {g_strdup(method_at(scene, m)->label),
                         g_strdup_printf("%d", last_budget(method_at(scene, m))->spp),
                         g_strdup(ltl_number(row->seconds, 3).text),
                         score_text(row, SCORE_FLICKER + metric),
                         score_text(row, SCORE_MSE + metric),
                         g_strdup(isfinite(row->variances[metric])
                                      ? ltl_number(row->variances[metric], 3).text
                                      : "-"),
                         score_text(row, SCORE_TPSNR),
                         score_text(row, SCORE_TRMAE),
                         NULL};
        g_ptr_array_add(rows, g_memdup2(cells, sizeof cells));
    }
    return rows;
}

GPtrArray *flicker_notes(const report_view *view, const scene_result *scene)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    bool any_is_doubtful = false, any_is_steady = false;
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const frame_result *row = whole_of(view, scene, m);
        any_is_doubtful |= is_doubtful(row, SCORE_FLICKER + view->metric) ||
                           is_doubtful(row, SCORE_MSE + view->metric) ||
                           is_doubtful(row, SCORE_TPSNR);
        any_is_steady |=
            isnan(row->scores[SCORE_TPSNR].value) && isfinite(row->scores[SCORE_MSE].value);
    }
    if (any_is_doubtful)
        g_ptr_array_add(
            notes, g_strdup("* A few pixels or one run carry most of this, so do not trust "
                            "its interval. Use more --runs, or a --region without the outliers."));
    if (any_is_steady)
        g_ptr_array_add(notes,
                        g_strdup("tpsnr has no value where the error does not change at all, or by "
                                 "less than the reference can show."));
    double followed = whole_of(view, scene, 0)->followed;
    if (followed < FEWEST_FOLLOWED)
        g_ptr_array_add(
            notes,
            g_strdup_printf("Only %.0f%% of the pixels show a point that was in view a frame "
                            "before, and flicker is measured on those alone.",
                            100 * followed));
    if (scene->design.runs < 2)
        g_ptr_array_add(notes, g_strdup("Intervals need 2 runs."));
    return notes;
}

char *flicker_text(const report_view *view)
{
    GString *text = g_string_new(NULL);
    for (int s = 0; s < (int)view->data->scenes->len; s++) {
        const scene_result *scene = scene_at(view->data, s);
        g_string_append_printf(text, "%s%s (%d frames, %s; %d run%s, 95%% intervals)\n",
                               s ? "\n" : "", scene->label, view->data->frames,
                               text_in(scene->details, "camera_path"), scene->design.runs,
                               scene->design.runs == 1 ? "" : "s");
        g_autoptr(GPtrArray) rows = flicker_rows(view, scene), notes = flicker_notes(view, scene);
        append_columns(text, rows);
        for (guint i = 0; i < notes->len; i++)
            g_string_append_printf(text, "%s\n", (char *)notes->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

char *flicker_json(const report_view *view)
{
    json_t *rows = json_array();
    for (int s = 0; s < (int)view->data->scenes->len; s++) {
        const scene_result *scene = scene_at(view->data, s);
        for (int m = 0; m < (int)scene->methods->len; m++) {
            json_t *row = json_pack("{s:o, s:o, s:i}", "scene", json_text(scene->label), "method",
                                    json_text(method_at(scene, m)->label), "spp",
                                    last_budget(method_at(scene, m))->spp);
            frame_row_to_json(whole_of(view, scene, m), row);
            json_array_append_new(rows, row);
        }
    }
    return json_take_as_text(rows);
}
