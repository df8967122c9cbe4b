#include "render/walk.h"

#include "render/directions.h"
#include "render/stage.h"

ltl_vec4 ltl_walk_draw(ltl_walk *walk)
{
    ltl_instance sampler = walk->job->sampler;
    ltl_vec4 u = LTL_MODULE_OF(ltl_sampler, sampler)->draw(sampler.self, walk->id);
    walk->id.draw++;
    return u;
}

ltl_ray ltl_walk_start(ltl_walk *walk)
{
    const ltl_camera *camera = &walk->job->scene->camera;
    int pixel = (int)walk->id.pixel;
    ltl_vec4 u = ltl_walk_draw(walk);
    u.x = ltl_filter_offset(camera->filter_x, u.x);
    u.y = ltl_filter_offset(camera->filter_y, u.y);
    return ltl_camera_ray(camera, pixel % camera->width, pixel / camera->width, u);
}

ltl_hit ltl_walk_trace(ltl_walk *walk, ltl_ray ray)
{
    walk->rays++;
    return ltl_stage_trace(walk->job->stage, ray, LTL_NEAREST);
}

ltl_emitted ltl_walk_emitted(const ltl_walk *walk, ltl_ray ray, ltl_hit hit)
{
    const ltl_scene *scene = walk->job->scene;
    ltl_emitted emitted = {
        .light = hit.primitive < 0 ? scene->sky : ltl_scene_primitive(scene, hit.primitive)->light,
        .point = {.direction = ray.direction, .distance = hit.distance}};
    if (emitted.light < 0)
        return emitted;
    const ltl_light *light = ltl_scene_light(scene, emitted.light);
    if (hit.primitive >= 0)
        emitted.point.normal =
            ltl_shape_normal(&light->shape, ltl_along(ray.origin, ray.direction, hit.distance));
    emitted.radiance = ltl_light_emission(light, emitted.point.normal, ray.direction);
    return emitted;
}

static ltl_receiver receiver_at(const ltl_stop *stop)
{
    return (ltl_receiver){stop->vertex.position, stop->vertex.normal};
}

float ltl_walk_light_pdf(const ltl_walk *walk, const ltl_stop *from, ltl_emitted emitted)
{
    const ltl_job *job = walk->job;
    if (emitted.light == from->unsampled_light)
        return 0;
    float probability = LTL_MODULE_OF(ltl_lights, job->lights)
                            ->probability(job->lights.self, receiver_at(from), emitted.light);
    if (emitted.light == job->scene->sky)
        return probability * LTL_SKY_PDF;
    const ltl_shape *shape = &ltl_scene_light(job->scene, emitted.light)->shape;
    return probability * LTL_MODULE_OF(ltl_points, job->points)
                             ->pdf(job->points.self, shape, from->vertex.position, emitted.point);
}

ltl_stop ltl_walk_stop(const ltl_walk *walk, ltl_ray ray, ltl_hit hit)
{
    const ltl_scene *scene = walk->job->scene;
    const ltl_primitive *primitive = ltl_scene_primitive(scene, hit.primitive);
    const ltl_instance *material = &ltl_scene_material_at(scene, primitive->material)->instance;
    bool transmits = LTL_MODULE_OF(ltl_material, *material)->transmits;
    ltl_contact contact =
        ltl_contact_near(&primitive->shape, ltl_along(ray.origin, ray.direction, hit.distance));
    const ltl_vec3 *normals = &g_array_index(scene->normals, ltl_vec3, 0);
    const int *vertex = primitive->vertex;
    ltl_vec3 normal =
        ltl_shading_normal(contact, normals[vertex[0]], normals[vertex[1]], normals[vertex[2]]);
    return (ltl_stop){
        ltl_vertex_at(contact, normal, primitive->shape.offset, ray.direction, transmits), material,
        transmits ? primitive->light : -1};
}

