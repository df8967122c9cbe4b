/* A diffuse base under a clear coat:
 *
 *     f = the coat's GGX reflection + T(outgoing) T(incoming) rho / (pi eta^2) (1 + x + x^2 + ...)
 *
 * T is the share of light that crosses the coat. The coat sends a share R of the base's light back
 * down, so x = rho R, and each return darkens and deepens the colour, as water does a stone.
 *
 * A diffuse base forgets where light came from, so a walk between the layers falls into these
 * independent factors. Under a rough coat each is estimated from a random facet of its own, which
 * leaves their product unbiased. Under a smooth one they are known.
 */
#include "material/coat.h"

struct coateddiffuse {
    float seed;
    ltl_rgb reflectance;
    float eta, thickness, roughness;
    int remap, maxdepth, darkening;
};

LTL_INLINE ltl_coat coat_of(const struct coateddiffuse *self)
{
    return ltl_coat_of(self->eta, ltl_ggx_alpha(self->roughness, self->remap), self->thickness);
}

typedef struct {
    float returned; /* R */
    float admitted; /* the mean share of light that the coat lets in */
} means;

/* Gauss-Legendre sums over the cosine-weighted hemisphere: inside the coat past the critical
 * angle, where all is reflected, and outside it for the rest. */
LTL_INLINE means means_of(ltl_coat coat)
{
    const float nodes[] = {0.0694318f, 0.3300095f, 0.6699905f, 0.9305682f};
    const float weights[] = {0.1739274f, 0.3260726f, 0.3260726f, 0.1739274f};
    float inverse2 = 1 / ltl_square(coat.eta), critical = ltl_safe_sqrt(1 - inverse2);
    means sum = {0, 0};
    LTL_UNROLL
    for (int i = 0; i < 4; i++) {
        float weight = 2 * nodes[i] * weights[i], reflected = ltl_coat_reflectance(coat, nodes[i]);
        sum.returned +=
            weight * ((1 - inverse2) * ltl_square(ltl_coat_clearness(coat, critical * nodes[i])) +
                      inverse2 * reflected * ltl_square(ltl_coat_crossing(coat, nodes[i])));
        sum.admitted += weight * (1 - reflected);
    }
    /* A fit for a rough coat, which serves only past the returns that are estimated. */
    sum.returned /= 1 + 5 / coat.eta * ltl_pow(coat.alpha, 1.75f);
    return sum;
}

/* An estimate of T. */
LTL_INLINE float transmitted(ltl_coat coat, float cosine, ltl_vec2 u)
{
    ltl_vec3 outside = {ltl_safe_sqrt(1 - cosine * cosine), 0, cosine};
    ltl_coat_step step = ltl_coat_enter(coat, outside, u);
    return step.weight * ltl_coat_clearness(coat, step.direction.z);
}

/* G, with the absorption up and down, for light that meets a facet at this cosine. `lean` is the
 * height of the facet's unit tangent in the plane of incidence. */
LTL_INLINE float round_trip(ltl_coat coat, float facet_z, float lean, float cosine)
{
    float aside = lean * ltl_safe_sqrt(1 - cosine * cosine);
    float up = cosine * facet_z + aside, down = cosine * facet_z - aside;
    float alpha2 = ltl_square(coat.alpha);
    float masking =
        2 * up * down /
        (sqrtf(ltl_mix(alpha2, 1, up * up)) * down + sqrtf(ltl_mix(alpha2, 1, down * down)) * up);
    float trip = masking * ltl_coat_clearness(coat, up * down / (up + down));
    return ltl_min(up, down) > 0 ? trip : 0;
}

/* An estimate of R, the integral of D(facet) F G cos / pi over facets and the directions that meet
 * them. One facet is tried both past the critical angle and within it, so R has little noise. */
LTL_INLINE float returned(ltl_coat coat, ltl_vec2 u, ltl_vec2 v)
{
    float tan2 = ltl_square(coat.alpha) * u.x / (1 - u.x), facet_z = 1 / sqrtf(1 + tan2);
    float lean = facet_z * sqrtf(tan2) * ltl_turn(u.y).cos, inverse2 = 1 / ltl_square(coat.eta);
    float total = round_trip(coat, facet_z, lean, sqrtf((1 - inverse2) * v.x));
    float partial = round_trip(coat, facet_z, lean, ltl_cosine_beyond(v.y, coat.eta));
    return ((1 - inverse2) * total + inverse2 * 2 * v.y * ltl_fresnel(v.y, coat.eta) * partial) /
           facet_z;
}

/* rho (1 + x + x^2 + ...), from its last term inwards. */
LTL_INLINE ltl_rgb darkened(const struct coateddiffuse *self, ltl_coat coat, float mean_returned)
{
    enum { ESTIMATES = 4 }; /* all that the default maxdepth needs */
    ltl_rgb rho = self->reflectance, x = ltl_scale(rho, mean_returned);
    int returns = (self->maxdepth >> 1) - 1;
    float terms = (float)(returns > ESTIMATES ? returns - ESTIMATES + 1 : 1);
    ltl_rgb sum = {ltl_geometric_sum(x.x, terms), ltl_geometric_sum(x.y, terms),
                   ltl_geometric_sum(x.z, terms)};
    LTL_UNROLL
    for (int i = ESTIMATES; i > 0; i--) {
        float estimate = returned(coat, ltl_coat_numbers(self->seed, 2 * i),
                                  ltl_coat_numbers(self->seed, 2 * i + 1));
        float share = coat.alpha > 0 ? estimate : mean_returned;
        sum = ltl_along(ltl_splat(1), ltl_mul(rho, sum), i <= returns ? share : 0);
    }
    return ltl_mul(rho, sum);
}

