#include "run/probe.h"

#include "run/render_loop.h"

/* A lone pass is slow, so more follow. */
bool probe(loaded_scene *loaded, const ltl_instance *method, int spp, double seconds,
           method_speed *found, GError **error)
{
    if (!spp && external_command_of(method))
        spp = LTL_MOST_SPP; /* only a limit on the samples that it is timed with */
    g_autoptr(ltl_frame) frame =
        loaded_scene_warm_up(loaded, method, error)
            ? loaded_scene_frame(loaded, method, LTL_FOR_PROBE, 0, spp, error)
            : NULL;
    if (frame && external_command_of(method)) {
        external_speed speed;
        if (!external_time(loaded->exported, external_command_of(method), &frame->job, &speed,
                           error))
            return false;
        *found = (method_speed){0, speed.pass, speed.loading, 0};
        return true;
    }
    if (!frame || !ltl_frame_run(frame, 1, error))
        return false;
    g_autoptr(ltl_image) image = loaded_scene_image(loaded, error);
    if (!image)
        return false;
    double first = frame->pass_seconds,
           fixed = frame->seconds - first + timed_resolve(frame, image);
    seconds = fmax(seconds, fmin(first * spp / 32, 1));
    int more = (int)fmin(seconds / first, spp ? spp - 1 : 1000);
    if (more > 0 && !ltl_frame_run(frame, more, error))
        return false;
    g_autoptr(GBytes) saved = ltl_frame_save(frame);
    *found = (method_speed){fixed, more > 0 ? (frame->pass_seconds - first) / more : first, 0,
                            saved ? g_bytes_get_size(saved) : 0};
    return true;
}
