#include "report/plots/chart.h"

#include <math.h>
#include <string.h>

#include "report/plots/gnuplot.h"

enum { LONGEST_LABEL = 80 };

chart chart_new(const char *axes)
{
    bool is_log = strcmp(axes, "log") == 0;
    return (chart){
        {is_log || strcmp(axes, "log-x") == 0, INFINITY, -INFINITY, ""},
        {is_log || strcmp(axes, "log-y") == 0, INFINITY, -INFINITY, ""},
        .is_polar = strcmp(axes, "polar") == 0,
        .remarks = g_ptr_array_new_with_free_func(g_free),
        .points = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)},
        .curves = g_string_new(
            "$curves << END\n# x y low high; a block of measurements, then one of theory\n"),
        .dashed = g_string_new("$dashed << END\n"),
        .labels = g_ptr_array_new_with_free_func(g_free)};
}

void chart_clear(chart *self)
{
    for (int kind = 0; kind < POINT_KINDS; kind++)
        g_string_free(self->points[kind], TRUE);
    g_string_free(self->curves, TRUE);
    g_string_free(self->dashed, TRUE);
    g_ptr_array_unref(self->remarks);
    g_ptr_array_unref(self->labels);
}

bool chart_can_show(const chart_axis *axis, double value)
{
    return isfinite(value) && (value > 0 || !axis->is_log);
}

static void include(chart_axis *axis, double value)
{
    if (!chart_can_show(axis, value))
        return;
    axis->low = fmin(axis->low, value);
    axis->high = fmax(axis->high, value);
}

bool chart_has_room(chart *self)
{
    return ++self->count <= MOST_CURVES;
}

/* Of a second quantity whose interval reaches zero, only the upper end is drawn. */
void chart_add_point(chart *self, point_kind kind, double x, ltl_interval y)
{
    if (!chart_can_show(&self->x, x) || !chart_can_show(&self->y, y.value))
        y.value = NAN;
    gnuplot_add_row(self->points[kind], (const double[]){x, y.value, y.low, y.high}, 4);
    include(&self->x, x);
    self->measurements += kind == MEASURED_POINTS;
    self->left_out += kind == MEASURED_POINTS && isnan(y.value);
    if (kind == DASHED_POINTS) {
        include(&self->y, y.low > 0 ? y.value : y.high);
    } else if (!isnan(y.value)) {
        include(&self->y, y.value);
        include(&self->y, self->y.is_log && y.low < y.value / 4 ? y.value / 4 : y.low);
        include(&self->y, y.high);
    }
}

static char *shortened(const char *label)
{
    glong length = g_utf8_strlen(label, -1);
    g_autofree char *start = g_utf8_substring(label, 0, MIN(length, LONGEST_LABEL / 4));
    return length <= LONGEST_LABEL
               ? g_strdup(label)
               : g_strconcat(start, "…",
                             g_utf8_offset_to_pointer(label, length - 3 * LONGEST_LABEL / 4), NULL);
}

/* gnuplot would not count a block without rows. */
void chart_end_curve(chart *self, const char *label)
{
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    self->with_theory |= (unsigned)(self->points[THEORY_POINTS]->len > 0) << self->labels->len;
    g_ptr_array_add(self->labels, shortened(valid));
    for (int kind = 0; kind < POINT_KINDS; kind++) {
        g_string_append_printf(kind == DASHED_POINTS ? self->dashed : self->curves,
                               "%s NaN NaN NaN NaN\n\n\n", self->points[kind]->str);
        g_string_truncate(self->points[kind], 0);
    }
}

/* On a log axis, what lies far below the rest is rounding. */
static void assign_axis(GString *script, const char *name, chart_axis axis)
{
    if (axis.low > axis.high)
        axis.low = axis.high = 1;
    axis.low = axis.is_log ? fmax(axis.low, 1e-12 * axis.high) : axis.low;
    double span = axis.is_log ? log(axis.high / axis.low) : axis.high - axis.low;
    double margin =
        axis.is_log ? fmax(0.05 * span, span < 1 ? 0.5 : 0)
                    : fmax(0.05 * span, axis.high == 0 && span == 0 ? 1 : 1e-4 * fabs(axis.high));
    g_string_append_printf(script, "log_%s = %d\n%s_low = %.9e\n%s_high = %.9e\n", name,
                           axis.is_log, name,
                           axis.is_log ? axis.low / exp(margin) : axis.low - margin, name,
                           axis.is_log ? axis.high * exp(margin) : axis.high + margin);
    g_autofree char *variable = g_strconcat(name, "_title", NULL);
    gnuplot_assign(script, variable, axis.title);
}

/* An array cannot be empty. */
static void assign_texts(GString *script, const char *array, const char *count,
                         const GPtrArray *texts)
{
    g_string_append_printf(script, "%s = %u\narray %s[%u]\n", count, texts->len, array,
                           MAX(texts->len, 1));
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *variable = g_strdup_printf("%s[%u]", array, i + 1);
        gnuplot_assign(script, variable, texts->pdata[i]);
    }
}

char *chart_script(chart *self, const char *name)
{
    g_autoptr(GString) data = g_string_new(NULL), note = g_string_new(NULL);
    g_string_printf(data, "%sEND\n%sEND\n", self->curves->str, self->dashed->str);
    assign_texts(data, "labels", "count", self->labels);
    assign_texts(data, "remarks", "remark_count", self->remarks);
    if (self->left_out)
        g_string_printf(note, "Not drawn: %d points that are zero, negative or undefined. ",
                        self->left_out);
    if (self->count > MOST_CURVES)
        g_string_append_printf(note, "The first %d of %d methods.", MOST_CURVES, self->count);
    gnuplot_assign(data, "note", note->str);
    gnuplot_assign(data, "dashed_title", self->dashed_title ? self->dashed_title : "");
    assign_axis(data, "x", self->x);
    assign_axis(data, "y", self->y);
    g_string_append_printf(data,
                           "by_samples = %d\nis_polar = %d\nwith_theory = %u\nguide = %.6e\n"
                           "has_bars = %d\nhas_bands = %d\npoints_each = %u\n",
                           self->by_samples, self->is_polar, self->with_theory, self->guide,
                           self->intervals == INTERVAL_BARS, self->intervals == INTERVAL_BANDS,
                           (guint)self->measurements / MAX(self->labels->len, 1));
    return gnuplot_script(name, data->str,
                          (const char *const[]){"style.gp", "curves.gp", "formats.gp", NULL});
}
