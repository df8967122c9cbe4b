/* Figures of curves: measurements against a budget or a parameter, with theory over them; or
 * formulas alone. Each curve is two blocks of data, and assets/curves.gp says how they look. */
#include "report/figures/figures.h"

#include <string.h>

#include "core/text.h"
#include "report/figures/series.h"
#include "report/plots/gnuplot.h"
#include "report/script.h"
#include "results/manifest.h"
#include "support/formula.h"

enum { THEORY_STEPS = 60, FORMULA_STEPS = 360 };

typedef struct {
    bool is_log;
    double low, high; /* of what it can show */
} axis;

typedef struct {
    const report_view *view;
    GString *script;
    GPtrArray *labels;
    axis x, y;
    bool is_polar;
    unsigned with_theory; /* a bit for each curve */
    int left_out;         /* measurements that the axes cannot show */
    int curves;           /* those past the limit too */
} chart;

static bool can_show(const axis *along, double value)
{
    return isfinite(value) && (value > 0 || !along->is_log);
}

static void include(axis *along, double value)
{
    if (can_show(along, value))
        *along = (axis){along->is_log, fmin(along->low, value), fmax(along->high, value)};
}

static bool add_point(chart *self, double x, ltl_interval y)
{
    if (!can_show(&self->x, x) || !can_show(&self->y, y.value))
        y.value = NAN;
    script_add_row(self->script, (const double[]){x, y.value, y.low, y.high}, 4);
    include(&self->x, x);
    if (isnan(y.value))
        return false;
    include(&self->y, y.value);
    include(&self->y, self->y.is_log && y.low < y.value / 4 ? y.value / 4 : y.low);
    include(&self->y, y.high);
    return true;
}

/* gnuplot would not count a block without rows. */
static void end_block(chart *self)
{
    g_string_append(self->script, " NaN NaN NaN NaN\n\n\n");
}

/* `x` runs over the range, and so does the variable called `name`. On polar axes it is in degrees,
 * clockwise from the top. */
static bool add_formula(chart *self, const char *formula, json_t *variables, const char *name,
                        const double *range, int steps, GError **error)
{
    for (int i = 0; i <= steps; i++) {
        double share = (double)i / steps, y = 0;
        double x = self->x.is_log && range[0] > 0 ? range[0] * pow(range[1] / range[0], share)
                                                  : range[0] + share * (range[1] - range[0]);
        json_object_set_new(variables, "x", json_real(x));
        json_object_set_new(variables, name, json_real(x));
        if (!formula_evaluate(formula, variables, &y, error))
            return false;
        if (self->is_polar)
            add_point(self, y * sin(x * G_PI / 180),
                      (ltl_interval){y * cos(x * G_PI / 180), NAN, NAN});
        else
            add_point(self, x, (ltl_interval){y, NAN, NAN});
    }
    return true;
}

static const char *text_or(const json_t *object, const char *key, const char *usual)
{
    return json_object_get(object, key) ? text_in(object, key) : usual;
}

/* No formula tells a time or a count of rays from the samples, so there the theory is worked out
 * at each measurement. */
static bool add_theory(chart *self, const json_t *curve, const track *line, GError **error)
{
    const char *against = text_or(curve, "against", "spp");
    const double *xs = &g_array_index(line->xs, double, 0);
    bool is_stepped = strcmp(against, "seconds") == 0 || strcmp(against, "rays") == 0;
    for (guint i = 0; i < (is_stepped ? line->xs->len : 1); i++) {
        json_auto_t *variables = spot_variables(self->view, g_array_index(line->spots, spot, i));
        const double range[] = {xs[i], xs[is_stepped ? i : line->xs->len - 1]};
        if (isfinite(range[0] + range[1]) &&
            !add_formula(self, text_in(curve, "theory"), variables, against, range,
                         is_stepped ? 1 : THEORY_STEPS, error))
            return false;
    }
    self->with_theory |= 1U << (self->curves - 1);
    return true;
}

static bool add_track(chart *self, const json_t *curve, const track *line, GError **error)
{
    const spot *spots = &g_array_index(line->spots, spot, 0);
    const double *xs = &g_array_index(line->xs, double, 0);
    quantity what = quantity_called(text_or(curve, "value", text_in(curve, "plot")));
    for (guint i = 0; i < line->spots->len; i++) {
        g_auto(reading) measured = {0};
        if (!reading_take(&measured, self->view, spots[i], what, error))
            return false;
        self->left_out += !add_point(self, xs[i], reading_shown(&measured));
    }
    end_block(self);
    if (json_object_get(curve, "theory") && !add_theory(self, curve, line, error))
        return false;
    end_block(self);
    return true;
}

/* It names only what tells the track from the others of its figure. */
static char *label_of(const chart *self, const json_t *curve, const track *line, guint tracks,
                      bool scene_is_shared)
{
    g_autofree char *subject = track_text(self->view, line, !scene_is_shared);
    g_autofree char *value =
        json_object_get(curve, "value")
            ? quantity_title(self->view, quantity_called(text_in(curve, "value")))
            : NULL;
    const char *own = text_or(curve, "label", value);
    if (!own)
        return g_steal_pointer(&subject);
    return tracks == 1 ? g_strdup(own) : g_strconcat(own, ", ", subject, NULL);
}

