/* An integrator: how much light comes back along an eye ray?
 *
 *     ltlab check NAME.c
 *     ltlab converge cornell path-simple NAME --plugin NAME.c
 *     ltlab render cornell NAME --plugin NAME.c --trace 128,128,0
 *
 * The steps are in render/walk.h. It takes one path at a time, so compare its speed with
 * path-simple's, not with path's.
 */
#include "integrator/rules.h"

/* Shadow rays find all light that they can, so a scattered ray counts only what they cannot. */
static ltl_rgb radiance(const ltl_rules *rules, ltl_walk *walk, ltl_ray ray)
{
    ltl_rgb sum = ltl_splat(0), throughput = ltl_splat(1);
    ltl_scatter scatter = {.pdf = LTL_DELTA};
    ltl_stop stop = {0};
    for (int bounces = 0; !ltl_is_black(throughput); bounces++) {
        ltl_hit hit = ltl_walk_trace(walk, ray);
        ltl_emitted emitted = ltl_walk_emitted(walk, ray, hit);
        if (scatter.pdf == LTL_DELTA || emitted.light == stop.unsampled_light)
            sum = ltl_add(sum, ltl_mul(throughput, emitted.radiance));
        if (hit.primitive < 0 || bounces == rules->bounces)
            break;

        stop = ltl_walk_stop(walk, ray, hit);
        ltl_connection connection = ltl_walk_connect(walk, &stop);
        if (ltl_walk_is_lit(walk, &connection))
            sum = ltl_add(sum, ltl_mul(throughput, connection.reflected));

        ltl_vec4 u = ltl_walk_draw(walk);
        scatter = ltl_walk_scatter(walk, &stop, u);
        throughput = ltl_mul(throughput, scatter.weight);
        float survival = rules->roulette ? ltl_survival(throughput, 1, bounces + 1) : 1;
        if (!ltl_is_sound(scatter.incoming, throughput))
            return ltl_splat(NAN); /* so that the fault is counted */
        if (u.w >= survival)
            break;
        throughput = ltl_scale(throughput, 1 / survival);
        ltl_walk_note(walk, "throughput", throughput); /* for --trace */
        ray = ltl_walk_leave(&stop, scatter.incoming);
    }
    return sum;
}

LTL_TRACE_EACH_SAMPLE(radiance);

static const ltl_parameter parameters[] = {LTL_RULES_OF_LENGTH, LTL_RULES_OF_MODULES, {0}};

static const ltl_integrator descriptor = {
    .module = {.name = "NAME",
               .summary = "Path tracing with shadow rays, and no MIS",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .size = sizeof(ltl_rules),
               .prepare = ltl_rules_prepare},
    LTL_INTEGRATOR_FUNCTIONS,
};

LTL_PLUGIN(descriptor);