/* The lower direction always takes the first numbers, so even one estimate is reciprocal. */
LTL_INLINE ltl_rgb base(const struct coateddiffuse *self, float cos_out, float cos_in)
{
    ltl_coat coat = coat_of(self);
    means mean = means_of(coat);
    float in = (1 - ltl_coat_reflectance(coat, cos_in)) * ltl_coat_crossing(coat, cos_in);
    float out = (1 - ltl_coat_reflectance(coat, cos_out)) * ltl_coat_crossing(coat, cos_out);
    float estimate = transmitted(coat, ltl_min(cos_out, cos_in), ltl_coat_numbers(self->seed, 0)) *
                     transmitted(coat, ltl_max(cos_out, cos_in), ltl_coat_numbers(self->seed, 1));
    float both = coat.alpha > 0 ? estimate : in * out;
    return ltl_select(
        self->darkening,
        ltl_scale(darkened(self, coat, mean.returned), both / (LTL_PI * ltl_square(coat.eta))),
        ltl_scale(ltl_scale(self->reflectance, 1 / mean.admitted), in * out / LTL_PI));
}

LTL_INLINE float coat_share(const struct coateddiffuse *self, ltl_surface surface)
{
    return ltl_coat_share(coat_of(self), surface.outgoing.z, ltl_mean(self->reflectance));
}

LTL_INLINE ltl_lobes lobes(const struct coateddiffuse *self, ltl_surface surface)
{
    float alpha = coat_of(self).alpha, share = coat_share(self, surface);
    ltl_lobes rough = ltl_ggx_lobes(alpha, 1);
    bool is_smooth = alpha < LTL_SMOOTH_ALPHA;
    return (ltl_lobes){is_smooth ? 1 - share : 1, is_smooth ? 0 : share * rough.gloss,
                       rough.exponent};
}

LTL_INLINE ltl_response evaluate(const struct coateddiffuse *self, ltl_surface surface,
                                 ltl_vec3 incoming)
{
    ltl_ggx_reflection top = ltl_ggx_reflect(coat_of(self).alpha, surface.outgoing, incoming);
    ltl_rgb f = ltl_add(base(self, surface.outgoing.z, incoming.z),
                        ltl_splat(top.f * ltl_fresnel(top.cosine, self->eta)));
    float share = coat_share(self, surface);
    return (ltl_response){ltl_select(incoming.z > 0, f, ltl_splat(0)),
                          share * top.pdf + (1 - share) * ltl_cosine_pdf(incoming)};
}

LTL_INLINE ltl_scatter sample(const struct coateddiffuse *self, ltl_surface surface, ltl_vec3 u)
{
    float alpha = coat_of(self).alpha, share = coat_share(self, surface);
    ltl_vec3 outgoing = surface.outgoing;
    ltl_vec2 square = {u.x, u.y};
    bool takes_coat = u.z >= 1 - share;
    ltl_vec3 incoming =
        ltl_select(takes_coat, ltl_reflect(outgoing, ltl_ggx_sample(alpha, outgoing, square)),
                   ltl_square_to_cosine(square));
    ltl_scatter mirror = {ltl_mirror(outgoing),
                          ltl_splat(ltl_ratio(ltl_fresnel(outgoing.z, self->eta), share)),
                          LTL_DELTA, 1};
    return ltl_select_scatter(takes_coat & (alpha < LTL_SMOOTH_ALPHA), mirror,
                              ltl_scatter_to(incoming, evaluate(self, surface, incoming)));
}

LTL_VECTORISE_MATERIAL(struct coateddiffuse, lobes, evaluate, sample);

static const ltl_parameter parameters[] = {
    {"reflectance", LTL_RGB, offsetof(struct coateddiffuse, reflectance), "0.5", 0, 1,
     .meaning = "Of the base"},
    {"eta", LTL_FLOAT, offsetof(struct coateddiffuse, eta), "1.5", 1, 10,
     .meaning = "The coat's index of refraction"},
    LTL_COAT_PARAMETERS(struct coateddiffuse),
    LTL_GGX_PARAMETERS(struct coateddiffuse),
    {"darkening", LTL_SWITCH, offsetof(struct coateddiffuse, darkening), "on",
     .meaning = "Off keeps the base's colour as it is given, which pbrt-v4 cannot"},
    {0},
};

const ltl_material ltl_material_coateddiffuse = {
    .module = {.name = "coateddiffuse",
               .summary = "Diffuse under a clear coat",
               .formula = "f = F D G / (4 cos cos) + T T rho / (pi eta^2 (1 - rho R))",
               .citation = "Saunderson 1942, Calculation of the color of pigmented plastics",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    .is_stochastic = true,
    LTL_MATERIAL_FUNCTIONS,
};
