/* Bidirectional path tracing (Lafortune and Willems 1993; Veach and Guibas 1995).
 *
 * Each sample traces a subpath from a light and one from the eye. The strategy (s, t) makes a whole
 * path from s vertices of the first and t of the second:
 *
 *     s = 0       the eye subpath hits a light
 *     s = 1       an eye vertex samples a light (next-event estimation)
 *     t = 1       a light vertex is connected to the camera, and lands in any pixel (light tracing)
 *     s, t > 1    an eye vertex is connected to a light vertex
 *
 * Every strategy with the same s + t could have made that path, with some density p. Multiple
 * importance sampling gives the one that did the weight
 *
 *     w = h(p_s) / sum over i of h(p_i) = 1 / (w_light + 1 + w_eye)                           (37)
 *
 * where h(p) is p for the balance heuristic and p^2 for the power heuristic. w_light sums
 * h(p_i / p_s) over the strategies with fewer light vertices, and w_eye over those with fewer eye
 * vertices. Each is a recursion along its own subpath, so a weight costs O(1) (van Antwerpen 2011).
 * At a subpath's last vertex,
 *
 *     w_light or w_eye = h(p_other) (dVCM + h(p_reverse) dVC)                            (40), (41)
 *
 * p_other is the area density with which the other subpath would have sampled this vertex, and
 * p_reverse the density per steradian of its going on to the vertex before. dVCM stands for the
 * strategy that connects along this subpath's last edge, and dVC for all that connect further back.
 *
 * Symbols and equation numbers are those of Georgiev 2012, Implementing vertex connection and
 * merging, without the merging.
 */
#include "integrator/bdpt/subpath.h"
#include "render/departure.h"
#include "render/splats.h"

#include <omp.h>

struct bdpt {
    ltl_rules rules;
    int light_tracing;

    double light_paths; /* that may be connected to the camera, in a pass */
    ltl_sources sources;
    GPtrArray *light_vertices; /* for each thread, a GArray of ltl_subpath_vertex */
};

/* The MIS weights. */

static double h(const struct bdpt *self, double density)
{
    return self->rules.mis == LTL_MIS_POWER ? density * density : density;
}

/* (37), given w_light + w_eye. */
static float mis_weight(double others)
{
    return (float)(1 / (1 + others));
}

/* (40) and (41). The other subpath lies in this direction, and would sample the vertex with this
 * density per unit of area across that direction. */
static double partial_weight(const struct bdpt *self, const ltl_walk *walk,
                             const ltl_subpath_vertex *vertex, ltl_vec3 direction, double density)
{
    bool is_behind = ltl_dot(vertex->stop.vertex.normal, direction) < 0;
    float p_reverse = ltl_walk_pass_on(walk, &vertex->stop, direction).pdf;
    return h(self, density * ltl_subpath_cosine(vertex, direction)) *
           (vertex->dVCM[is_behind] + vertex->dVC * h(self, p_reverse));
}

/* The first half of the recursion (34) and (35), as a ray leaves a vertex. A delta counts as
 * density 1 in both directions, and no connection can end on it: (53) and (54). */
static bool scatter(const struct bdpt *self, ltl_subpath *subpath, const ltl_subpath_vertex *vertex)
{
    if (!ltl_path_scatter(&subpath->path))
        return false;
    ltl_vec3 direction = subpath->path.ray.direction;
    float pdf = subpath->path.pdf;
    if (pdf == LTL_DELTA) {
        subpath->dVCM = 0;
        subpath->dVC = vertex->dVC * h(self, ltl_subpath_cosine(vertex, direction));
    } else {
        subpath->dVCM = h(self, 1 / (double)pdf);
        subpath->dVC = partial_weight(self, subpath->path.walk, vertex, direction, 1 / (double)pdf);
    }
    return true;
}

/* The second half, once that ray has hit: from densities per steradian to densities per area. */
static ltl_subpath_vertex next_vertex(const struct bdpt *self, const ltl_subpath *subpath)
{
    const ltl_path *path = &subpath->path;
    ltl_subpath_vertex vertex = {path->stop, ltl_mul(subpath->start, path->throughput),
                                 .bounces = path->bounces + 1};
    double cosine = ltl_subpath_cosine(&vertex, path->ray.direction), distance = path->hit.distance;
    vertex.dVCM[0] = vertex.dVCM[1] = subpath->dVCM * h(self, distance * distance / cosine);
    vertex.dVC = subpath->dVC / h(self, cosine);
    return vertex;
}

