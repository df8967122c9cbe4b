#include "cli/commands.h"

static bool run(const invocation *call, GError **error)
{
    g_autoptr(experiment) spec = new_experiment(call);
    spec->is_sequence = true;
    spec->longest_side = 128;
    return read_scene_and_methods(call, spec, error) &&
           measure_and_report(call, spec, "-flicker", error);
}

const command command_flicker = {
    .name = "flicker",
    .arguments = "SCENE METHOD... [-o DIR]",
    .summary = "Measure how the error changes over a camera path, by default 32 frames of 4 spp at "
               "128 pixels",
    .example = "rooms vpl:lights=pilot-floor,clamp=on,streams={fresh,shared,per-light} -o out",
    .fewest_words = 2,
    .most_words = G_MAXINT,
    .options = (const char *const[]){MEASURING_OPTIONS, "frames", MOTION_OPTIONS, NULL},
    .run = run,
};
