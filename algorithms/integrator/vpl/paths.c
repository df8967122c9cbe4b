/* Light paths, from Sobol points. Each leaves a VPL on its light and at every rough hit. */
#include "integrator/vpl/vpl.h"

#include <gsl/gsl_statistics_float.h>

#include "render/adjoint.h"

extern const ltl_sampler ltl_sampler_sobol;

typedef struct {
    int light;
    ltl_sample_id id;
} start;

/* All paths share one stream, and one of its numbers picks the light. When the probabilities
 * shift, paths jump from light to light. */
static void start_from_one_stream(ltl_vpl_order order, ltl_stream stream, GArray *starts)
{
    uint64_t first = ((uint64_t)order.pass * (uint64_t)order.set_count + (uint64_t)order.set) *
                     (uint64_t)order.paths;
    for (uint64_t path = first; path < first + (uint64_t)order.paths; path++) {
        start next = {.id = {stream, (uint32_t)(path >> 32), (uint32_t)path, 0}};
        ltl_vec4 u = ltl_sampler_sobol.draw(NULL, next.id);
        next.light = ltl_sources_choose(order.sources, ltl_lights_number(u));
        g_array_append_val(starts, next);
    }
}

/* Light i starts floor(N p_i + u_i) paths from a stream of its own. When the probabilities shift,
 * it only gains or loses its last few. These streams are frozen, so a pass can stand for the frame.
 */
static void start_from_each_light(ltl_vpl_order order, ltl_stream stream, GArray *starts)
{
    stream.frame = (uint32_t)order.pass;
    for (int light = 0; light < order.sources->count; light++) {
        double u = ltl_random_bits(stream, (uint32_t)light, 2, 0).x * 0x1p-32 +
                   (double)order.set / order.set_count;
        double due = order.paths * ltl_sources_probability(order.sources, light);
        for (uint32_t k = 0; k < (uint32_t)(due + (u - floor(u))); k++) {
            start next = {light, {stream, (uint32_t)light, (uint32_t)order.set << 16 | k, 0}};
            g_array_append_val(starts, next);
        }
    }
}

static gint by_light(gconstpointer a, gconstpointer b)
{
    return ((const start *)a)->light - ((const start *)b)->light;
}

static ltl_vpl on_the_light(const ltl_scene *scene, int light, ltl_departure leaving)
{
    ltl_vpl vpl = {*ltl_scene_light(scene, light), leaving.normal, .light = light};
    ltl_shape *shape = &vpl.lamp.shape;
    if (shape->kind < LTL_POINT) {
        *shape = (ltl_shape){leaving.ray.origin, .kind = LTL_POINT};
        vpl.lamp.emission = ltl_scale(leaving.flux, 1 / LTL_PI);
    } else if (shape->kind == LTL_SKY) {
        *shape = (ltl_shape){.b = ltl_negate(leaving.ray.direction), .kind = LTL_DISTANT};
        vpl.lamp.emission = ltl_scale(leaving.flux, 1 / ltl_scene_cross_section(scene));
    }
    vpl.lamp.two_sided = true;
    return vpl;
}

static ltl_vpl on_a_surface(const ltl_stop *stop, ltl_rgb flux, int bounces, int light)
{
    const ltl_vertex *vertex = &stop->vertex;
    ltl_shape point = {ltl_along(vertex->position, vertex->geometric, -vertex->offset),
                       .offset = vertex->offset, .kind = LTL_POINT};
    return (ltl_vpl){{point, flux, true}, vertex->geometric, *stop, bounces, light};
}

