/* Bidirectional path tracing (Lafortune and Willems 1993; Veach and Guibas 1995).
 *
 * Each sample traces one path from a light and one from the eye. Whole paths come about in four
 * ways, and multiple importance sampling shares each out among all the ways that could make it:
 *
 * - the eye path runs into a light;
 * - one of its vertices samples a light, as in path tracing;
 * - one of its vertices is joined to one of the light path's;
 * - a vertex of the light path is joined to the camera, and lands in any pixel (light tracing).
 *
 * bidirectional/subpath.h explains the weights.
 */
#include "integrator/bdpt/splats.h"
#include "integrator/bdpt/subpath.h"
#include "render/departure.h"

#include <omp.h>
#include <stdlib.h>

struct bdpt {
    ltl_rules rules;
    int light_tracing;

    double light_paths; /* that may be joined to the camera, in a pass */
    ltl_sources sources;
    ltl_splats splats;
    GPtrArray *nodes; /* for each thread, a GArray of the light path's */
};

/* The density with which light paths cross a unit of area at a receiver that sees this point. */
static double departure_density(const struct bdpt *self, const ltl_scene *scene, int light,
                                ltl_light_point point)
{
    int kind = ltl_scene_light(scene, light)->shape.kind;
    double density =
        ltl_sources_probability(&self->sources, light) *
        (double)ltl_departure_density(scene, light, point.normal, ltl_negate(point.direction));
    return kind == LTL_POINT || kind == LTL_SPOT ? density / (double)ltl_square(point.distance)
                                                 : density;
}

/* A light path's first vertex has two rivals: an eye path could sample the light from there, or,
 * unless that is a point or a direction, run into it. */
static void weigh_first_node(const struct bdpt *self, const ltl_walk *walk, ltl_emitted source,
                             ltl_node *node)
{
    const ltl_job *job = walk->job;
    int kind = ltl_scene_light(job->scene, source.light)->shape.kind;
    bool is_delta = kind >= LTL_POINT && kind != LTL_SKY;
    double own = departure_density(self, job->scene, source.light, source.point) *
                 ltl_node_cosine(node, source.point.direction);
    node->joint_earlier = is_delta ? 0 : ltl_heuristic(&self->rules, 1 / own);
    node->joint_here[1] = 0;
    for (int behind = 0; behind <= node->stop.vertex.transmits; behind++) {
        ltl_stop seen =
            ltl_stop_turned(&node->stop, ltl_scale(source.point.direction, behind ? -1 : 1));
        ltl_receiver receiver = {seen.vertex.position, seen.vertex.normal};
        float sampled = is_delta ? LTL_MODULE_OF(ltl_lights, job->lights)
                                       ->probability(job->lights.self, receiver, source.light)
                                 : ltl_walk_light_pdf(walk, &seen, source);
        node->joint_here[behind] = ltl_heuristic(&self->rules, (double)sampled / own);
    }
}

static bool is_clear(ltl_walk *walk, const ltl_node *from, ltl_light_point to, float offset,
                     ltl_rgb colour)
{
    ltl_connection connection = {colour, .shadow = ltl_shadow_ray(&from->stop.vertex, to, offset)};
    return ltl_walk_is_lit(walk, &connection);
}

/* False if the sample is faulty. */
static bool join_to_camera(const struct bdpt *self, ltl_walk *walk, const ltl_node *node, int light)
{
    const ltl_camera *camera = &walk->job->scene->camera;
    ltl_vec3 position = node->stop.vertex.position;
    ltl_vec4 u = ltl_walk_draw(walk);
    ltl_sighting seen = ltl_camera_sight(camera, position, (ltl_vec2){u.x, u.y});
    if (!seen.is_ahead || !ltl_splats_reach(&self->splats, seen.place))
        return true;
    ltl_vec3 to_eye = ltl_sub(seen.origin, position);
    ltl_light_point eye = {ltl_normalise(to_eye), .distance = ltl_length(to_eye)};
    ltl_rgb colour = ltl_mul(node->carried, ltl_walk_pass_on(walk, &node->stop, eye.direction).f);
    double rays = (double)ltl_camera_footprint(camera, position, eye.direction) * self->light_paths;
    if (!(rays > 0) || !is_clear(walk, node, eye, 0, colour))
        return true;
    double rivals = ltl_node_rivals(&self->rules, walk, node, eye.direction, 1 / rays);
    colour = ltl_scale(colour, (float)(1 / (rays * (1 + rivals))));
    ltl_credit(walk->job, light, colour);
    return ltl_splats_add(&self->splats, seen.place, colour, (ltl_vec2){u.z, u.w});
}

