#include "cli/commands.h"

static bool run(const invocation *call, GError **error)
{
    g_autoptr(experiment) spec = new_experiment(call);
    return read_scene_and_methods(call, spec, error) && measure_and_report(call, spec, "", error);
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