/* The density with which light subpaths cross a unit of area at a receiver that sees this point. */
static double emission_density(const struct bdpt *self, const ltl_scene *scene, int light,
                               ltl_light_point point)
{
    int kind = ltl_scene_light(scene, light)->shape.kind;
    double density =
        ltl_sources_probability(&self->sources, light) *
        (double)ltl_departure_density(scene, light, point.normal, ltl_negate(point.direction));
    return kind == LTL_POINT || kind == LTL_SPOT ? density / (double)ltl_square(point.distance)
                                                 : density;
}

/* (31) and (32) start the recursion at a light subpath's first hit. An eye subpath could sample the
 * light from there, or hit it, unless it is a point or a direction. */
static void start_light_weights(const struct bdpt *self, const ltl_walk *walk, ltl_emitted source,
                                ltl_subpath_vertex *first)
{
    const ltl_job *job = walk->job;
    int kind = ltl_scene_light(job->scene, source.light)->shape.kind;
    bool is_delta = kind >= LTL_POINT && kind != LTL_SKY;
    double p_emit = emission_density(self, job->scene, source.light, source.point) *
                    ltl_subpath_cosine(first, source.point.direction);
    first->dVC = is_delta ? 0 : h(self, 1 / p_emit);
    first->dVCM[1] = 0;
    for (int behind = 0; behind <= first->stop.vertex.transmits; behind++) {
        ltl_stop seen =
            ltl_stop_turned(&first->stop, ltl_scale(source.point.direction, behind ? -1 : 1));
        ltl_receiver receiver = {seen.vertex.position, seen.vertex.normal};
        float p_connect = is_delta ? LTL_MODULE_OF(ltl_lights, job->lights)
                                         ->probability(job->lights.self, receiver, source.light)
                                   : ltl_walk_light_pdf(walk, &seen, source);
        first->dVCM[behind] = h(self, (double)p_connect / p_emit);
    }
}

/* The same at an eye subpath's first hit. Light tracing could find it with any of the pass's light
 * subpaths, against this pixel's one ray. */
static void start_eye_weights(const struct bdpt *self, const ltl_camera *camera, ltl_vec3 direction,
                              ltl_subpath_vertex *first)
{
    double area = ltl_camera_footprint(camera, first->stop.vertex.position, direction);
    first->dVCM[0] = first->dVCM[1] =
        h(self, self->light_paths * area / ltl_subpath_cosine(first, direction));
}

/* The strategies. */

static bool is_visible(ltl_walk *walk, const ltl_subpath_vertex *from, ltl_light_point to,
                       float offset, ltl_rgb colour)
{
    ltl_connection connection = {colour, .shadow = ltl_shadow_ray(&from->stop.vertex, to, offset)};
    return ltl_walk_is_lit(walk, &connection);
}

/* s = 0, with (43). */
static ltl_rgb hit_light(const struct bdpt *self, const ltl_subpath *subpath)
{
    const ltl_path *path = &subpath->path;
    const ltl_walk *walk = path->walk;
    ltl_emitted emitted = ltl_path_emitted(path);
    ltl_rgb colour = ltl_mul(path->throughput, emitted.radiance);
    if (emitted.light < 0 || path->bounces == 0)
        return colour;
    double p_connect = ltl_walk_light_pdf(walk, &path->stop, emitted);
    double p_emit = emission_density(self, walk->job->scene, emitted.light, emitted.point);
    double w_eye = subpath->dVC * h(self, p_emit);
    if (subpath->dVCM > 0)
        w_eye += subpath->dVCM * h(self, p_connect);
    colour = ltl_scale(colour, mis_weight(w_eye));
    ltl_credit(walk->job, emitted.light, colour);
    return colour;
}

