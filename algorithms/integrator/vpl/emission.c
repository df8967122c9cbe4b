/* Where light paths start: on which light, with which Sobol points, and the VPL on the light
 * itself. */
#include "integrator/vpl/vpl.h"

#include <gsl/gsl_statistics_float.h>

/* All paths share one stream, and one of its numbers picks the light. When the probabilities
 * shift, paths jump from light to light. */
static void start_from_one_stream(ltl_vpl_set_id set, ltl_stream stream, GArray *starts)
{
    uint64_t first =
        ((uint64_t)set.pass * (uint64_t)set.set_count + (uint64_t)set.index) * (uint64_t)set.paths;
    for (uint64_t path = first; path < first + (uint64_t)set.paths; path++) {
        ltl_vpl_start next = {.id = {stream, (uint32_t)(path >> 32), (uint32_t)path, 0}};
        ltl_vec4 u = ltl_sampler_sobol.draw(NULL, next.id);
        next.light = ltl_sources_choose(set.sources, ltl_lights_number(u));
        g_array_append_val(starts, next);
    }
}

/* Light i starts floor(N p_i + u_i) paths from a stream of its own. When the probabilities shift,
 * it only gains or loses its last few. These streams are frozen, so a pass can stand for the frame.
 */
static void start_from_each_light(ltl_vpl_set_id set, ltl_stream stream, GArray *starts)
{
    stream.frame = (uint32_t)set.pass;
    for (int light = 0; light < set.sources->count; light++) {
        double u = ltl_random_bits(stream, (uint32_t)light, 2, 0).x * 0x1p-32 +
                   (double)set.index / set.set_count;
        double due = set.paths * ltl_sources_probability(set.sources, light);
        for (uint32_t k = 0; k < (uint32_t)(due + (u - floor(u))); k++) {
            ltl_vpl_start next = {light,
                                  {stream, (uint32_t)light, (uint32_t)set.index << 16 | k, 0}};
            g_array_append_val(starts, next);
        }
    }
}

static gint by_light(gconstpointer a, gconstpointer b)
{
    return ((const ltl_vpl_start *)a)->light - ((const ltl_vpl_start *)b)->light;
}

GArray *ltl_vpl_starts(ltl_vpl_set_id set, ltl_stream stream)
{
    const ltl_rules *rules = set.job->integrator.self;
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(ltl_vpl_start));
    if (set.sources->count > 0)
        (rules->streams == LTL_PER_LIGHT ? start_from_each_light
                                         : start_from_one_stream)(set, stream, starts);
    g_array_sort(starts, by_light);
    return starts;
}

ltl_vpl ltl_vpl_on_light(const ltl_scene *scene, int light, ltl_departure emitted)
{
    ltl_vpl vpl = {*ltl_scene_light(scene, light), emitted.normal, .light = light};
    ltl_shape *shape = &vpl.lamp.shape;
    if (shape->kind < LTL_POINT) {
        *shape = (ltl_shape){emitted.ray.origin, .kind = LTL_POINT};
        vpl.lamp.emission = ltl_scale(emitted.flux, 1 / LTL_PI);
    } else if (shape->kind == LTL_SKY) {
        *shape = (ltl_shape){.b = ltl_negate(emitted.ray.direction), .kind = LTL_DISTANT};
        vpl.lamp.emission = ltl_scale(emitted.flux, 1 / ltl_scene_cross_section(scene));
    }
    vpl.lamp.two_sided = true;
    return vpl;
}

/* From a light's first hit to the next, so that it measures the rooms and not the lamps. */
float ltl_median_edge_length(const ltl_job *job, GError **error)
{
    enum { PATHS = 256 };
    ltl_job fixed = {job->scene, job->stage, .sampler = {.module = &ltl_sampler_sobol.module}};
    g_auto(ltl_sources) by_power = {0};
    if (!ltl_sources_init(&by_power, &fixed, error))
        return -1;
    float lengths[PATHS];
    size_t count = 0;
    for (uint32_t path = 0; by_power.count && path < PATHS; path++) {
        ltl_walk walk = {&fixed, {.stream.purpose = LTL_FOR_SCENE, .sample = path}, 0, NULL};
        int light = ltl_sources_choose(&by_power, ltl_lights_number(ltl_walk_draw(&walk)));
        ltl_ray ray = ltl_depart(job->scene, light, ltl_walk_draw(&walk)).ray;
        ltl_hit hit = ltl_walk_trace(&walk, ray);
        if (hit.primitive >= 0) {
            ltl_stop stop = ltl_walk_stop(&walk, ray, hit);
            ltl_vec4 u = ltl_walk_draw(&walk);
            ltl_vec3 away = ltl_leaving(&stop.vertex, ltl_square_to_cosine((ltl_vec2){u.x, u.y}));
            hit = ltl_walk_trace(&walk, ltl_walk_leave(&stop, away));
        }
        if (hit.primitive >= 0)
            lengths[count++] = hit.distance;
        *job->rays += walk.rays;
    }
    return count ? (float)gsl_stats_float_median(lengths, 1, count)
                 : sqrtf(ltl_scene_cross_section(job->scene));
}
