#include "run/tasks.h"

#include "run/references.h"
#include "store/cell_file.h"

typedef struct {
    const plan *work;
    task_visitor *visit;
    void *data;
    int64_t parts; /* of references, so far */
} tour;

static bool visit_references(tour *self, int scene, GError **error)
{
    const GArray *all = self->work->scenes[scene].references;
    portion share = self->work->share;
    for (guint i = 0; i < all->len; i++) {
        const planned_reference *reference = &g_array_index(all, planned_reference, i);
        for (int part = 0; part < LTL_REFERENCE_PARTS; part++)
            if (self->parts++ % MAX(share.shards, 1) == share.shard &&
                !self->visit(self->work, (task){scene, reference->frame, reference, 0, part},
                             self->data, error))
                return false;
    }
    return true;
}

static bool visit_cells(const tour *self, int scene, int frame, GError **error)
{
    const plan *work = self->work;
    for (int run = 0; run < work->source->runs; run++) {
        if (plan_shard_of(work, scene, run, work->share.shards) != work->share.shard)
            continue;
        for (int m = 0; m < (int)work->source->methods->len; m++)
            if (!self->visit(work, (task){scene, frame, NULL, m, run}, self->data, error))
                return false;
    }
    return true;
}

bool tasks_visit(const plan *work, int kinds, task_visitor *visit, void *data, GError **error)
{
    tour self = {work, visit, data, 0};
    bool has_references = (kinds & REFERENCE_TASKS) && !work->share.skips_references;
    int frames = (kinds & CELL_TASKS) && !work->share.skips_runs ? MAX(work->source->frames, 1) : 0;
    for (int scene = 0; scene < (int)work->source->scenes->len; scene++) {
        if (has_references && !visit_references(&self, scene, error))
            return false;
        for (int frame = 0; frame < frames; frame++)
            if (!visit_cells(&self, scene, frame, error))
                return false;
    }
    return true;
}

static char *key_for(const plan *work, task item)
{
    return item.reference
               ? references_key(item.reference->identity, work->scenes[item.scene].part_spp)
               : plan_key(work, item.scene, item.method, item.frame);
}

char *task_name(const plan *work, task item)
{
    g_autofree char *key = key_for(work, item);
    return cell_name(key, item.run);
}

bool task_is_done(const plan *work, task item)
{
    g_autofree char *key = key_for(work, item), *name = cell_name(key, item.run);
    return item.reference ? references_have(work->kept, key, item.run)
                          : store_has(work->kept, name);
}

double task_seconds(const plan *work, task item)
{
    return item.reference ? item.reference->part_seconds
                          : plan_run_seconds(work, item.scene, item.method);
}

double task_bytes(const plan *work, task item)
{
    enum { RECORD = 160, BUDGET = 60 };
    const scene_plan *scene = &work->scenes[item.scene];
    double budgets = 1;
    if (!item.reference && !work->source->is_sequence) {
        double pass = scene->pass_seconds[item.method];
        double spp = work->source->spp ? work->source->spp
                     : pass > 0        ? work->source->time / pass
                                       : 1;
        budgets += ceil(log2(fmax(spp, 1)));
    }
    return RECORD +
           budgets * (BUDGET + 3.0 * sizeof(float) * scene->region.width * scene->region.height);
}
