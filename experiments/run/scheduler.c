#include "run/scheduler.h"

#include "run/animation.h"
#include "run/cells.h"
#include "run/references.h"
#include "run/tasks.h"

typedef struct {
    plan *work;
    console *out;
    cluster *dealer;      /* or NULL, if all tasks are this process's */
    const ltl_team *team; /* or NULL, if it does them alone */
    int64_t passed, drawn;
    ltl_history *histories; /* in a sequence: by run, and then by method */
} labourer;

static bool obtain_part(const labourer *self, task item, loaded_scene *place, GError **error)
{
    int spp = self->work->scenes[item.scene].part_spp;
    g_autofree char *key = references_key(item.reference->identity, spp);
    reference_order order = {
        self->work->kept, key, item.reference->method, spp, item.reference->part_seconds, NULL};
    g_autoptr(ltl_image) image =
        references_obtain(order, item.run, place, self->out, &(ltl_faults){0}, error);
    return image != NULL;
}

static bool obtain_cell(const labourer *self, task item, loaded_scene *place, GError **error)
{
    workshop shop = {self->work, item.scene, place, self->out, self->team};
    g_auto(cell) record = {0};
    if (!self->histories)
        return cell_obtain(&shop, item.method, item.run, &record, error);
    ltl_history *history =
        &self->histories[(size_t)item.run * self->work->source->methods->len + (size_t)item.method];
    if (item.frame == 0)
        ltl_history_clear(history);
    return cell_follow(&shop, item.method, item.run, history, &record, error);
}

static bool carry_out(const plan *work, task item, void *data, GError **error)
{
    labourer *self = data;
    if (self->dealer && self->drawn < self->passed)
        self->drawn = self->dealer->draw(self->dealer);
    if (self->dealer && self->passed++ != self->drawn)
        return true;
    loaded_scene *place = plan_load_scene(self->work, item.scene, error);
    if (!place || (work->source->is_sequence && !animation_go_to(place, item.frame, error)))
        return false;
    return (item.reference ? obtain_part : obtain_cell)(self, item, place, error) ||
           ltl_fail_at(error, "%s: ", place->name->label);
}

static bool deal_out(plan *work, int kinds, cluster *ranks, console *out, GError **error)
{
    labourer self = {work, out, ranks, .drawn = -1};
    if (ranks)
        ranks->begin_draws(ranks);
    if (!tasks_visit(work, kinds, carry_out, &self, error))
        return false;
    if (ranks)
        ranks->end_draws(ranks);
    return true;
}

static bool shoot_sequences(plan *work, const ltl_team *team, console *out, GError **error)
{
    const experiment *source = work->source;
    for (int m = 0; team && m < (int)source->methods->len; m++)
        if (team->rank == 0 && !ltl_method_splits(&entry_at(source->methods, m)->instance))
            console_warn(out, "%s cannot be split into tiles, so one rank renders it",
                         entry_at(source->methods, m)->label);
    size_t count = (size_t)source->runs * source->methods->len;
    labourer self = {work, out, .team = team,
                     .histories = ltl_allocate(count, sizeof(ltl_history), error)};
    bool done = self.histories && tasks_visit(work, CELL_TASKS, carry_out, &self, error);
    for (size_t i = 0; self.histories && i < count; i++)
        ltl_history_clear(&self.histories[i]);
    free(self.histories);
    return done;
}

bool labour(plan *work, cluster *ranks, console *out, GError **error)
{
    if (!work->source->is_sequence)
        return deal_out(work, ALL_TASKS, ranks, out, error);
    return deal_out(work, REFERENCE_TASKS, ranks, out, error) &&
           shoot_sequences(work, team_of(ranks), out, error);
}
