#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "core/file.h"
#include "report/bias_test.h"
#include "results/manifest.h"
#include "run/bad_samples.h"
#include "support/labels.h"

enum { USUAL_RUNS = 32, FEWEST_RUNS = 8, USUAL_SPP = 16, USUAL_SIDE = 128 };

static bool read_request(const invocation *call, experiment *source, GError **error)
{
    source->runs = USUAL_RUNS;
    source->spp = USUAL_SPP;
    source->longest_side = USUAL_SIDE;
    if (!apply_settings(call, source, error) || !read_scene_and_methods(call, source, error))
        return false;
    if (source->scenes->len != 1 || source->methods->len != 2)
        return ltl_fail(error, "bias takes one scene and two methods");
    return source->runs >= FEWEST_RUNS ||
           ltl_fail(error, "--runs: the tests need at least %d", FEWEST_RUNS);
}

/* The two methods take different runs, so they are independent even if they are the same. */
static bool render_runs(const invocation *call, loaded_scene *place, ltl_bias_sums *sums,
                        GError **error)
{
    const experiment *source = place->source;
    g_autoptr(ltl_image) image = loaded_scene_image(place, error);
    if (!image)
        return false;
    console_say(call->out, "%s, %dx%d: %d runs of %d spp for each method", place->name->label,
                image->width, image->height, source->runs, source->spp);
    console_start_bar(call->out, 2 * source->runs);

    for (int run = 0; run < 2 * source->runs; run++) {
        const entry *method = entry_at(source->methods, run % 2);
        g_autoptr(ltl_frame) frame =
            loaded_scene_frame(place, &method->instance, LTL_FOR_RUN, run, source->spp, error);
        if (!frame || !console_render(call->out, frame, source->spp, INFINITY, 1, error))
            return ltl_fail_at(error, "method '%s': ", method->text);
        g_autofree char *faults = bad_samples_text(place, method->text, ltl_frame_faults(frame));
        if (ltl_frame_faults(frame).count)
            return ltl_fail(error, "method '%s': %s", method->text, faults);
        ltl_frame_resolve(frame, image);
        ltl_bias_add(sums, run % 2, image);
    }
    ltl_bias_finish(sums);
    console_erase_bar(call->out);
    return true;
}

static bool run(const invocation *call, GError **error)
{
    g_autoptr(experiment) source = new_experiment(call);
    g_autoptr(loaded_scene) place =
        read_request(call, source, error)
            ? loaded_scene_open(source, entry_at(source->scenes, 0), error)
            : NULL;
    g_autofree char *name = scene_short_name(call->words[0]),
                    *usual = g_strconcat(name, "-bias", NULL);
    const char *folder = has_option(call, "output") ? option_value(call, "output") : usual;
    if (!place || !ltl_folder_create(folder, error))
        return false;
    warn_of_request(call, place);
    g_autoptr(ltl_bias_sums) sums =
        ltl_bias_new(place->job.region.width, place->job.region.height, error);
    if (!sums || !render_runs(call, place, sums, error))
        return false;

    json_auto_t *verdict = verdict_json(sums);
    if (strcmp(text_in(verdict, "verdict"), "unknown") == 0)
        return ltl_fail(error, "nothing can be tested: both pictures are black");
    *call->is_refuted = strcmp(text_in(verdict, "verdict"), "differ") == 0;
    g_autofree char *text = verdict_text(verdict);
    if (has_option(call, "json"))
        print_json(json_incref(verdict));
    else
        printf("A: %s\nB: %s\n%s", entry_at(source->methods, 0)->label,
               entry_at(source->methods, 1)->label, text);
    fflush(stdout);
    if (!verdict_write(sums, folder, error))
        return false;
    g_autofree char *map = g_build_filename(folder, "map.png", NULL);
    console_say(call->out, "Map, p-values and table: %s", folder);
    open_if_asked(call, map);
    return true;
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
                                     "region", "threads", "vector", "open", NULL},
    .run = run,
};
