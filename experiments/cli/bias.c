#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

enum { USUAL_RUNS = 32, USUAL_SPP = 16, USUAL_SIDE = 128 };

static bool run(const invocation *call, GError **error)
{
    g_autoptr(experiment) spec = new_experiment(call);
    spec->test = TEST_OF_BIAS;
    spec->runs = USUAL_RUNS;
    spec->adds_runs = false;
    spec->spp = USUAL_SPP;
    spec->longest_side = USUAL_SIDE;
    return read_scene_and_methods(call, spec, error) &&
           measure_and_report(call, spec, "-bias", error);
}

const command command_bias = {
    .name = "bias",
    .arguments = "SCENE METHOD METHOD [-o DIR]",
    .summary = "Test whether two methods converge to the same image, by default with 32 runs of 16 "
               "spp at 128 pixels",
    .example = "cornell path path:bounces=3",
    .fewest_words = 2,
    .most_words = 3,
    .options = (const char *const[]){"output", "spp", "runs", SCENE_OPTIONS, "longest-side", "seed",
                                     "region", "threads", "vector", "open", "force", "fresh",
                                     "dry-run", "shard", "mpi", NULL},
    .run = run,
};
