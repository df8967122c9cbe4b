#include "cli/commands.h"

#include <stdio.h>

#include "runner/manifest.h"
#include "runner/venue.h"

static bool read_request(const invocation *call, experiment *source, GError **error)
{
    source->longest_side = 0;
    if (!apply_settings(call, source, error) ||
        !experiment_add_scenes(source, call->words[0], NULL, "", error) ||
        !experiment_add_methods(source, call->word_count > 1 ? call->words[1] : "path", NULL, "",
                                error))
        return false;
    if (source->scenes->len > 1 || source->methods->len > 1)
        return ltl_fail(error, "render makes one image; 'ltlab converge' takes a sweep");
    if (!has_option(call, "output"))
        return ltl_fail(error, "say where the image goes with -o IMAGE (.exr, .pfm, .hdr or .png)");
    return ltl_image_check_target(option_value(call, "output"), error);
}

static void print_result(const invocation *call, const ltl_frame *frame, const ltl_image *image)
{
    const char *path = option_value(call, "output");
    ltl_faults faults = ltl_frame_faults(frame);
    g_autofree char *warning = faults_text(faults);
    console_erase_bar(call->out);
    if (faults.count)
        console_warn(call->out, "%s", warning);
    if (has_option(call, "json")) {
        g_autofree char *text = json_take_as_text(json_pack(
            "{s:o, s:i, s:i, s:i, s:f, s:I, s:I, s:o}", "image", json_text(path), "width",
            image->width, "height", image->height, "spp", frame->passes, "seconds", frame->seconds,
            "rays", (json_int_t)ltl_frame_rays(frame), "faulty_samples", (json_int_t)faults.count,
            "substitutions", json_texts(frame->job.scene->substitutions)));
        fputs(text, stdout);
    } else if (!call->out->quiet) {
        printf("%s: %dx%d, %d spp in %.3g s, %.3g million rays a second\n", path, image->width,
               image->height, frame->passes, frame->seconds,
               1e-6 * (double)ltl_frame_rays(frame) / frame->seconds);
    }
}

static bool run(const invocation *call, GError **error)
{
    g_autoptr(experiment) source = new_experiment(call);
    if (!read_request(call, source, error))
        return false;
    g_autoptr(venue) place = venue_open(source, entry_at(source->scenes, 0), error);
    if (!place)
        return false;
    console_notices(call->out, call->words[0], place->scene);

    const entry *method = entry_at(source->methods, 0);
    bool is_timed = source->time > 0;
    int spp = is_timed ? 0 : source->spp ? source->spp : place->scene->spp;
    g_autoptr(ltl_frame) frame = venue_frame(place, &method->instance, LTL_FOR_RUN, 0, spp, error);
    if (!frame)
        return ltl_fail_at(error, "method '%s': ", method->text);
    g_autoptr(ltl_image) image = venue_image(place, error);
    console_start_bar(call->out, 1);
    if (!image || !console_render(call->out, frame, is_timed ? LTL_MOST_SPP : spp,
                                  is_timed ? source->time : (double)INFINITY, 1, error))
        return false;
    ltl_frame_resolve(frame, image);
    if (!ltl_image_write(image, option_value(call, "output"), error))
        return false;
    print_result(call, frame, image);
    open_if_asked(call, option_value(call, "output"));
    return true;
}

const command command_render = {
    .name = "render",
    .arguments = "SCENE [METHOD] -o IMAGE",
    .summary =
        "Render one image (.exr, .pfm, .hdr or .png), by default with path at the scene's size "
        "and samples",
    .example = "cornell path:sampler=sobol --spp 256 -o cornell.png",
    .fewest_words = 1,
    .most_words = 2,
    .options = (const char *const[]){"output", "spp", "time", SCENE_OPTIONS, "seed", "region",
                                     "threads", "vector", "open", NULL},
    .run = run,
};
