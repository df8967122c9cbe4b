#include "analysis/timings.h"

#include "results/manifest.h"

timesheet timesheet_new(int methods)
{
    return (timesheet){methods, g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free)};
}

void timesheet_clear(timesheet *self)
{
    g_clear_pointer(&self->processors, g_ptr_array_unref);
    g_clear_pointer(&self->devices, g_ptr_array_unref);
    g_clear_pointer(&self->counts, g_ptr_array_unref);
}

static bool fits(const timesheet *self, guint index, const cell *record)
{
    const char *device = self->devices->pdata[index];
    return g_str_equal(self->processors->pdata[index], record->processor) &&
           (!device || !record->device || g_str_equal(device, record->device));
}

static char *name_of(const timesheet *self, guint index)
{
    return g_strjoin(", and ", self->processors->pdata[index], self->devices->pdata[index], NULL);
}

int timesheet_add(timesheet *self, int method, const cell *record)
{
    guint index = 0;
    while (index < self->processors->len && !fits(self, index, record))
        index++;
    if (index == self->processors->len) {
        g_ptr_array_add(self->processors, g_strdup(record->processor));
        g_ptr_array_add(self->devices, NULL);
        g_ptr_array_add(self->counts, g_new0(gint64, (gsize)self->methods));
    }
    if (!self->devices->pdata[index])
        self->devices->pdata[index] = g_strdup(record->device);
    ((gint64 *)self->counts->pdata[index])[method]++;
    return (int)index + 1;
}

typedef struct {
    int methods;
    gint64 fewest;
} coverage;

static coverage coverage_of(const timesheet *self, int processor)
{
    const gint64 *counts = self->counts->pdata[processor - 1];
    coverage found = {0, G_MAXINT64};
    for (int m = 0; m < self->methods; m++) {
        found.methods += counts[m] > 0;
        found.fewest = counts[m] ? MIN(found.fewest, counts[m]) : found.fewest;
    }
    return found;
}

int timesheet_timed(const timesheet *self)
{
    int best = 1;
    for (int processor = 2; processor <= (int)self->processors->len; processor++) {
        coverage ours = coverage_of(self, processor), theirs = coverage_of(self, best);
        if (ours.methods != theirs.methods ? ours.methods > theirs.methods
                                           : ours.fewest > theirs.fewest)
            best = processor;
    }
    return best;
}

void timesheet_warn(const timesheet *self, scene_result *scene)
{
    if (self->processors->len < 2)
        return;
    int timed = timesheet_timed(self), untimed = self->methods - coverage_of(self, timed).methods;
    GString *text = g_string_new("The runs come from different processors:");
    for (guint i = 0; i < self->processors->len; i++) {
        g_autofree char *name = name_of(self, i);
        g_string_append_printf(text, "%s (%u) %s", i ? ";" : "", i + 1, name);
    }
    g_string_append_printf(text, ". Errors count all runs; times and speed-ups only those of (%d).",
                           timed);
    if (untimed)
        g_string_append_printf(
            text, " That leaves %d method%s without a time; --fresh renders all again here.",
            untimed, untimed == 1 ? "" : "s");
    g_ptr_array_add(scene->warnings, g_string_free(text, FALSE));
}

void timesheet_describe(const timesheet *self, json_t *details)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->processors->len; i++)
        g_ptr_array_add(names, name_of(self, i));
    json_object_set_new(details, "processors", json_texts(names));
    json_object_set_new(details, "timed_processor", json_integer(timesheet_timed(self)));
}

double timesheet_mean(const double *seconds, const double *processors, size_t count, int timed)
{
    double sum = 0, counted = 0;
    for (size_t i = 0; i < count; i++) {
        sum += processors[i] == timed ? seconds[i] : 0;
        counted += processors[i] == timed;
    }
    return counted ? sum / counted : (double)NAN;
}