/* Fills `nodes`, and sets the light that they come from. False if the sample is faulty. */
static bool trace_light_path(const struct bdpt *self, ltl_walk *walk, GArray *nodes, int *light)
{
    g_array_set_size(nodes, 0);
    if (self->sources.count == 0)
        return true;
    *light = ltl_sources_choose(&self->sources, ltl_lights_number(ltl_walk_draw(walk)));
    ltl_departure start = ltl_depart(walk->job->scene, *light, ltl_walk_draw(walk));
    ltl_subpath half = {
        &self->rules,
        true,
        start.ray,
        ltl_scale(start.flux, (float)(1 / ltl_sources_probability(&self->sources, *light))),
        ltl_splat(1),
        .eta2 = 1};
    while (half.bounces < self->rules.bounces && !ltl_is_black(half.start)) {
        ltl_hit hit = ltl_walk_trace(walk, half.ray);
        if (hit.primitive < 0)
            break;
        ltl_node node = ltl_subpath_arrive(&half, walk, hit);
        ltl_light_point source = {ltl_negate(start.ray.direction), hit.distance, start.normal, 0};
        if (node.bounces == 1)
            weigh_first_node(self, walk, (ltl_emitted){*light, .point = source}, &node);
        g_array_append_val(nodes, node);
        if (self->light_tracing && !join_to_camera(self, walk, &node, *light))
            return false;
        if (!ltl_subpath_go_on(&half, walk, &node))
            break;
    }
    return !isnan(half.throughput.x);
}

/* `from` is the vertex that the eye path's ray left. */
static ltl_rgb run_into_light(const struct bdpt *self, const ltl_walk *walk,
                              const ltl_subpath *half, const ltl_node *from, ltl_hit hit)
{
    ltl_emitted emitted = ltl_walk_emitted(walk, half->ray, hit);
    ltl_rgb colour = ltl_mul(half->throughput, emitted.radiance);
    if (emitted.light < 0 || half->bounces == 0)
        return colour;
    double sampled = ltl_walk_light_pdf(walk, &from->stop, emitted);
    double departed = departure_density(self, walk->job->scene, emitted.light, emitted.point);
    double rivals = half->joint_earlier * ltl_heuristic(&self->rules, departed);
    if (half->joint_here > 0)
        rivals += half->joint_here * ltl_heuristic(&self->rules, sampled);
    colour = ltl_scale(colour, (float)(1 / (1 + rivals)));
    ltl_credit(walk->job, emitted.light, colour);
    return colour;
}

static ltl_rgb sample_light(const struct bdpt *self, ltl_walk *walk, const ltl_node *node)
{
    ltl_connection connection = ltl_walk_connect(walk, &node->stop);
    if (!ltl_walk_is_lit(walk, &connection))
        return ltl_splat(0);
    bool is_delta = connection.point.pdf == LTL_DELTA;
    double own = is_delta ? connection.probability : connection.light_pdf;
    double departed = departure_density(self, walk->job->scene, connection.light, connection.point);
    double rivals =
        ltl_node_rivals(&self->rules, walk, node, connection.point.direction, departed / own);
    if (!is_delta)
        rivals += ltl_heuristic(&self->rules, (double)connection.scatter_pdf / own);
    ltl_rgb colour =
        ltl_scale(ltl_mul(node->carried, connection.reflected), (float)(1 / (1 + rivals)));
    ltl_credit(walk->job, connection.light, colour);
    return colour;
}

static ltl_rgb join(const struct bdpt *self, ltl_walk *walk, const ltl_node *seen,
                    const ltl_node *lit)
{
    const ltl_vertex *far = &lit->stop.vertex;
    ltl_vec3 between =
        ltl_sub(ltl_along(far->position, far->geometric, -far->offset), seen->stop.vertex.position);
    ltl_light_point point = {ltl_normalise(between), ltl_length(between), far->geometric, 0};
    ltl_vec3 back = ltl_negate(point.direction);
    ltl_response received = ltl_walk_respond(walk, &seen->stop, point.direction);
    if (ltl_is_black(received.f))
        return received.f;
    float spread = ltl_ratio(1, ltl_square(point.distance));
    ltl_rgb sent = ltl_mul(lit->carried, ltl_walk_pass_on(walk, &lit->stop, back).f);
    ltl_rgb colour = ltl_scale(ltl_mul(ltl_mul(seen->carried, received.f), sent),
                               fabsf(ltl_dot(seen->stop.vertex.normal, point.direction)) * spread);
    if (!is_clear(walk, seen, point, far->offset, colour))
        return ltl_splat(0);
    float onwards = ltl_walk_respond(walk, &lit->stop, back).pdf;
    double rivals = ltl_node_rivals(&self->rules, walk, lit, back, received.pdf * spread) +
                    ltl_node_rivals(&self->rules, walk, seen, point.direction, onwards * spread);
    return ltl_scale(colour, (float)(1 / (1 + rivals)));
}