/* s = 1, with (44) and (45). */
static ltl_rgb connect_to_light(const struct bdpt *self, ltl_walk *walk,
                                const ltl_subpath_vertex *eye)
{
    ltl_connection connection = ltl_walk_connect(walk, &eye->stop);
    if (!ltl_walk_is_lit(walk, &connection))
        return ltl_splat(0);
    bool is_delta = connection.point.pdf == LTL_DELTA;
    double p_connect = is_delta ? connection.probability : connection.light_pdf;
    double p_emit = emission_density(self, walk->job->scene, connection.light, connection.point);
    double w_light = is_delta ? 0 : h(self, (double)connection.scatter_pdf / p_connect);
    double w_eye = partial_weight(self, walk, eye, connection.point.direction, p_emit / p_connect);
    ltl_rgb colour =
        ltl_scale(ltl_mul(eye->throughput, connection.reflected), mis_weight(w_light + w_eye));
    ltl_credit(walk->job, connection.light, colour);
    return colour;
}

/* t = 1, with (46). False if the sample is NaN, infinite or negative. */
static bool connect_to_camera(const struct bdpt *self, ltl_walk *walk,
                              const ltl_subpath_vertex *vertex, int light)
{
    ltl_lens_sample lens;
    if (!ltl_walk_sample_lens(walk, vertex->stop.vertex.position, &lens))
        return true;
    ltl_light_point eye = lens.eye;
    ltl_rgb colour =
        ltl_mul(vertex->throughput, ltl_walk_pass_on(walk, &vertex->stop, eye.direction).f);

    /* The pixel's footprint is 1 over the eye ray's density. */
    double area = (double)lens.footprint * self->light_paths;
    if (!is_visible(walk, vertex, eye, 0, colour))
        return true;
    double w_light = partial_weight(self, walk, vertex, eye.direction, 1 / area);
    colour = ltl_scale(colour, (float)(1 / (area * (1 + w_light))));
    ltl_credit(walk->job, light, colour);
    return ltl_film_splat(walk->job->film, &lens, colour);
}

/* s, t > 1. */
static ltl_rgb connect_vertices(const struct bdpt *self, ltl_walk *walk,
                                const ltl_subpath_vertex *eye, const ltl_subpath_vertex *light)
{
    const ltl_vertex *far = &light->stop.vertex;
    ltl_vec3 between =
        ltl_sub(ltl_along(far->position, far->geometric, -far->offset), eye->stop.vertex.position);
    ltl_light_point point = {ltl_normalise(between), ltl_length(between), far->geometric, 0};
    ltl_vec3 back = ltl_negate(point.direction);
    ltl_response at_eye = ltl_walk_respond(walk, &eye->stop, point.direction);
    if (ltl_is_black(at_eye.f))
        return at_eye.f;
    float falloff = ltl_ratio(1, ltl_square(point.distance));
    ltl_rgb sent = ltl_mul(light->throughput, ltl_walk_pass_on(walk, &light->stop, back).f);
    ltl_rgb colour = ltl_scale(ltl_mul(ltl_mul(eye->throughput, at_eye.f), sent),
                               fabsf(ltl_dot(eye->stop.vertex.normal, point.direction)) * falloff);
    if (!is_visible(walk, eye, point, far->offset, colour))
        return ltl_splat(0);
    float light_pdf = ltl_walk_respond(walk, &light->stop, back).pdf;
    double w_light = partial_weight(self, walk, light, back, at_eye.pdf * falloff);
    double w_eye = partial_weight(self, walk, eye, point.direction, light_pdf * falloff);
    return ltl_scale(colour, mis_weight(w_light + w_eye));
}

/* The two subpaths. */

/* Fills `vertices`, and sets the light that they come from. False if the sample is NaN, infinite or
 * negative. */
