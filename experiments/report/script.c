#include "report/script.h"

#include "core/text.h"
#include "report/plots/gnuplot.h"
#include "report/report.h"

enum { LONGEST_LABEL = 80 };

GString *script_begin(const char *columns)
{
    GString *script = g_string_new("# To draw this again: gnuplot FILE, in its folder.\n"
                                   "set encoding utf8\n$curves << END\n");
    g_string_append_printf(script, "# %s\n", columns);
    return script;
}

void script_add_row(GString *script, const double *row, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(script, " %s",
                               isfinite(row[i]) ? ltl_number(row[i], 7).text : "NaN");
    g_string_append_c(script, '\n');
}

void script_assign_label(GString *script, int number, int count, const char *label)
{
    if (number == 1)
        g_string_append_printf(script, "count = %d\narray labels[count]\n", count);
    glong length = g_utf8_strlen(label, -1);
    g_autofree char *start = g_utf8_substring(label, 0, MIN(length, LONGEST_LABEL / 4));
    g_autofree char *shown =
        length <= LONGEST_LABEL
            ? g_strdup(label)
            : g_strconcat(start, "…",
                          g_utf8_offset_to_pointer(label, length - 3 * LONGEST_LABEL / 4), NULL);
    g_autofree char *variable = g_strdup_printf("labels[%d]", number);
    gnuplot_assign(script, variable, shown);
}

void script_assign_note(GString *script, int points_left_out, int count)
{
    g_autoptr(GString) note = g_string_new(NULL);
    if (points_left_out)
        g_string_printf(note, "Not drawn: %d points that are zero, negative or undefined. ",
                        points_left_out);
    if (count > MOST_CURVES)
        g_string_append_printf(note, "The first %d of %d methods.", MOST_CURVES, count);
    gnuplot_assign(script, "note", note->str);
}

void extent_include(extent *range, double value)
{
    if (value > 0 && isfinite(value))
        *range = (extent){fmin(range->low, value), fmax(range->high, value)};
}

void script_assign_range(GString *script, const char *axis, extent range, double margin)
{
    if (range.high == 0)
        range = (extent){1, 1};
    g_string_append_printf(script, "%s_low = %s\n%s_high = %s\n", axis,
                           ltl_number(range.low / margin, 6).text, axis,
                           ltl_number(range.high * margin, 6).text);
}

char *script_end(GString *script, const char *asset)
{
    g_string_append(script, ltl_resource_find(report_assets, "style.gp"));
    g_string_append(script, ltl_resource_find(report_assets, asset));
    g_string_append(script, ltl_resource_find(report_assets, "formats.gp"));
    return g_string_free(script, FALSE);
}
