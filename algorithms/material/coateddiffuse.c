/* A diffuse base under a clear coat:
 *
 *     f = the coat's GGX reflection + T(outgoing) T(incoming) rho / (pi eta^2) (1 + x + x^2 + ...)
 *
 * T is the share of light that crosses the coat. The coat sends a share R of the base's light back
 * down, so x = rho R, and each return darkens and deepens the colour, as water does a stone.
 */
#include "material/coat.h"

struct coateddiffuse {
    ltl_rgb reflectance;
    float eta, thickness, roughness;
    int remap, maxdepth, darkening;
};

LTL_INLINE ltl_coat coat_of(const struct coateddiffuse *self)
{
    return (ltl_coat){self->eta, ltl_ggx_alpha(self->roughness, self->remap), self->thickness};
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
    /* A rough coat loses the light that its facets mask. */
    sum.returned /= 1 + 5 / coat.eta * ltl_pow(coat.alpha, 1.75f);
    return sum;
}

LTL_INLINE float series(float rho, float returned, float terms)
{
    return rho * (1 - ltl_pow(rho * returned, terms)) / (1 - rho * returned);
}

LTL_INLINE ltl_rgb base(const struct coateddiffuse *self, float cos_out, float cos_in)
{
    ltl_coat coat = coat_of(self);
    means mean = means_of(coat);
    ltl_rgb rho = self->reflectance;
    float terms = (float)(self->maxdepth >> 1);
    ltl_rgb darkened = {series(rho.x, mean.returned, terms), series(rho.y, mean.returned, terms),
                        series(rho.z, mean.returned, terms)};
    float unmasked = 1 / (1 + 0.47f * ltl_square(coat.alpha));
    ltl_rgb albedo =
        ltl_select(self->darkening, ltl_scale(darkened, unmasked / ltl_square(coat.eta)),
                   ltl_scale(rho, 1 / mean.admitted));
    float in = (1 - ltl_coat_reflectance(coat, cos_in)) * ltl_coat_crossing(coat, cos_in);
    float out = (1 - ltl_coat_reflectance(coat, cos_out)) * ltl_coat_crossing(coat, cos_out);
    return ltl_scale(albedo, in * out / LTL_PI);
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
    {"thickness", LTL_FLOAT, offsetof(struct coateddiffuse, thickness), "0.01", 0, 1000,
     .meaning = "The coat's optical depth; 0 absorbs nothing"},
    LTL_GGX_PARAMETERS(struct coateddiffuse),
    {"maxdepth", LTL_INT, offsetof(struct coateddiffuse, maxdepth), "10", 2, 100000,
     .meaning = "Light meets the base at most half this many times"},
    {"darkening", LTL_SWITCH, offsetof(struct coateddiffuse, darkening), "on",
     .meaning = "Off keeps the base's colour as it is given, which pbrt-v4 cannot"},
    {0},
};

const ltl_material ltl_material_coateddiffuse = {
    .module = {.name = "coateddiffuse",
               .summary = "Diffuse under a clear coat, in closed form",
               .formula = "f = F D G / (4 cos cos) + T T rho / (pi eta^2 (1 - rho R))",
               .citation = "Saunderson 1942, Calculation of the color of pigmented plastics",
               .bias = LTL_UNBIASED,
               .parameters = parameters},
    LTL_MATERIAL_FUNCTIONS,
};
