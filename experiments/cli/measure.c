/* What the commands that make result folders and reports have in common. */
#include "cli/commands.h"

#include "cli/stop.h"
#include "core/text.h"
#include "run/bad_samples.h"
#include "support/labels.h"

bool read_scene_and_methods(const invocation *call, experiment *source, GError **error)
{
    bool read = experiment_add_scenes(source, call->words[0], NULL, "", error);
    for (int i = 1; read && i < call->word_count; i++)
        read = experiment_add_methods(source, call->words[i], NULL, "", error);
    return read;
}

/* Shard 0 is shard N, so that an array of jobs may count from either 0 or 1. */
static bool read_portion(const invocation *call, portion *share, GError **error)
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
    *share = (portion){shard ? (numbers[0] + numbers[1] - 1) % numbers[1] : 0, numbers[1],
                       .skips_references = kind == 1, .skips_runs = kind == 0};
    return true;
}

static bool report(const void *call, const char *folder, GError **error)
{
    return show_report(call, folder, (report_options){0}, error);
}

bool carry_out(const invocation *call, const experiment *source, run_order order, GError **error)
{
    order.force = has_option(call, "force");
    order.is_fresh = has_option(call, "fresh");
    order.is_dry = has_option(call, "dry-run");
    order.as_json = has_option(call, "json");
    order.ranks = call->ranks;
    order.report = report;
    order.data = call;

    /* If one rank is killed, mpirun stops the others. So one of the first two is there to tell. */
    if (!order.is_dry && (!call->ranks || call->ranks->team.rank < 2))
        explain_any_stop(order.folder, order.is_fresh ? "the same command without --fresh"
                                                      : "the same command again");
    return runner_carry_out(source, order, call->out, error);
}

bool measure_and_report(const invocation *call, experiment *source, const char *suffix,
                        GError **error)
{
    if (!apply_settings(call, source, error) ||
        !experiment_relabel(source, option_values(call, "label"), error))
        return false;
    experiment_complete(source);

    g_autofree char *slug = scene_short_name(call->words[0]);
    g_autofree char *usual = g_strconcat(slug, suffix, NULL);
    const char *folder = has_option(call, "output") ? option_value(call, "output") : usual;
    run_order order = {.folder = folder};
    return read_portion(call, &order.share, error) && carry_out(call, source, order, error);
}

bool show_report(const invocation *call, const char *folder, report_options options, GError **error)
{
    options.json = has_option(call, "json");
    options.is_refuted = call->is_refuted;
    if (!report_make(folder, options, call->out, error))
        return false;
    g_autofree char *relative = g_build_filename(folder, "report.html", NULL);
    g_autofree char *page = g_canonicalize_filename(relative, NULL);
    console_say(call->out, "Report: %s", page);
    open_if_asked(call, page);
    return true;
}

void warn_of_request(const invocation *call, const loaded_scene *place)
{
    console_notices(call->out, call->words[0], place->scene);
    for (int m = -1; m < (int)place->source->methods->len; m++) {
        g_autofree char *text =
            pitfalls_text(place, m < 0 ? NULL : &entry_at(place->source->methods, m)->instance);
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
