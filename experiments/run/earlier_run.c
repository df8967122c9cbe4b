#include "run/earlier_run.h"

#include <math.h>
#include <string.h>

char *earlier_run_name(const experiment_plan *plan, task item, int index)
{
    const scene_plan *scene = &plan->scenes[item.scene];
    g_autofree char *key =
        plan_key_in_frame(scene, scene->methods[item.method].other_keys[index], item.frame);
    return cell_name(key, item.run);
}

/* A saved frame triples the size of a cell that has one image, and a sequence has many of those. */
bool keeps_frame(const experiment *spec, double spp)
{
    enum { FEWEST_IN_A_SEQUENCE = 16 };
    return !spec->is_sequence || spp >= FEWEST_IN_A_SEQUENCE;
}

/* A method that needs the whole set of samples renders each budget in a frame of its own, so its
 * pictures serve without a saved one. The last picture is always resolved anew. */
static earlier_run use_of(const experiment_plan *plan, task item, int spp, const cell *record,
                          const cell *here)
{
    bool afresh = ltl_method_needs_whole_set(&entry_at(plan->spec->methods, item.method)->instance);
    cell_budget last = record->budgets[record->count - 1];
    earlier_run run = {.spp = last.spp, .seconds = last.seconds};
    if (record->faults.count)
        return (earlier_run){.obstacle = "had bad samples"};
    if (here && (strcmp(record->processor, here->processor) != 0 ||
                 g_strcmp0(record->device, here->device) != 0))
        return (earlier_run){.obstacle = "was timed on another processor or number of threads"};
    run.restores = record->has_saved_frame && last.spp <= spp;
    if (!record->has_saved_frame)
        run.obstacle = keeps_frame(plan->spec, last.spp)
                           ? "cannot save its state"
                           : "had too few samples for a sequence to save its state";
    for (int64_t budget = 1;
         (run.restores || afresh) && experiment_has_curves(plan->spec) && budget < spp &&
         run.pictures < record->count && record->budgets[run.pictures].spp == budget;
         budget *= 2) {
        run.pictures++;
        run.passes += budget;
    }
    run.passes = run.restores ? last.spp : run.passes;
    return run;
}

earlier_run earlier_run_find(const experiment_plan *plan, task item, int spp, const cell *here)
{
    const scene_plan *scene = &plan->scenes[item.scene];
    earlier_run best = {0};
    for (int i = 0; !scene->starts_again && scene->methods[item.method].other_keys[i]; i++) {
        g_autofree char *name = earlier_run_name(plan, item, i),
                        *path = store_path(plan->store, name);
        g_auto(cell) record = {0};
        if (!store_has(plan->store, name) ||
            cell_read(path, plan_image_length(plan, item.scene), false, &record) != CELL_WHOLE)
            continue;
        earlier_run run = use_of(plan, item, spp, &record, here);
        run.index = i;
        if (run.passes > best.passes ||
            (!best.passes && run.obstacle && record.budgets[record.count - 1].spp < spp))
            best = run;
    }
    return best;
}

earlier_run earlier_run_expected(const experiment_plan *plan, task item, const cell *here)
{
    double spp = fmin(plan_samples(plan, item.scene, item.method), LTL_MOST_SPP);
    return earlier_run_find(plan, item, (int)spp, here);
}
