#include "photons/photon_trace.h"

#include "photons/density_estimate.h"
#include "render/adjoint.h"

typedef struct {
    ltl_ray ray;
    ltl_rgb flux;
    ltl_photon_kind kind;
    int bounces;
} photon_state;

/* Photons are nearly equal, so rounding each to the nearest code would err the same way for all.
 * The number that rounds at random is not the sampler's, which is kept for the path. */
static ltl_rgbe rounded_flux(const ltl_walk *walk, ltl_rgb flux)
{
    ltl_sample_id id = walk->id;
    ltl_bits4 bits = ltl_random_bits(id.stream, id.pixel, id.sample, id.draw | 1u << 30);
    return ltl_rgbe_of(flux, ltl_unit_float(bits.x));
}

/* A mixed material that was a mirror to this photon may be diffuse to an eye ray, which needs all
 * of the light.
 */
static bool is_kept(const ltl_photon_trace_options *options, const ltl_scene *scene,
                    const photon_state *photon, ltl_hit hit, const ltl_stop *stop)
{
    bool skips_direct = options->map == LTL_CAUSTIC_MAP || options->map == LTL_SCATTERED_MAP;
    if (skips_direct && photon->kind == LTL_DIRECT_PHOTON)
        return false;
    const ltl_look *look =
        ltl_scene_look(scene, ltl_scene_primitive(scene, hit.primitive)->material);
    return !look->instance.module || ltl_stop_is_rough(stop);
}

static bool store(const ltl_photon_trace_options *options, const ltl_walk *walk,
                  const photon_state *photon, const ltl_stop *stop, ltl_array *stored,
                  GError **error)
{
    ltl_vec3 at = stop->vertex.position;
    unsigned bounces = (unsigned)MIN(photon->bounces, LTL_MOST_PHOTON_BOUNCES);
    ltl_photon record = {{at.x, at.y, at.z},
                         rounded_flux(walk, photon->flux),
                         .kind = photon->kind & 3,
                         .bounces = bounces & LTL_MOST_PHOTON_BOUNCES};
    ltl_photon_set_direction(&record, options->angles, ltl_negate(photon->ray.direction),
                             stop->vertex.geometric);
    return ltl_array_add(stored, &record, 1, error);
}

/* RGB roulette: a photon survives with the share of its strongest channel that is left, so that
 * survivors are about as strong as before. The material has already picked the lobe; separate
 * chances for diffuse and specular reflection could add up to more than 1. Late in a path the cap
 * of ltl_survival applies, or a photon would never leave a white room. */
static float survival_of(ltl_rgb before, ltl_rgb after, int bounces)
{
    return ltl_min(ltl_largest(after) / ltl_largest(before),
                   ltl_survival(ltl_splat(1), 1, bounces));
}

/* Sends the photon on from this vertex, and says whether it lives. */
static bool bounce(const ltl_photon_trace_options *options, ltl_walk *walk, const ltl_stop *stop,
                   photon_state *photon)
{
    ltl_vec4 u = ltl_walk_draw(walk);
    ltl_scatter scatter = ltl_walk_carry(walk, stop, u);
    bool is_specular = scatter.pdf == LTL_DELTA;
    if (ltl_is_black(scatter.weight) || (options->map == LTL_CAUSTIC_MAP && !is_specular))
        return false;
    ltl_rgb flux = ltl_mul(photon->flux, scatter.weight);
    bool plays = options->roulette && ltl_largest(flux) > 0;
    float survival = plays ? survival_of(photon->flux, flux, photon->bounces + 1) : 1;
    if (u.w >= survival)
        return false;
    bool is_caustic = is_specular && photon->kind != LTL_INDIRECT_PHOTON;
    *photon =
        (photon_state){ltl_walk_leave(stop, scatter.incoming), ltl_scale(flux, 1 / survival),
                       is_caustic ? LTL_CAUSTIC_PHOTON : LTL_INDIRECT_PHOTON, photon->bounces + 1};
    return true;
}

/* The photon goes straight on, and marks every later surface as being in shadow. */
static void pass_through(ltl_walk *walk, const ltl_stop *stop, photon_state *photon)
{
    walk->id.draw++; /* so that the next mix of materials is decided afresh */
    photon->ray = ltl_walk_leave(stop, photon->ray.direction);
    photon->kind = LTL_SHADOW_PHOTON;
}

static bool is_sound(const photon_state *photon)
{
    return ltl_is_sound(photon->ray.direction, photon->flux) &&
           ltl_largest(ltl_negate(photon->flux)) <= 0;
}

bool ltl_trace_photon(const ltl_photon_trace_options *options, ltl_walk *walk, ltl_departure start,
                      ltl_array *stored, GError **error)
{
    photon_state photon = {start.ray, start.flux, LTL_DIRECT_PHOTON, 0};
    const char *last_met = "its light";
    while (!ltl_is_black(photon.flux)) {
        if (!is_sound(&photon))
            return ltl_fail(error,
                            "photon %u has a NaN, infinite or negative flux or direction after "
                            "leaving %s",
                            walk->id.sample, last_met);
        ltl_hit hit = ltl_walk_trace(walk, photon.ray);
        if (hit.primitive < 0)
            break;
        ltl_stop stop = ltl_walk_stop(walk, photon.ray, hit);
        if (is_kept(options, walk->job->scene, &photon, hit, &stop) &&
            !store(options, walk, &photon, &stop, stored, error))
            return false;
        if (options->map == LTL_SHADOW_MAP)
            pass_through(walk, &stop, &photon);
        else if (photon.bounces + 1 == options->bounces || !bounce(options, walk, &stop, &photon))
            break;
        last_met = stop.material->module.name;
    }
    return true;
}