static bool trace_light_subpath(const struct bdpt *self, ltl_walk *walk, GArray *vertices,
                                int *light)
{
    g_array_set_size(vertices, 0);
    if (self->sources.count == 0)
        return true;
    *light = ltl_sources_choose(&self->sources, ltl_lights_number(ltl_walk_draw(walk)));
    ltl_departure start = ltl_depart(walk->job->scene, *light, ltl_walk_draw(walk));
    ltl_rgb flux =
        ltl_scale(start.flux, (float)(1 / ltl_sources_probability(&self->sources, *light)));
    ltl_subpath subpath = {
        ltl_path_from_light(walk, start.ray, self->rules.bounces, self->rules.roulette),
        .start = flux};
    while (!ltl_is_black(flux) && ltl_path_advance(&subpath.path)) {
        ltl_subpath_vertex vertex = next_vertex(self, &subpath);
        ltl_light_point source = {ltl_negate(start.ray.direction), subpath.path.hit.distance,
                                  start.normal, 0};
        if (vertex.bounces == 1)
            start_light_weights(self, walk, (ltl_emitted){*light, .point = source}, &vertex);
        g_array_append_val(vertices, vertex);
        if (self->light_tracing && !connect_to_camera(self, walk, &vertex, *light))
            return false;
        if (!scatter(self, &subpath, &vertex))
            break;
    }
    return !ltl_path_has_failed(&subpath.path);
}

static ltl_rgb trace_eye_subpath(const struct bdpt *self, ltl_walk *walk, ltl_ray ray,
                                 const GArray *light_vertices, int light)
{
    ltl_subpath subpath = {ltl_path_from_eye(walk, ray, self->rules.bounces, self->rules.roulette),
                           .start = ltl_splat(1)};
    ltl_path *path = &subpath.path;
    ltl_subpath_vertex vertex;
    do {
        ltl_path_trace(path);
        ltl_path_add(path, hit_light(self, &subpath));
        if (!ltl_path_interact(path))
            break;
        vertex = next_vertex(self, &subpath);
        if (vertex.bounces == 1)
            start_eye_weights(self, &walk->job->scene->camera, ray.direction, &vertex);
        ltl_path_add(path, connect_to_light(self, walk, &vertex));
        int usable = MIN((int)light_vertices->len, self->rules.bounces - vertex.bounces);
        for (int i = 0; i < usable; i++) {
            ltl_rgb colour = connect_vertices(
                self, walk, &vertex, &g_array_index(light_vertices, ltl_subpath_vertex, i));
            ltl_credit(walk->job, light, colour);
            ltl_path_add(path, colour);
        }
    } while (scatter(self, &subpath, &vertex));
    return path->radiance;
}

static ltl_rgb radiance(const struct bdpt *self, ltl_walk *walk, ltl_ray ray)
{
    GArray *light_vertices = self->light_vertices->pdata[omp_get_thread_num()];
    ltl_walk from_light = {walk->job, walk->id, .log = walk->log};
    from_light.id.stream.purpose |= LTL_FOR_LIGHT_PATHS;
    from_light.id.draw = 0;
    int light = -1;
    bool is_valid = trace_light_subpath(self, &from_light, light_vertices, &light);
    ltl_rgb sum = trace_eye_subpath(self, walk, ray, light_vertices, light);
    walk->rays += from_light.rays;
    return is_valid ? sum : ltl_splat(NAN);
}

LTL_TRACE_EACH_SAMPLE(radiance);

static bool prepare(void *state, const ltl_job *job, GError **error)
{
    struct bdpt *self = state;
    self->light_paths = self->light_tracing ? (double)job->region.width * job->region.height : 0;
    self->light_vertices = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int thread = 0; thread < job->threads; thread++)
        g_ptr_array_add(self->light_vertices,
                        g_array_new(FALSE, FALSE, sizeof(ltl_subpath_vertex)));
    return ltl_rules_prepare(self, job, error) && ltl_sources_init(&self->sources, job, error) &&
           (!self->light_tracing || ltl_splats_prepare(job->film, error));
}

static void release(void *state)
{
    struct bdpt *self = state;
    ltl_sources_clear(&self->sources);
    g_clear_pointer(&self->light_vertices, g_ptr_array_unref);
}

static const ltl_parameter parameters[] = {
    {"mis", LTL_CHOICE, offsetof(ltl_rules, mis), "power",
     .choices = (const char *const[]){"power", "balance", NULL},
     .meaning = "How the strategies share a path"},
    {"light-tracing", LTL_SWITCH, offsetof(struct bdpt, light_tracing), "on",
     .meaning = "Connect light subpaths to the camera too"},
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
    .resumes = true,
};
