#include "spec/budget.h"

static double seconds_spent(const ltl_frame *frame)
{
    return frame->seconds;
}

static double rays_spent(const ltl_frame *frame)
{
    return (double)ltl_frame_rays(frame) / frame->job.region.width / frame->job.region.height;
}

const budget_kind budget_kinds[] = {
    {"spp", "spp", "spp", 1, LTL_MOST_SPP, 16, false, NULL},
    {"time", "seconds", "s", 1e-3, 1e7, 0.1, true, seconds_spent},
    {"rays", "rays", "rays a pixel", 1, 1e10, 128, false, rays_spent},
    {0},
};
