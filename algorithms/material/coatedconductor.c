/* Metal under a clear coat, as two GGX lobes: the coat's own, and the metal's seen through it.
 *
 * Refraction widens the metal's lobe by eta, and a rough coat blurs it on the way in and out.
 * Light that the coat sends back down is summed as if it stayed in that lobe.
 */
#include "material/coat.h"

struct coatedconductor {
    ltl_metal metal;
    float eta, thickness, coat_roughness, metal_roughness;
    int remap;
};

typedef struct {
    ltl_coat coat;
    float metal_alpha;
    float coat_share; /* of the samples */
} layers;

LTL_INLINE layers layers_of(const struct coatedconductor *self, ltl_surface surface)
{
    ltl_coat coat = {self->eta, ltl_ggx_alpha(self->coat_roughness, self->remap), self->thickness};
    float own = coat.eta * ltl_ggx_alpha(self->metal_roughness, self->remap),
          blur = (coat.eta - 1) * coat.alpha;
    return (layers){coat, sqrtf(own * own + 0.5f * blur * blur),
                    ltl_coat_share(coat, surface.outgoing.z, 1)};
}

/* The share that is neither masked by a rough coat's facets nor trapped under the coat, having been
 * scattered past the critical angle. A fit to the albedo that random walks give. */
LTL_INLINE float escaping(const struct coatedconductor *self, float cos_out, float cos_in)
{
    float coat = ltl_ggx_alpha(self->coat_roughness, self->remap),
          metal = ltl_ggx_alpha(self->metal_roughness, self->remap);
    float sin2 = 1 - 0.5f * (cos_out * cos_out + cos_in * cos_in);
    return 1 / (1 + 1.4f * coat * (coat + 1.3f * sin2) / (1 + 1.5f * metal) +
                0.75f * metal * sin2 / (metal + 0.35f));
}

/* What the metal's lobe carries, where its facet sees the directions at `cosine`. */
LTL_INLINE ltl_rgb tint(const struct coatedconductor *self, ltl_coat coat, float cos_out,
                        float cos_in, float cosine)
{
    float out = ltl_coat_reflectance(coat, cos_out), in = ltl_coat_reflectance(coat, cos_in);
    ltl_rgb trip = ltl_scale(
        ltl_metal_reflectance(&self->metal, ltl_cosine_beyond(cosine, coat.eta), coat.eta),
        ltl_coat_crossing(coat, cos_out) * ltl_coat_crossing(coat, cos_in));
    float returned = ltl_min(out, in);
    ltl_rgb sum = {ltl_ratio(trip.x, 1 - trip.x * returned),
                   ltl_ratio(trip.y, 1 - trip.y * returned),
                   ltl_ratio(trip.z, 1 - trip.z * returned)};
    return ltl_scale(sum, (1 - out) * (1 - in) * escaping(self, cos_out, cos_in));
}

LTL_INLINE ltl_lobes lobes(const struct coatedconductor *self, ltl_surface surface)
{
    layers l = layers_of(self, surface);
    ltl_lobes coat = ltl_ggx_lobes(l.coat.alpha, l.coat_share),
              metal = ltl_ggx_lobes(l.metal_alpha, 1 - l.coat_share);
    return (ltl_lobes){coat.chance + metal.chance, metal.gloss,
                       metal.chance > 0 ? metal.exponent : coat.exponent};
}

LTL_INLINE ltl_response evaluate(const struct coatedconductor *self, ltl_surface surface,
                                 ltl_vec3 incoming)
{
    layers l = layers_of(self, surface);
    ltl_ggx_reflection top = ltl_ggx_reflect(l.coat.alpha, surface.outgoing, incoming);
    ltl_ggx_reflection low = ltl_ggx_reflect(l.metal_alpha, surface.outgoing, incoming);
    ltl_rgb f = ltl_along(ltl_splat(top.f * ltl_fresnel(top.cosine, self->eta)),
                          tint(self, l.coat, surface.outgoing.z, incoming.z, low.cosine), low.f);
    return (ltl_response){ltl_select(incoming.z > 0, f, ltl_splat(0)),
                          l.coat_share * top.pdf + (1 - l.coat_share) * low.pdf};
}

LTL_INLINE ltl_scatter sample(const struct coatedconductor *self, ltl_surface surface, ltl_vec3 u)
{
    layers l = layers_of(self, surface);
    ltl_vec3 outgoing = surface.outgoing;
    float coat_chance = l.coat.alpha < LTL_SMOOTH_ALPHA ? 0 : l.coat_share,
          chance = lobes(self, surface).chance;
    ltl_vec3 facet = ltl_ggx_sample(u.z < coat_chance ? l.coat.alpha : l.metal_alpha, outgoing,
                                    (ltl_vec2){u.x, u.y});
    ltl_vec3 incoming = ltl_reflect(outgoing, facet);

    /* Whichever lobes are smooth share the mirror direction. */
    float coat = ltl_fresnel(outgoing.z, self->eta);
    ltl_rgb mirrored = ltl_along(ltl_splat(l.coat.alpha < LTL_SMOOTH_ALPHA ? coat : 0),
                                 tint(self, l.coat, outgoing.z, outgoing.z, outgoing.z),
                                 l.metal_alpha < LTL_SMOOTH_ALPHA ? 1 : 0);
    ltl_scatter mirror = {ltl_mirror(outgoing), ltl_scale(mirrored, ltl_ratio(1, 1 - chance)),
                          LTL_DELTA, 1};
    return ltl_select_scatter(u.z < chance,
                              ltl_scatter_to(incoming, evaluate(self, surface, incoming)), mirror);
}

LTL_VECTORISE_MATERIAL(struct coatedconductor, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    LTL_METAL_PARAMETERS(struct coatedconductor, "conductor."),
    {"conductor.roughness", LTL_FLOAT, offsetof(struct coatedconductor, metal_roughness), "0", 0,
     100, .meaning = "Of the metal; 0 is perfectly smooth"},
    {"interface.roughness", LTL_FLOAT, offsetof(struct coatedconductor, coat_roughness), "0", 0,
     100, .meaning = "Of the coat"},
    {"interface.eta", LTL_FLOAT, offsetof(struct coatedconductor, eta), "1.5", 1, 10,
     .meaning = "The coat's index of refraction"},
    {"thickness", LTL_FLOAT, offsetof(struct coatedconductor, thickness), "0.01", 0, 1000,
     .meaning = "The coat's optical depth; 0 absorbs nothing"},
    {"remaproughness", LTL_SWITCH, offsetof(struct coatedconductor, remap), "on",
     .meaning = "Each GGX width is the square root of its roughness"},
    {0},
};

const ltl_material ltl_material_coatedconductor = {
    .module = {.name = "coatedconductor",
               .summary = "Metal under a clear coat, in closed form",
               .formula = "f = the coat's GGX lobe + T T M / (1 - M F) x the metal's, widened",
               .citation = "After Belcour 2018, Efficient rendering of layered materials using an "
                           "atomic decomposition with statistical operators",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .validate = ltl_metal_validate},
    LTL_MATERIAL_FUNCTIONS,
};
