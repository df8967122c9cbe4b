#include "cli/commands.h"

#include "run/work_folder.h"
#include "spec/experiment_file.h"

static bool run(const invocation *call, GError **error)
{
    if (!has_option(call, "output"))
        return ltl_fail(error, "say where the results go with -o DIR");
    g_autofree char **folders = g_new0(char *, (gsize)call->word_count + 1);
    for (int i = 0; i < call->word_count; i++)
        folders[i] = call->words[i];
    g_auto(shards) merged = {0};
    g_autoptr(experiment) spec = new_experiment(call);
    g_autofree char *path = g_build_filename(folders[0], WORK_EXPERIMENT, NULL);
    if (!shards_open(&merged, folders, error) || !experiment_read(spec, path, false, error) ||
        !apply_settings(call, spec, error))
        return false;
    experiment_complete(spec);
    return run_pipeline_with_options(
        call, spec, (pipeline_options){option_value(call, "output"), .merged = &merged}, error);
}

const command command_merge = {
    .name = "merge",
    .arguments = "DIR... -o DIR",
    .summary = "Make the results of an experiment from the folders of its shards",
    .example = "shard-1 shard-2 shard-3 -o out",
    .fewest_words = 1,
    .most_words = G_MAXINT,
    .options = (const char *const[]){"output", "allow-code", "threads", "force", "open", NULL},
    .run = run,
};
