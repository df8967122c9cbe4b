// The BSDFs of algorithms/material, where each is explained; the tests hold the two together.
// Directions are in the surface's own coordinates. Delta parts count for nothing here.
// looks.c defines HAS_<NAME> for the scene's materials alone, and gives the order of the values.

const float SMOOTH_ALPHA = 1e-3;
const int VALUES = 7;

struct material {
    int kind;
    vec4 values[VALUES]; // each is one colour, or up to four numbers
    uint seed;           // for those whose value is an estimate
};

float cosine_beyond(float cosine, float eta)
{
    return safe_sqrt(cosine * cosine + (eta * eta - 1)) / eta;
}

float fresnel(float cosine, float eta)
{
    float beyond = cosine_beyond(cosine, eta);
    return min(0.5 * (square((eta * cosine - beyond) / (eta * cosine + beyond)) +
                      square((cosine - eta * beyond) / (cosine + eta * beyond))), 1);
}

// The first three values are eta, k and reflectance; each is negative if it was not given.
vec3 metal_reflectance(material m, float cosine, float outside)
{
    vec3 eta = m.values[0].x < 0 ? vec3(0.186, 0.858, 0.985) : m.values[0].rgb;
    vec3 k = m.values[1].x < 0 ? vec3(3.9129, 2.4528, 2.1422) : m.values[1].rgb;
    vec3 r = clamp(m.values[2].rgb, 0, 0.9999);
    eta = (m.values[2].x < 0 ? eta : vec3(1)) / outside;
    k = (m.values[2].x < 0 ? k : 2 * sqrt(r / (1 - r))) / outside;

    float cos2 = cosine * cosine, sin2 = 1 - cos2;
    vec3 real = eta * eta - k * k - sin2, norm = sqrt(real * real + 4 * eta * eta * k * k);
    vec3 crossed = 2 * cosine * sqrt(max(0.5 * (norm + real), 0));
    vec3 perpendicular = (norm + cos2 - crossed) / max(norm + cos2 + crossed, 1e-30);
    vec3 total = max(cos2 * norm + sin2 * sin2 + crossed * sin2, 1e-30);
    return max(perpendicular * (1 - crossed * sin2 / total), 0);
}

float ggx_alpha(float roughness, float remap)
{
    return remap != 0 ? sqrt(roughness) : roughness;
}

// D; 0 for a smooth surface.
float ggx_density(float alpha, vec3 facet)
{
    float spread = dot(facet.xy, facet.xy) + square(alpha * facet.z);
    return alpha < SMOOTH_ALPHA ? 0 : alpha * alpha / (PI * spread * spread);
}

float ggx_stretch(float alpha, vec3 w)
{
    return length(vec3(alpha * w.xy, w.z));
}

// G / |cos cos|
float ggx_visibility(float alpha, vec3 outgoing, vec3 incoming)
{
    return ratio(2, ggx_stretch(alpha, outgoing) * abs(incoming.z) +
                        ggx_stretch(alpha, incoming) * outgoing.z);
}

float ggx_reflection(float alpha, vec3 outgoing, vec3 incoming)
{
    return 0.25 * ggx_density(alpha, normalize(outgoing + incoming)) *
           ggx_visibility(alpha, outgoing, incoming);
}

float facet_cosine(vec3 outgoing, vec3 incoming)
{
    return clamp(dot(outgoing, normalize(outgoing + incoming)), 0, 1);
}

vec3 ggx_sample(float alpha, vec3 outgoing, vec2 u)
{
    vec3 stretch = vec3(alpha, alpha, 1), view = normalize(outgoing * stretch);
    return normalize((view + polar(1 - (1 + view.z) * u.x, u.y)) * stretch);
}

float ggx_exposure(float alpha, vec3 outgoing)
{
    return 2 / (ggx_stretch(alpha, outgoing) + outgoing.z);
}

float ggx_reflection_pdf(float alpha, vec3 outgoing, vec3 incoming)
{
    return 0.25 * ggx_density(alpha, normalize(outgoing + incoming)) *
           ggx_exposure(alpha, outgoing);
}

// The area of the facets that send `outgoing` to `incoming`, as the viewer sees them, per
// steradian. `cos_out` is the viewer's cosine on them. An `eta` of 1 is a thin wall.
float glass_facets(float alpha, float eta, vec3 outgoing, vec3 incoming, out float cos_out)
{
    incoming.z = eta == 1 ? abs(incoming.z) : incoming.z;
    float bend = incoming.z > 0 ? 1 : eta;
    vec3 facet = facing(normalize(outgoing + bend * incoming), vec3(0, 0, 1));
    float cos_in = dot(incoming, facet);
    cos_out = dot(outgoing, facet);
    if (!(alpha >= SMOOTH_ALPHA && cos_out > 0 && cos_in * incoming.z > 0))
        return 0;
    return ggx_density(alpha, facet) * cos_out * abs(cos_in) / square(cos_in + cos_out / bend);
}

// f, and the density once the side is chosen.
vec2 ggx_dielectric(float alpha, float eta, vec3 outgoing, vec3 incoming)
{
    float cos_out, facets = glass_facets(alpha, eta, outgoing, incoming, cos_out);
    if (facets == 0)
        return vec2(0);
    float reflected = fresnel(cos_out, eta);
    float share = incoming.z > 0 ? reflected : (1 - reflected) / (eta * eta);
    return facets * vec2(ggx_visibility(alpha, outgoing, incoming) * share,
                         ggx_exposure(alpha, outgoing));
}

