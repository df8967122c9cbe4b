#include "runner/series.h"

#include "runner/shadow_ledger.h"
#include "support/machine.h"

void series_init(series *self, const workshop *shop, int method, method_result *result)
{
    *self = (series){entry_at(shop->work->source->methods, method), result,
                     .first_shelf = {&self->stack, 0}, .stack = cell_stack_of(shop, method)};
}

void series_clear(series *self)
{
    g_free(self->stack.stem);
}

/* Shards that found their paces apart still share the powers of two below the slowest one's. */
bool series_add(series *self, const workshop *shop, int method, int run, timesheet *sheet,
                GError **error)
{
    g_auto(cell) record = {0};
    if (!cell_obtain(shop, method, run, &record, error))
        return false;
    int runs = shop->work->source->runs, processor = timesheet_add(sheet, method, &record);
    machine_list_device(&self->result->devices, record.device);
    for (int b = 0; run == 0 && b < record.count; b++)
        method_add_budget(self->result, record.budgets[b].spp, runs);
    GArray *budgets = self->result->budgets;
    int shared = 0;
    for (; shared < MIN(record.count, (int)budgets->len); shared++) {
        budget_result *budget = budget_at(self->result, shared);
        if (budget->spp != record.budgets[shared].spp)
            break;
        budget->seconds[run] = record.budgets[shared].seconds;
        budget->rays[run] = record.budgets[shared].rays;
        budget->processors[run] = processor;
    }
    self->was_cut |= shared < MAX(record.count, (int)budgets->len);
    g_array_set_size(budgets, (guint)shared);
    ltl_faults_add(&self->faults, record.faults);
    return shadow_ledger_add(
        self->result,
        &(shadow_entry){self->method, shop->place, &record, &self->stack, run, processor}, error);
}

void series_finish(series *self, int timed, scene_result *scene)
{
    int runs = scene->design.runs;
    for (int b = 0; b < (int)self->result->budgets->len; b++) {
        budget_result *budget = budget_at(self->result, b);
        budget->mean_seconds =
            timesheet_mean(budget->seconds, budget->processors, (size_t)runs, timed);
        for (int run = 0; run < runs; run++)
            budget->counted_seconds[run] =
                budget->processors[run] == timed ? budget->seconds[run] : (double)NAN;
    }
    shadow_ledger_time(self->result, timed);
    if (self->was_cut)
        g_ptr_array_add(
            scene->warnings,
            g_strdup_printf(
                "%s: its runs fitted different numbers of samples into the time, so its "
                "curve ends at the %d spp that all reached. Shards that share one "
                "LTLAB_CACHE agree on the number.",
                self->result->label, last_budget(self->result)->spp));
}
