/* What the commands that make result folders and reports have in common. */
#include "cli/commands.h"

#include "cli/common/stop.h"
#include "core/text.h"
#include "run/bad_samples.h"
#include "support/labels.h"

bool read_scene_and_methods(const invocation *call, experiment *spec, GError **error)
{
    bool read = experiment_add_scenes(spec, call->words[0], NULL, "", error);
    for (int i = 1; read && i < call->word_count; i++)
        read = experiment_add_methods(spec, call->words[i], NULL, "", error);
    return read;
}

/* Shard 0 is shard N, so that an array of jobs may count from either 0 or 1. */
static bool read_share(const invocation *call, work_share *share, GError **error)
{
    const char *shard = option_value(call, "shard"), *only = option_value(call, "only");
    int numbers[2] = {0, 0};
    if (shard && !ltl_parse_ints(shard, "/", "I/N", 2, 0, MOST_SHARDS, numbers, error))
        return ltl_fail_at(error, "--shard: ");
    if (shard && (numbers[1] == 0 || numbers[0] > numbers[1]))
        return ltl_fail(error, "--shard: there is no shard %d of %d", numbers[0], numbers[1]);
    int kind = only ? ltl_find_name("kind of work", only,
                                    (const char *const[]){"references", "runs", NULL}, error)
                    : 2;
    if (kind < 0)
        return ltl_fail_at(error, "--only: ");
    if ((shard || only) && has_option(call, "fresh"))
        return ltl_fail(error,
                        "--fresh would remove other shards' or stages' work too; use a new folder");
    *share = (work_share){shard ? (numbers[0] + numbers[1] - 1) % numbers[1] : 0, numbers[1],
                          .skips_references = kind == 1, .skips_runs = kind == 0};
    return true;
}

bool run_pipeline_with_options(const invocation *call, experiment *spec, pipeline_options options,
                               GError **error)
{
    bool has_results = false;
    options.force = has_option(call, "force");
    options.is_fresh = has_option(call, "fresh");
    options.is_dry = has_option(call, "dry-run");
    options.ranks = call->ranks;
    options.report =
        &(report_options){.is_refuted = call->is_refuted, .json = has_option(call, "json")};
    options.has_results = &has_results;

    /* If one rank is killed, mpirun stops the others. So one of the first two is there to tell. */
    if (!options.is_dry && (!call->ranks || call->ranks->team.rank < 2))
        explain_any_stop(options.folder, options.is_fresh ? "the same command without --fresh"
                                                          : "the same command again");
    if (!pipeline_run(spec, options, call->out, error))
        return false;
    if (has_results)
        show_report(call, options.folder);
    return true;
}

bool measure_and_report(const invocation *call, experiment *spec, const char *suffix,
                        GError **error)
{
    if (!apply_settings(call, spec, error) ||
        !experiment_relabel(spec, option_values(call, "label"), error))
        return false;
    experiment_complete(spec);

    g_autofree char *slug = scene_short_name(call->words[0]);
    g_autofree char *usual = g_strconcat(slug, suffix, NULL);
    const char *folder = has_option(call, "output") ? option_value(call, "output") : usual;
    pipeline_options options = {folder, .is_usual_folder = folder == usual};
    return read_share(call, &options.share, error) &&
           run_pipeline_with_options(call, spec, options, error);
}

/* A test of bias has plots, and no page. */
void show_report(const invocation *call, const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL),
                    *page = g_build_filename(absolute, "report.html", NULL),
                    *map = g_build_filename(absolute, "map.png", NULL);
    bool has_page = g_file_test(page, G_FILE_TEST_EXISTS);
    console_say(call->out, has_page ? "Report: %s" : "Map, p-values and table: %s",
                has_page ? page : folder);
    open_if_asked(call, has_page ? page : map);
}

void warn_of_request(const invocation *call, const loaded_scene *loaded)
{
    console_notices(call->out, call->words[0], loaded->scene);
    for (int m = -1; m < (int)loaded->spec->methods->len; m++) {
        g_autofree char *text =
            pitfalls_text(loaded, m < 0 ? NULL : &entry_at(loaded->spec->methods, m)->instance);
        if (text)
            console_warn(call->out, "%s", text);
    }
}

void open_if_asked(const invocation *call, const char *path)
{
#ifdef __APPLE__
    const char *opener = "open";
#else
    const char *opener = "xdg-open";
#endif
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    const char *arguments[] = {opener, absolute, NULL};
    g_autoptr(GError) problem = NULL;
    if (has_option(call, "open") && !g_spawn_async(NULL, (char **)arguments, NULL,
                                                   G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL,
                                                   NULL, NULL, NULL, &problem))
        console_warn(call->out, "cannot open %s: %s", path, problem->message);
}