vec3 refracted(vec3 outgoing, vec3 normal, float eta)
{
    float cosine = dot(outgoing, normal);
    return normal * (cosine / eta - cosine_beyond(cosine, eta)) - outgoing / eta;
}

vec3 mirrored(vec3 outgoing)
{
    return vec3(-outgoing.xy, outgoing.z);
}

// cos^a of the angle from the mirror direction.
float phong_lobe(float a, vec3 outgoing, vec3 incoming)
{
    vec3 chord = incoming - mirrored(outgoing);
    return power(1 - 0.5 * dot(chord, chord), a);
}

vec3 capped_kd(material m)
{
    return min(m.values[0].rgb, 1 - m.values[1].rgb);
}

vec3 phong(material m, vec3 outgoing, vec3 incoming)
{
    float a = m.values[2].x, lobe = phong_lobe(a, outgoing, incoming);
    return capped_kd(m) / PI + m.values[1].rgb * (a + 2) / (2 * PI) * lobe;
}

// cos^a of the half vector, over 2 pi.
float blinn_lobe(float a, vec3 outgoing, vec3 incoming)
{
    return phong_lobe(a, vec3(0, 0, 1), normalize(outgoing + incoming)) / (2 * PI);
}

vec3 blinn(material m, vec3 outgoing, vec3 incoming)
{
    float a = m.values[2].x, normalisation = (a + 2) * (a + 4) / (4 * (a + exp2(-a / 2)));
    return capped_kd(m) / PI + m.values[1].rgb * normalisation * blinn_lobe(a, outgoing, incoming);
}

struct principled {
    vec3 reflectance, f0;
    float specular, metallic, alpha, masked;
    float height, exponent; // of the fit to the specular lobe's albedo
};

principled principled_of(material m)
{
    float a = min(ggx_alpha(m.values[2].z, m.values[2].w), 1);
    return principled(m.values[0].rgb, m.values[1].rgb, m.values[2].x, m.values[2].y, a,
                      m.values[3].x * a * a / (0.93 + a * (1.5 * a - 0.9)),
                      1 / (1 + a * (4 + 15 * a)), 5 - 1.75 * a / (a + 0.05));
}

float principled_weight(principled p, float cosine)
{
    return p.height * power(1 - cosine, p.exponent);
}

float principled_admitted(principled p, float weight)
{
    return 1 - p.specular * mix(largest(p.f0), 1, weight);
}

vec3 principled_facet(principled p, float weight)
{
    return mix(p.specular * mix(p.f0, vec3(1), weight), mix(p.reflectance, vec3(1), weight),
               p.metallic);
}

vec3 principled_bsdf(principled p, vec3 outgoing, vec3 incoming)
{
    float mean_weight = 2 * p.height / ((p.exponent + 1) * (p.exponent + 2));
    float both = principled_admitted(p, principled_weight(p, outgoing.z)) *
                 principled_admitted(p, principled_weight(p, incoming.z));
    vec3 base = p.reflectance * ratio(both, principled_admitted(p, mean_weight));

    float mean_masked = p.masked * 5 / 6;
    vec3 f = mix(p.reflectance, vec3(1), 1.0 / 21);
    vec3 rescattered = f * f * (1 - mean_masked) / (1 - f * mean_masked) * 1.2 * p.masked *
                       outgoing.z * (2 - outgoing.z) * incoming.z * (2 - incoming.z);
    return mix(base, rescattered, p.metallic) / PI +
           principled_facet(p, power(1 - facet_cosine(outgoing, incoming), 5)) *
               ggx_reflection(p.alpha, outgoing, incoming);
}

float conductor_alpha(material m)
{
    return ggx_alpha(m.values[3].x, m.values[3].y);
}

vec3 conductor(material m, vec3 outgoing, vec3 incoming)
{
    return metal_reflectance(m, facet_cosine(outgoing, incoming), 1) *
           ggx_reflection(conductor_alpha(m), outgoing, incoming);
}

// The index beyond the surface over that on the viewer's side.
float relative_eta(float eta, float side)
{
    return side > 0 ? eta : 1 / eta;
}

float dielectric_alpha(material m)
{
    return m.values[0].x == 1 ? 0 : ggx_alpha(m.values[0].y, m.values[0].z);
}

struct glass {
    vec3 transmittance, f0;
    float specular, eta, alpha; // eta is relative
};

glass glass_of(material m, float side)
{
    vec4 v = m.values[2];
    return glass(m.values[0].rgb, m.values[1].rgb, v.x, relative_eta(v.y, side),
                 ggx_alpha(v.z, v.w));
}

// What a facet reflects, or passes.
vec3 glass_share(glass g, float cosine, bool reflects)
{
    float beyond = cosine_beyond(cosine, g.eta);
    vec3 f = g.specular * mix(g.f0, vec3(1), power(1 - min(cosine, beyond), 5));
    f = g.eta < 1 && beyond == 0 ? vec3(1) : f;
    return reflects ? f : g.transmittance * (1 - largest(f)) / square(g.eta);
}

vec3 principledglass(glass g, vec3 outgoing, vec3 incoming)
{
    float cos_out, facets = glass_facets(g.alpha, g.eta, outgoing, incoming, cos_out);
    return facets == 0 ? vec3(0) : facets * ggx_visibility(g.alpha, outgoing, incoming) *
                                       glass_share(g, cos_out, incoming.z > 0);
}

// The share that stays on the viewer's side, or that passes.
vec3 translucent_share(material m, bool reflects)
{
    return min((reflects ? m.values[0].rgb : m.values[1].rgb) * m.values[2].x, 1);
}
