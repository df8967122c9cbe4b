#include "runner/runner.h"

#include <string.h>

#include "core/file.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "results/tables.h"
#include "run/cost_estimate.h"
#include "run/scheduler.h"
#include "run/work_folder.h"
#include "runner/frame_tables.h"
#include "runner/scores.h"
#include "runner/sequence.h"
#include "runner/shadow_ledger.h"
#include "runner/trial.h"
#include "spec/experiment_file.h"

static bool run_scene(plan *work, int index, const char *draft, results *measured, console *out,
                      GError **error)
{
    loaded_scene *place = plan_load_scene(work, index, error);
    return place && ((work->source->is_sequence ? sequence_run : trial_run)(
                         work, index, place, draft, measured, out, error) ||
                     ltl_fail_at(error, "%s: ", place->name->label));
}

static bool fill_draft(plan *work, const char *draft, console *out, GError **error)
{
    json_t *manifest = manifest_new(work->source, work->digest);
    json_object_set_new(manifest, "kinship", json_string(work->kinship));
    scores_describe(manifest, work->source);
    g_autoptr(results) measured = results_new(manifest);
    for (int s = 0; s < (int)work->source->scenes->len; s++)
        if (!run_scene(work, s, draft, measured, out, error))
            return false;
    g_autofree char *text = experiment_text(work->source);
    g_autofree char *path = g_build_filename(draft, "experiment.yaml", NULL);
    return ltl_file_write(path, text, strlen(text), error) &&
           (measured->frames ? frame_tables_write : tables_write)(measured, draft, error) &&
           shadow_ledgers_write(measured, draft, error) &&
           manifest_write(measured->manifest, draft, error);
}

/* Renders whatever the store lacks, as it goes. */
static bool measure(plan *work, const char *folder, console *out, GError **error)
{
    g_autofree char *draft = folder_begin(folder, error);
    bool filled = draft && fill_draft(work, draft, out, error);
    if (draft && !filled)
        folder_abandon(draft);
    return filled && folder_commit(folder, draft, error);
}

static bool lead(plan *work, run_order order, console *out, GError **error)
{
    if (!claim_folder(work, order.folder, order.force, out, error) ||
        !store_adopt(work->kept, error) || !plan_settle(work, error))
        return false;
    forecast_announce(work, order.ranks ? order.ranks->team.size : 1, out);
    return true;
}

static bool follow(plan *work, run_order order, GError **error)
{
    json_auto_t *claim = claim_read(order.folder, NULL);
    work->kept->is_fresh = false;
    if (strcmp(text_in(claim, "digest"), work->digest) != 0)
        return ltl_fail(
            error,
            "rank %d does not find the first rank's experiment in %s; all ranks must see "
            "the same folder, scenes and plug-ins",
            order.ranks->team.rank, order.folder);
    return plan_settle(work, error);
}

/* The first rank claims the folder, and the others wait for that. */
static bool move_in(plan *work, run_order order, console *out, GError **error)
{
    const ltl_team *team = team_of(order.ranks);
    if (ltl_team_is_led_here(team) && !lead(work, order, out, error))
        return false;
    ltl_team_follow(team, &(bool){true}, sizeof(bool));
    return ltl_team_is_led_here(team) || follow(work, order, error);
}

static bool is_partial(portion share)
{
    return share.shards || share.skips_references || share.skips_runs;
}

static bool work_through(plan *work, run_order order, console *out, GError **error)
{
    bool leads = ltl_team_is_led_here(team_of(order.ranks)),
         measures = leads && !is_partial(order.share);
    if (((order.ranks || !measures) && !labour(work, order.ranks, out, error)) ||
        (measures && !measure(work, order.folder, out, error))) {
        g_autoptr(store) now = store_new(order.folder);
        g_autoptr(GError) cause = error && store_has_cells(now) ? g_steal_pointer(error) : NULL;
        return cause &&
               ltl_fail(
                   error,
                   "%s\nThe finished cells are kept in %s, and the same command goes on from them.",
                   cause->message, now->path);
    }
    console_erase_bar(out);
    if (!measures) {
        console_say(out, "Stored in %s. %s", work->kept->path,
                    order.share.shards
                        ? "When all shards are done, 'ltlab merge' makes the results."
                        : "The same command without --only makes the results.");
        return true;
    }
    claim_tidy(work, order.force, out);
    return !order.report || order.report(order.data, order.folder, error);
}

bool runner_carry_out(const experiment *source, run_order order, console *out, GError **error)
{
    if (source->is_sequence && !sequence_check(source, error))
        return false;
    g_autoptr(store) kept = store_new(order.folder);
    kept->is_fresh = order.is_fresh;
    kept->is_shard = order.share.shards > 0;
    kept->keeps_references = kept->is_shard || order.ranks;
    if (order.merged)
        shards_offer(order.merged, kept, out);

    bool leads = ltl_team_is_led_here(team_of(order.ranks));
    console for_planning = {out->quiet, .is_mute = !leads};
    plan blank = {source, kept, order.share,
                  order.merged ? order.merged->code : renderer_source_digest,
                  .skips_trials = !leads || order.merged};
    g_autoptr(plan) work = plan_new(blank, &for_planning, error);
    if (!work || !scores_check(work, error) ||
        (order.merged && !shards_check(order.merged, work, error)))
        return false;
    if (!order.is_dry)
        return move_in(work, order, out, error) && work_through(work, order, out, error);
    if (!claim_check(work, order.folder, order.force, error))
        return false;
    if (leads)
        forecast_print(work, order.as_json);
    return true;
}

bool runner_run(const experiment *source, const char *folder, bool force, console *out,
                GError **error)
{
    return runner_carry_out(source, (run_order){folder, .force = force}, out, error);
}
