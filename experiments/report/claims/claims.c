#include "report/claims/claims.h"

#include <string.h>

#include "report/figures/series.h"
#include "results/manifest.h"

/* Unless a claim says otherwise: as a share of its value, and of the picture for one of no bias. */
#define USUAL_PRECISION 0.2
#define USUAL_BIAS_PRECISION 0.05

typedef struct {
    const report_view *view;
    const json_t *claim;
    GArray *findings;
    int comparisons;
} hearing;

static bool has(const hearing *self, const char *key)
{
    return json_object_get(self->claim, key) != NULL;
}

static bool expect_at(const hearing *self, spot at, expectation *expected, GError **error)
{
    const json_t *claim = self->claim;
    *expected = (expectation){has(self, "unbiased") ? 0 : (double)NAN, 0, 0, -(double)INFINITY,
                              has(self, "order") ? 1 : (double)INFINITY};
    if (!spot_formula(self->view, at, claim, "is", &expected->is, error) ||
        !spot_formula(self->view, at, claim, "within", &expected->within, error) ||
        !spot_formula(self->view, at, claim, "above", &expected->above, error) ||
        !spot_formula(self->view, at, claim, "below", &expected->below, error))
        return false;
    expected->precision =
        fmax(has(self, "unbiased") ? USUAL_BIAS_PRECISION : USUAL_PRECISION * fabs(expected->is),
             expected->within);
    if (!spot_formula(self->view, at, claim, "precision", &expected->precision, error))
        return false;
    if (expected->within < 0 || expected->precision < 0)
        return ltl_fail(error, "'within' and 'precision' cannot be negative");
    return expected->above < expected->below ||
           ltl_fail(error, "'above' must be less than 'below'");
}

/* Takes the subject. */
static bool record(const hearing *self, spot at, char *subject, const reading *measured,
                   GError **error)
{
    finding made = {self->claim, subject, .is_doubtful = measured->is_doubtful};
    bool expects = expect_at(self, at, &made.expected, error);
    made.found = rule_on(measured, made.expected, self->comparisons);
    g_array_append_val(self->findings, made);
    return expects;
}

static bool hear_value(const hearing *self, spot at, GError **error)
{
    g_auto(reading) measured = {0};
    return reading_take(&measured, self->view, at, quantity_called(text_in(self->claim, "value")),
                        error) &&
           record(self, at, subject_text(self->view, at.scene, at.method), &measured, error);
}

static bool hear_ratio(const hearing *self, spot at, int other, const char *key, GError **error)
{
    g_auto(reading) measured = {0};
    g_autofree char *first = subject_text(self->view, at.scene, at.method),
                    *second = subject_text(self->view, -1, other);
    spot divisor;
    return spot_find(&divisor, self->view, self->claim, at.scene, other, error) &&
           reading_ratio(&measured, self->view, at, divisor,
                         quantity_called(text_in(self->claim, key)), error) &&
           record(self, at, g_strconcat(first, " / ", second, NULL), &measured, error);
}

static bool hear_tiles(const hearing *self, spot at, GError **error)
{
    const json_t *evidence = evidence_at(self->view, at, error);
    finding made = {.claim = self->claim};
    if (!evidence || !expect_at(self, at, &made.expected, error))
        return false;
    if (self->view->data->frames || scene_at(self->view->data, at.scene)->design.parts == 0)
        return ltl_fail(error, "a test of bias needs still pictures, and a reference that is "
                               "rendered, since the noise of a given image is unknown");
    made.subject = subject_text(self->view, at.scene, at.method);
    made.found =
        rule_on_tiles(json_object_get(evidence, "tiles"), made.expected, self->comparisons);
    if (scene_at(self->view->data, at.scene)->design.runs < 2)
        made.found = (ruling){UNDECIDED, {made.found.interval.value, NAN, NAN}};
    g_array_append_val(self->findings, made);
    return true;
}

/* Against samples, it is fitted to the upper half of the budgets, as in methods.csv. */
static bool hear_slopes(hearing *self, GError **error)
{
    g_autoptr(GArray) tracks = selected_tracks(self->view, self->claim, error);
    for (guint i = 0; tracks && i < tracks->len; i++) {
        const track *line = &g_array_index(tracks, track, i);
        int count = (int)line->spots->len;
        int first = line->has_scene && line->has_method ? MAX(MIN(count / 2, count - 2), 0) : 0;
        const spot *spots = &g_array_index(line->spots, spot, first);
        const double *xs = &g_array_index(line->xs, double, first);
        if (!(xs[0] > 0 && xs[count - first - 1] > xs[0]))
            return ltl_fail(error, "a slope needs two or more different places, all positive");
        g_auto(reading) measured = {0};
        self->comparisons = (int)tracks->len;
        if (!reading_slope(&measured, self->view, spots, xs, count - first,
                           quantity_called(text_in(self->claim, "slope")), error) ||
            !record(self, spots[0], track_text(self->view, line, true), &measured, error))
            return false;
    }
    return tracks != NULL;
}

static bool hear(hearing self, GError **error)
{
    if (has(&self, "slope"))
        return hear_slopes(&self, error);
    g_autoptr(GArray) scenes = selected_scenes(self.view, self.claim),
                      methods = selected_methods(self.view, self.claim,
                                                 has(&self, "unbiased") ? "unbiased" : "of");
    int to = (int)json_integer_value(json_array_get(json_object_get(self.claim, "to"), 0));
    for (guint i = methods->len; has(&self, "ratio") && i-- > 0;)
        if (position_at(methods, i) == to)
            g_array_remove_index(methods, i);
    guint count = methods->len - has(&self, "order");
    self.comparisons = (int)(scenes->len * count);
    for (guint i = 0; i < scenes->len * count; i++) {
        spot at;
        if (!spot_find(&at, self.view, self.claim, position_at(scenes, i / count),
                       position_at(methods, i % count), error))
            return false;
        bool heard =
            has(&self, "value")   ? hear_value(&self, at, error)
            : has(&self, "ratio") ? hear_ratio(&self, at, to, "ratio", error)
            : has(&self, "order")
                ? hear_ratio(&self, at, position_at(methods, i % count + 1), "order", error)
                : hear_tiles(&self, at, error);
        if (!heard)
            return false;
    }
    return true;
}

static void clear_finding(void *element)
{
    g_free(((finding *)element)->subject);
}

GArray *claims_judge(const report_view *view, GError **error)
{
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(finding));
    g_array_set_clear_func(findings, clear_finding);
    report_view measured = *view;
    measured.metric =
        results_find_metric(view->data, text_in(view->data->manifest, "metric"), NULL);
    measured.baseline = 0;
    const json_t *claims = json_object_get(view->exhibits, "claims");
    for (size_t i = 0; i < json_array_size(claims); i++)
        if (!hear((hearing){&measured, json_array_get(claims, i), findings, 1}, error)) {
            g_prefix_error(error, "claim '%s': ", text_in(json_array_get(claims, i), "claim"));
            return NULL;
        }
    return g_steal_pointer(&findings);
}