static ltl_response respond(const ltl_job *job, const ltl_stop *stop, ltl_vec3 incoming)
{
    const ltl_material *material = LTL_MODULE_OF(ltl_material, *stop->material);
    const ltl_directions *directions = ltl_directions_of(job);
    ltl_surface surface = stop->vertex.surface;
    ltl_response response = material->evaluate(stop->material->self, surface, incoming);
    if (!directions)
        return response;
    ltl_lobes lobes = material->lobes(stop->material->self, surface);
    return ltl_replace_pdf(response, lobes, incoming,
                           directions->pdf(job->directions.self, surface, lobes, incoming));
}

ltl_connection ltl_walk_connect(ltl_walk *walk, const ltl_stop *stop)
{
    const ltl_job *job = walk->job;
    const ltl_vertex *vertex = &stop->vertex;
    ltl_vec4 u = ltl_walk_draw(walk);
    if (ltl_scene_light_count(job->scene) == 0)
        return (ltl_connection){0};
    ltl_light_choice choice =
        LTL_MODULE_OF(ltl_lights, job->lights)
            ->choose(job->lights.self, receiver_at(stop), ltl_lights_number(u));
    const ltl_light *light = ltl_scene_light(job->scene, choice.light);
    ltl_vec2 u_point = {u.x, u.y};
    ltl_light_point point =
        light->shape.kind >= LTL_POINT
            ? ltl_unshaped_sample(&light->shape, vertex->position, u_point)
            : LTL_MODULE_OF(ltl_points, job->points)
                  ->sample(job->points.self, &light->shape, vertex->position, u_point);
    if (choice.light == stop->unsampled_light || ltl_vertex_blocks(vertex, point.direction))
        return (ltl_connection){0};

    ltl_vec3 incoming = ltl_to_local(ltl_basis_around(vertex->normal), point.direction);
    ltl_response response = respond(job, stop, incoming);
    ltl_rgb reflected = ltl_mul(response.f, ltl_arriving(light, point));
    return (ltl_connection){ltl_scale(reflected, fabsf(incoming.z) * choice.weight),
                            point.pdf * choice.probability, response.pdf,
                            ltl_shadow_ray(vertex, point, light->shape.offset)};
}

bool ltl_walk_is_lit(ltl_walk *walk, const ltl_connection *connection)
{
    if (ltl_is_black(connection->reflected))
        return false;
    if (!ltl_is_sound(connection->shadow.direction, connection->reflected))
        return true; /* so that the fault is seen */
    walk->rays++;
    return ltl_stage_trace(walk->job->stage, connection->shadow, LTL_ANY).primitive < 0;
}

ltl_scatter ltl_walk_scatter(const ltl_walk *walk, const ltl_stop *stop, ltl_vec4 u)
{
    const ltl_job *job = walk->job;
    const ltl_material *material = LTL_MODULE_OF(ltl_material, *stop->material);
    const ltl_directions *directions = ltl_directions_of(job);
    ltl_surface surface = stop->vertex.surface;
    ltl_scatter scatter =
        material->sample(stop->material->self, surface, (ltl_vec3){u.x, u.y, u.z});
    if (directions) {
        ltl_lobes lobes = material->lobes(stop->material->self, surface);
        ltl_vec3 incoming = directions->sample(job->directions.self, surface, lobes,
                                               ltl_directions_numbers(u, lobes));
        scatter = ltl_replace_scatter(scatter, lobes, u.z, incoming, respond(job, stop, incoming));
    }
    scatter.incoming = ltl_leaving(&stop->vertex, scatter.incoming);
    if (ltl_vertex_blocks(&stop->vertex, scatter.incoming))
        scatter.weight = ltl_splat(0);
    return scatter;
}

ltl_ray ltl_walk_leave(const ltl_stop *stop, ltl_vec3 direction)
{
    return (ltl_ray){ltl_vertex_origin(&stop->vertex, direction), direction, INFINITY};
}