/* The eye's own vertex takes one of the bounces. */
static bool follow(ltl_array *vpls, ltl_walk *walk, ltl_departure leaving, int light,
                   GError **error)
{
    const ltl_rules *rules = walk->job->integrator.self;
    ltl_rgb throughput = ltl_splat(1);
    ltl_ray ray = leaving.ray;
    for (int bounces = 1; bounces < rules->bounces && !ltl_is_black(leaving.flux); bounces++) {
        ltl_hit hit = ltl_walk_trace(walk, ray);
        if (hit.primitive < 0)
            break;
        ltl_stop stop = ltl_walk_stop(walk, ray, hit);
        ltl_vec4 u = ltl_walk_draw(walk);
        ltl_scatter scatter = ltl_walk_carry(walk, &stop, u);
        ltl_vpl vpl = on_a_surface(&stop, ltl_mul(leaving.flux, throughput), bounces, light);
        throughput = ltl_mul(throughput, scatter.weight);
        bool is_sound = ltl_is_sound(scatter.incoming, throughput);
        if (!is_sound) /* so that the fault is seen */
            vpl.lamp.emission = ltl_splat(NAN);
        bool is_rough = scatter.pdf != LTL_DELTA ||
                        stop.material->lobes(stop.values, stop.vertex.surface).chance > 0;
        if ((is_rough || !is_sound) && !ltl_array_add(vpls, &vpl, 1, error))
            return false;
        float survival = rules->roulette ? ltl_survival(throughput, 1, bounces) : 1;
        if (!is_sound || ltl_is_black(throughput) || u.w >= survival)
            break;
        throughput = ltl_scale(throughput, 1 / survival);
        ray = ltl_walk_leave(&stop, scatter.incoming);
    }
    return true;
}

bool ltl_vpls_make(ltl_array *vpls, ltl_vpl_order order, uint64_t *rays, GError **error)
{
    ltl_job job = *order.job;
    const ltl_rules *rules = job.integrator.self;
    job.sampler = (ltl_instance){&ltl_sampler_sobol.module, NULL};
    job.stream.purpose |= LTL_FOR_LIGHT_PATHS;
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(start));
    if (order.sources->count > 0)
        (rules->streams == LTL_PER_LIGHT ? start_from_each_light
                                         : start_from_one_stream)(order, job.stream, starts);
    g_array_sort(starts, by_light);
    vpls->len = 0;
    for (guint i = 0, direct = 0; i < starts->len; i++) {
        start next = g_array_index(starts, start, i);
        next.id.draw = 1;
        ltl_walk walk = {&job, next.id, 0, NULL};
        ltl_departure leaving = ltl_depart(job.scene, next.light, ltl_walk_draw(&walk));

        /* By the number of paths that was due, not the number drawn, or the mean would be wrong. */
        float weight =
            (float)(1 / (order.paths * ltl_sources_probability(order.sources, next.light)));
        ltl_vpl vpl = on_the_light(job.scene, next.light, leaving);
        vpl.lamp.emission = ltl_scale(vpl.lamp.emission, weight);
        leaving.flux = ltl_scale(leaving.flux, weight);

        /* One shadow ray serves all paths from a point or a direction. */
        int kind = ltl_scene_light(job.scene, next.light)->shape.kind;
        if (i > 0 && g_array_index(starts, start, i - 1).light == next.light && kind >= LTL_POINT &&
            kind != LTL_SKY) {
            ltl_rgb *emission = &ltl_array_at(vpls, ltl_vpl, direct).lamp.emission;
            *emission = ltl_add(*emission, vpl.lamp.emission);
        } else {
            direct = vpls->len;
            if (!ltl_array_add(vpls, &vpl, 1, error))
                return false;
        }
        if (!follow(vpls, &walk, leaving, next.light, error))
            return false;
        *rays += walk.rays;
    }
    return true;
}

/* From a light's first hit to the next, so that it measures the rooms and not the lamps. */
float ltl_typical_step(const ltl_job *job, GError **error)
{
    enum { PATHS = 256 };
    ltl_job fixed = {job->scene, job->stage, .sampler = {&ltl_sampler_sobol.module, NULL}};
    g_auto(ltl_sources) by_power = {0};
    if (!ltl_sources_init(&by_power, &fixed, error))
        return -1;
    float steps[PATHS];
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
            steps[count++] = hit.distance;
        *job->rays += walk.rays;
    }
    return count ? (float)gsl_stats_float_median(steps, 1, count)
                 : sqrtf(ltl_scene_cross_section(job->scene));
}