static ltl_rgb trace_eye_path(const struct bdpt *self, ltl_walk *walk, ltl_ray ray,
                              const GArray *nodes, int light)
{
    ltl_subpath half = {&self->rules, false, ray, ltl_splat(1), ltl_splat(1), .eta2 = 1};
    ltl_rgb sum = ltl_splat(0);
    ltl_node node = {0};
    do {
        ltl_hit hit = ltl_walk_trace(walk, half.ray);
        sum = ltl_add(sum, run_into_light(self, walk, &half, &node, hit));
        if (hit.primitive < 0 || half.bounces == self->rules.bounces)
            break;
        node = ltl_subpath_arrive(&half, walk, hit);
        if (node.bounces == 1) { /* light tracing is the rival of the one ray through each pixel */
            double area = ltl_camera_footprint(&walk->job->scene->camera, node.stop.vertex.position,
                                               ray.direction);
            node.joint_here[0] = node.joint_here[1] = ltl_heuristic(
                &self->rules, self->light_paths * area / ltl_node_cosine(&node, ray.direction));
        }
        sum = ltl_add(sum, sample_light(self, walk, &node));
        for (int i = 0; i < MIN((int)nodes->len, self->rules.bounces - node.bounces); i++) {
            ltl_rgb colour = join(self, walk, &node, &g_array_index(nodes, ltl_node, i));
            ltl_credit(walk->job, light, colour);
            sum = ltl_add(sum, colour);
        }
    } while (ltl_subpath_go_on(&half, walk, &node));
    return isnan(half.throughput.x) ? half.throughput : sum;
}

static ltl_rgb radiance(const struct bdpt *self, ltl_walk *walk, ltl_ray ray)
{
    GArray *nodes = self->nodes->pdata[omp_get_thread_num()];
    ltl_walk from_light = {walk->job, walk->id, .log = walk->log};
    from_light.id.stream.purpose |= LTL_FOR_LIGHT_PATHS;
    from_light.id.draw = 0;
    int light = -1;
    bool is_sound = trace_light_path(self, &from_light, nodes, &light);
    ltl_rgb sum = trace_eye_path(self, walk, ray, nodes, light);
    walk->rays += from_light.rays;
    return is_sound ? sum : ltl_splat(NAN);
}

LTL_TRACE_EACH_SAMPLE(radiance);

static bool prepare(void *state, const ltl_job *job, GError **error)
{
    struct bdpt *self = state;
    self->light_paths = self->light_tracing ? (double)job->region.width * job->region.height : 0;
    self->nodes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int thread = 0; thread < job->threads; thread++)
        g_ptr_array_add(self->nodes, g_array_new(FALSE, FALSE, sizeof(ltl_node)));
    return ltl_rules_prepare(self, job, error) && ltl_sources_init(&self->sources, job, error) &&
           ltl_splats_init(&self->splats, job, error);
}

static void release(void *state)
{
    struct bdpt *self = state;
    ltl_sources_clear(&self->sources);
    free(self->splats.sums);
    g_clear_pointer(&self->nodes, g_ptr_array_unref);
}

static void resolve(const ltl_frame *frame, ltl_image *image)
{
    const struct bdpt *self = frame->job.integrator.self;
    ltl_splats_resolve(&self->splats, frame, image);
}

static const ltl_parameter parameters[] = {
    {"mis", LTL_CHOICE, offsetof(ltl_rules, mis), "power",
     .choices = (const char *const[]){"power", "balance", NULL},
     .meaning = "How the strategies share a path"},
    {"light-tracing", LTL_SWITCH, offsetof(struct bdpt, light_tracing), "on",
     .meaning = "Join light paths to the camera too"},
    LTL_RULE_MODULE(directions, LTL_DIRECTIONS, "bsdf", "How non-delta reflection is sampled"),
    LTL_RULES_OF_LENGTH,
    LTL_RULES_OF_MODULES,
    {0},
};

const ltl_integrator ltl_integrator_bdpt = {
    .module = {.name = "bdpt",
               .summary = "Bidirectional path tracing, with MIS over all strategies",
               .formula = "L = sum over s, t of w(s, t) f(path) / p(s, t)",
               .citation = "Veach and Guibas 1995, Optimally combining sampling techniques for "
                           "Monte Carlo rendering",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .size = sizeof(struct bdpt),
               .prepare = prepare,
               .release = release},
    LTL_INTEGRATOR_FUNCTIONS,
    .resolve = resolve,
    .splits = true,
};
