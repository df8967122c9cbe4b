#include "integrator/bdpt/subpath.h"

bool ltl_subpath_scatter(ltl_subpath *subpath, const ltl_rules *rules, ltl_walk *walk,
                         const ltl_stop *stop, float *pdf)
{
    ltl_vec4 u = ltl_walk_draw(walk);
    ltl_scatter scatter =
        subpath->is_from_light ? ltl_walk_carry(walk, stop, u) : ltl_walk_scatter(walk, stop, u);
    subpath->throughput = ltl_mul(subpath->throughput, scatter.weight);
    subpath->eta2 *= subpath->is_from_light ? 1 : ltl_square(scatter.eta);
    if (!ltl_is_sound(scatter.incoming, subpath->throughput)) {
        subpath->throughput = ltl_splat(NAN);
        return false;
    }
    float survival =
        rules->roulette ? ltl_survival(subpath->throughput, subpath->eta2, subpath->bounces) : 1;
    if (ltl_is_black(subpath->throughput) || u.w >= survival)
        return false;
    subpath->throughput = ltl_scale(subpath->throughput, 1 / survival);
    subpath->ray = ltl_walk_leave(stop, scatter.incoming);
    *pdf = scatter.pdf;
    return true;
}
