#include "cli/commands.h"

static bool run(const invocation *call, GError **error)
{
    g_autoptr(experiment) source = new_experiment(call);
    if (!experiment_add_scenes(source, call->words[0], NULL, "", error))
        return false;
    for (int i = 1; i < call->word_count; i++)
        if (!experiment_add_methods(source, call->words[i], NULL, "", error))
            return false;
    return measure_and_report(call, source, call->words[0], error);
}

const command command_converge = {
    .name = "converge",
    .arguments = "SCENE METHOD... [-o DIR]",
    .summary = "Measure error against samples (64 by default) and time, with plots and a report",
    .example = "cornell path:nee=off,directions={uniform,cosine} path -o out",
    .fewest_words = 2,
    .most_words = G_MAXINT,
    .options = (const char *const[]){MEASURING_OPTIONS, NULL},
    .run = run,
};