static bool add_measurements(chart *self, const json_t *figure, GError **error)
{
    const json_t *parts = json_object_get(figure, "curves");
    for (size_t p = 0; p < MAX(json_array_size(parts), 1); p++) {
        json_auto_t *curve = layout_part(figure, json_array_get(parts, p));
        g_autoptr(GArray) tracks = selected_tracks(self->view, curve, error);
        if (!tracks)
            return false;
        bool scene_is_shared = json_array_size(json_object_get(figure, "scene")) == 1 &&
                               !json_object_get(json_array_get(parts, p), "scene");
        for (guint i = 0; i < tracks->len; i++) {
            const track *line = &g_array_index(tracks, track, i);
            if (++self->curves > MOST_CURVES)
                continue;
            g_ptr_array_add(self->labels,
                            label_of(self, curve, line, tracks->len, scene_is_shared));
            if (!add_track(self, curve, line, error))
                return false;
        }
    }
    return true;
}

static bool add_formulas(chart *self, const json_t *figure, GError **error)
{
    const json_t *parts = json_object_get(figure, "formulas");
    json_auto_t *variables = json_object();
    double range[2];
    for (size_t i = 0; i < 2; i++)
        if (!formula_evaluate(
                json_string_value(json_array_get(json_object_get(figure, "range"), i)), variables,
                &range[i], error))
            return false;
    if (!can_show(&self->x, range[0]) || !isfinite(range[1] - range[0]) || range[0] >= range[1])
        return ltl_fail(error, "its range must rise, and on a log axis be positive");
    self->curves = (int)json_array_size(parts);
    for (size_t p = 0; p < MIN(json_array_size(parts), MOST_CURVES); p++) {
        const json_t *part = json_array_get(parts, p);
        g_ptr_array_add(self->labels, g_strdup(text_or(part, "label", text_in(part, "formula"))));
        end_block(self);
        if (!add_formula(self, text_in(part, "formula"), variables, "x", range, FORMULA_STEPS,
                         error))
            return false;
        end_block(self);
    }
    return true;
}

static void assign_axis(GString *script, const char *name, axis along, const char *title)
{
    if (along.low > along.high)
        along.low = along.high = 1;
    double span = along.is_log ? log(along.high / along.low) : along.high - along.low;
    double margin = along.is_log ? fmax(0.05 * span, span < 1 ? 0.5 : 0)
                                 : fmax(0.05 * span,
                                        along.high == 0 && span == 0 ? 1 : 1e-4 * fabs(along.high));
    g_string_append_printf(script, "log_%s = %d\n%s_low = %.9e\n%s_high = %.9e\n", name,
                           along.is_log, name,
                           along.is_log ? along.low / exp(margin) : along.low - margin, name,
                           along.is_log ? along.high * exp(margin) : along.high + margin);
    g_autofree char *variable = g_strconcat(name, "_title", NULL);
    gnuplot_assign(script, variable, title);
}

char *curves_script(const report_view *view, const json_t *figure, GError **error)
{
    bool is_measured = json_object_get(figure, "plot");
    const char *axes = text_or(figure, "axes", is_measured ? "log" : "linear"),
               *against = is_measured ? text_or(figure, "against", "spp") : "";
    bool is_log = strcmp(axes, "log") == 0, by_samples = strcmp(against, "spp") == 0;
    g_autoptr(GString) script =
        script_begin("x y low high; a block of measurements, then one of theory");
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    chart self = {view,
                  script,
                  labels,
                  {is_log || strcmp(axes, "log-x") == 0, INFINITY, -INFINITY},
                  {is_log || strcmp(axes, "log-y") == 0, INFINITY, -INFINITY},
                  .is_polar = strcmp(axes, "polar") == 0};
    if (!(is_measured ? add_measurements : add_formulas)(&self, figure, error))
        return NULL;
    g_string_append(script, "END\n");
    for (guint i = 0; i < labels->len; i++)
        script_assign_label(script, (int)i + 1, (int)labels->len, labels->pdata[i]);
    script_assign_note(script, self.left_out, self.curves);
    gnuplot_assign(script, "name", text_in(figure, "name"));
    g_autofree char *value =
        is_measured ? quantity_title(view, quantity_called(text_in(figure, "plot"))) : g_strdup("");
    assign_axis(script, "x", self.x,
                text_or(figure, "x-label", by_samples ? "samples per pixel" : against));
    assign_axis(script, "y", self.y, text_or(figure, "y-label", value));
    g_string_append_printf(script,
                           "against_time = %d\nis_measured = %d\nwith_theory = %u\nis_polar = %d\n",
                           !by_samples, is_measured, self.with_theory, self.is_polar);
    return script_end(g_steal_pointer(&script), "curves.gp");
}
