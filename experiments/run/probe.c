#include "run/probe.h"

/* A lone pass is slow, so more follow. */
bool probe(loaded_scene *place, const ltl_instance *method, int spp, double seconds, probed *found,
           GError **error)
{
    g_autoptr(ltl_frame) frame =
        loaded_scene_warm_up(place, method, error)
            ? loaded_scene_frame(place, method, LTL_FOR_PROBE, 0, spp, error)
            : NULL;
    if (frame && external_command_of(method)) {
        external_pace pace;
        if (!external_time(place->stand, external_command_of(method), &frame->job, &pace, error))
            return false;
        double loading = pace.loading * (log2(spp) + 1) / (2.0 * spp); /* once for each budget */
        *found = (probed){0, pace.pass + loading};
        return true;
    }
    if (!frame || !ltl_frame_run(frame, 1, error))
        return false;
    double first = frame->pass_seconds, preparing = frame->seconds - first;
    seconds = fmax(seconds, fmin(first * spp / 32, 1));
    int more = (int)fmin(seconds / first, spp ? spp - 1 : 1000);
    if (more > 0 && !ltl_frame_run(frame, more, error))
        return false;
    *found = (probed){preparing, more > 0 ? (frame->pass_seconds - first) / more : first};
    return true;
}
