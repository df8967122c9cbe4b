// pbrt-v3's materials, as algorithms/material has them. In each, the value SCALE multiplies f, and
// NUMBERS holds the roughness, whether it is remapped, and the index or sigma.

const int NUMBERS = 5, SCALE = 6;

float v3_alpha(material m)
{
    float roughness = m.values[NUMBERS].x, x = log(max(roughness, 1e-3));
    float quartic = 1.62142 + x * (0.819955 + x * (0.1734 + x * (0.0171201 + x * 0.000640711)));
    bool can_be_smooth = HAS_METAL && m.kind == METAL;
    return max(m.values[NUMBERS].y != 0 ? quartic : roughness, can_be_smooth ? 0 : SMOOTH_ALPHA);
}

vec3 matte(material m, vec3 outgoing, vec3 incoming)
{
    float sigma2 = square(radians(m.values[NUMBERS].z));
    float a = 1 - 0.5 * sigma2 / (sigma2 + 0.33), b = 0.45 * sigma2 / (sigma2 + 0.09);
    float backwards = max(dot(outgoing.xy, incoming.xy), 0) / max(outgoing.z, incoming.z);
    return m.values[0].rgb * m.values[SCALE].rgb * (a + b * backwards) / PI;
}

vec3 metal_tint(material m, float cosine)
{
    m.values[2] = vec4(-1);
    return metal_reflectance(m, cosine, 1) * m.values[SCALE].rgb;
}

float fifth_power(float x)
{
    return x * square(x * x);
}

vec3 substrate_gloss(material m, float cosine)
{
    return m.values[1].rgb + (1 - m.values[1].rgb) * fifth_power(1 - cosine);
}

vec3 substrate_base(material m)
{
    return m.values[0].rgb * max(1 - m.values[1].rgb, 0);
}

vec3 substrate(material m, vec3 outgoing, vec3 incoming)
{
    float cosine = facet_cosine(outgoing, incoming);
    float diffuse = 28 / (23 * PI) * (1 - fifth_power(1 - 0.5 * incoming.z)) *
                    (1 - fifth_power(1 - 0.5 * outgoing.z));
    float glossy = ratio(ggx_density(v3_alpha(m), normalize(outgoing + incoming)),
                         4 * cosine * max(incoming.z, outgoing.z));
    return m.values[SCALE].rgb *
           (substrate_base(m) * diffuse + substrate_gloss(m, cosine) * glossy);
}

// The colours are in the order of ltl_lobe_kind.
struct lobe_sum {
    vec3 colours[7];
    float eta, alpha; // the index is relative to the viewer's side
};

bool is_lobe_sum(material m)
{
    return (HAS_PLASTIC && m.kind == PLASTIC) || (HAS_UBER && m.kind == UBER) ||
           (HAS_TRANSLUCENT && m.kind == TRANSLUCENT) || (HAS_GLASS && m.kind == GLASS);
}

lobe_sum lobe_sum_of(material m, float side)
{
    const vec3 none = vec3(0);
    vec3 a = m.values[0].rgb, b = m.values[1].rgb, c = m.values[2].rgb, d = m.values[3].rgb;
    vec3 opacity = m.values[4].rgb;
    float eta = relative_eta(m.kind == TRANSLUCENT ? 1.5 : m.values[NUMBERS].z, side);
    vec3 colours[7] = vec3[7](a, b, none, none, none, none, none);
    if (HAS_UBER && m.kind == UBER)
        colours = vec3[7](opacity * a, opacity * b, none, none, opacity * c, opacity * d,
                          max(1 - opacity, 0));
    if (HAS_TRANSLUCENT && m.kind == TRANSLUCENT)
        colours = vec3[7](c * a, c * b, d * a, d * b, none, none, none);
    if (HAS_GLASS && m.kind == GLASS) {
        float rough = float(m.values[NUMBERS].x != 0 && eta != 1);
        colours = vec3[7](none, a * rough, none, b * rough, a * (1 - rough), b * (1 - rough), none);
    }
    return lobe_sum(colours, eta, v3_alpha(m));
}

vec3 lobe_sum_bsdf(material m, vec3 outgoing, vec3 incoming, float side)
{
    lobe_sum s = lobe_sum_of(m, side);
    float glossy = ggx_dielectric(s.alpha, s.eta, outgoing, incoming).x;
    return m.values[SCALE].rgb * (incoming.z > 0 ? s.colours[0] / PI + s.colours[1] * glossy
                                                 : s.colours[2] / PI + s.colours[3] * glossy);
}
