// How each material of materials.glsl is sampled, and the `directions` that may take over its
// non-delta reflection. algorithms/material and algorithms/directions explain each formula.

const float DELTA = -1; // the density of a direction that could not have been otherwise

struct lobes {
    float chance, gloss, exponent;
};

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

lobes ggx_lobes(float alpha, float chance)
{
    float width = clamp(alpha, SMOOTH_ALPHA, 1);
    return lobes(alpha < SMOOTH_ALPHA ? 0 : chance, 0.75, 0.5 / (width * width) - 0.5);
}

// How often to sample a coat's own reflection, over a base of this mean reflectance.
float coat_share(coat c, float cosine, float base)
{
    float reflected = coat_reflectance(c, cosine);
    return min(ratio(reflected, reflected + 0.5 * (1 - reflected) * base), 0.9);
}

float share_on_diffuse(material m, vec3 outgoing)
{
    return coat_share(coat_on_diffuse(m), outgoing.z, mean(m.values[0].rgb));
}

float share_on_metal(material m, vec3 outgoing)
{
    return coat_share(coat_on_metal(m), outgoing.z, 1);
}

float principled_share(principled p, vec3 outgoing)
{
    float weight = principled_weight(p, outgoing.z), specular = mean(principled_facet(p, weight));
    float diffuse = mean(p.reflectance) * mix(principled_admitted(p, weight), p.masked, p.metallic);
    return ratio(specular, specular + diffuse);
}

float glass_chance(glass g, vec3 outgoing)
{
    float least = g.alpha < SMOOTH_ALPHA ? 0 : min(0.05 + 0.6 * g.alpha, 0.3);
    return clamp(largest(glass_share(g, outgoing.z, true)), least, 1 - least);
}

lobes lobes_of(material m, vec3 outgoing, float side)
{
    if ((HAS_PHONG && m.kind == PHONG) || (HAS_BLINN && m.kind == BLINN)) {
        float glossy = mean(m.values[1].rgb);
        return lobes(1, ratio(glossy, glossy + mean(capped_kd(m))),
                     m.values[2].x / (m.kind == BLINN ? 4 : 1));
    }
    if (HAS_PRINCIPLED && m.kind == PRINCIPLED) {
        float share = principled_share(principled_of(m), outgoing);
        lobes top = ggx_lobes(principled_of(m).alpha, 1);
        return lobes(top.chance > 0 ? 1 : 1 - share, top.chance * share * top.gloss, top.exponent);
    }
    if (HAS_PRINCIPLEDGLASS && m.kind == PRINCIPLEDGLASS)
        return ggx_lobes(glass_of(m, side).alpha, glass_chance(glass_of(m, side), outgoing));
    if (HAS_CONDUCTOR && m.kind == CONDUCTOR)
        return ggx_lobes(conductor_alpha(m), 1);
    if (HAS_DIELECTRIC && m.kind == DIELECTRIC) {
        float alpha = dielectric_alpha(m), least = min(0.05 + 0.6 * alpha, 0.3);
        float reflected = fresnel(outgoing.z, relative_eta(m, side));
        return ggx_lobes(alpha, clamp(reflected, least, 1 - least));
    }
    if (HAS_DIFFUSETRANSMISSION && m.kind == DIFFUSETRANSMISSION) {
        float reflected = largest(translucent_share(m, true));
        return lobes(ratio(reflected, reflected + largest(translucent_share(m, false))), 0, 0);
    }
    if (HAS_COATEDDIFFUSE && m.kind == COATEDDIFFUSE) {
        float share = share_on_diffuse(m, outgoing);
        lobes top = ggx_lobes(coat_on_diffuse(m).alpha, 1);
        return lobes(top.chance > 0 ? 1 : 1 - share, top.chance * share * top.gloss, top.exponent);
    }
    if (HAS_COATEDCONDUCTOR && m.kind == COATEDCONDUCTOR) {
        float share = share_on_metal(m, outgoing);
        lobes top = ggx_lobes(coat_on_metal(m).alpha, share);
        lobes low = ggx_lobes(widened_alpha(m), 1 - share);
        return lobes(top.chance + low.chance, low.gloss,
                     low.chance > 0 ? low.exponent : top.exponent);
    }
    bool is_delta = (HAS_MIRROR && m.kind == MIRROR) ||
                    (HAS_THINDIELECTRIC && m.kind == THINDIELECTRIC);
    return lobes(is_delta ? 0 : 1, 0, 0);
}

// A cosine-power lobe mixed with the cosine, for the material and for `directions=phong`.
vec3 phong_sample(lobes l, vec3 outgoing, vec3 u)
{
    if (u.z >= l.gloss)
        return square_to_cosine(u.xy);
    return basis_around(mirrored(outgoing)) * polar(power(1 - u.x, 1 / (l.exponent + 1)), u.y);
}

float phong_pdf(lobes l, vec3 outgoing, vec3 incoming)
{
    float glossy = (l.exponent + 1) / (2 * PI) * phong_lobe(l.exponent, outgoing, incoming);
    return l.gloss * glossy + (1 - l.gloss) * cosine_pdf(incoming);
}

// Of `scatter` giving that direction, per steradian. Delta parts count for nothing.
float scatter_pdf(material m, lobes l, vec3 outgoing, vec3 incoming, float side)
{
    bool reflects = incoming.z > 0;
    if (DIRECTIONS != BY_BSDF && reflects)
        return l.chance * (DIRECTIONS == BY_PHONG    ? phong_pdf(l, outgoing, incoming)
                           : DIRECTIONS == BY_COSINE ? cosine_pdf(incoming)
                                                     : 1 / (2 * PI));
    float chance = reflects ? l.chance : 1 - l.chance, cos_out;
    if (HAS_DIELECTRIC && m.kind == DIELECTRIC)
        return chance * dielectric_facets(m, outgoing, incoming, side, cos_out) *
               ggx_exposure(dielectric_alpha(m), outgoing);
    if (HAS_PRINCIPLEDGLASS && m.kind == PRINCIPLEDGLASS) {
        glass g = glass_of(m, side);
        return chance * glass_facets(g.alpha, g.eta, outgoing, incoming, cos_out) *
               ggx_exposure(g.alpha, outgoing);
    }
    if (HAS_DIFFUSETRANSMISSION && m.kind == DIFFUSETRANSMISSION)
        return chance * abs(incoming.z) / PI;
    if (!reflects)
        return 0;
    if (HAS_PHONG && m.kind == PHONG)
        return phong_pdf(l, outgoing, incoming);
    if (HAS_BLINN && m.kind == BLINN) {
        float a = m.values[2].x, halves = (a + 1) * blinn_lobe(a, outgoing, incoming);
        return mix(cosine_pdf(incoming), ratio(halves, 2 * length(outgoing + incoming)), l.gloss);
    }
    if (HAS_PRINCIPLED && m.kind == PRINCIPLED) {
        float top = ggx_reflection_pdf(principled_of(m).alpha, outgoing, incoming);
        return mix(cosine_pdf(incoming), top, principled_share(principled_of(m), outgoing));
    }
    if (HAS_CONDUCTOR && m.kind == CONDUCTOR)
        return ggx_reflection_pdf(conductor_alpha(m), outgoing, incoming);
    if (HAS_COATEDDIFFUSE && m.kind == COATEDDIFFUSE) {
        float top = ggx_reflection_pdf(coat_on_diffuse(m).alpha, outgoing, incoming);
        return mix(cosine_pdf(incoming), top, share_on_diffuse(m, outgoing));
    }
    if (HAS_COATEDCONDUCTOR && m.kind == COATEDCONDUCTOR) {
        float top = ggx_reflection_pdf(coat_on_metal(m).alpha, outgoing, incoming);
        float low = ggx_reflection_pdf(widened_alpha(m), outgoing, incoming);
        return mix(low, top, share_on_metal(m, outgoing));
    }
    return chance * cosine_pdf(incoming);
}

struct scattering {
    vec3 incoming;
    vec3 weight; // f |cos| / pdf; black if the sample failed
    float pdf;   // or DELTA
    float eta;
};

// The materials leave the weight and density of a non-delta sample to `scatter`. Until then its
// pdf is 1, or 0 if it failed.
scattering proposal(vec3 incoming, bool is_valid)
{
    return scattering(incoming, vec3(0), is_valid ? 1 : 0, 1);
}

scattering mirroring(vec3 outgoing, vec3 weight)
{
    return scattering(mirrored(outgoing), weight, DELTA, 1);
}

scattering ggx_proposal(float alpha, vec3 outgoing, vec2 u)
{
    return proposal(reflect(-outgoing, ggx_sample(alpha, outgoing, u)), true);
}

// At a facet of glass, whose own colour is left out. An `eta` of 1 is a thin wall.
scattering glass_proposal(float alpha, float eta, vec3 outgoing, bool reflects, vec2 u)
{
    bool is_smooth = alpha < SMOOTH_ALPHA;
    vec3 facet = is_smooth ? vec3(0, 0, 1) : ggx_sample(alpha, outgoing, u);
    float cosine = dot(outgoing, facet), beyond = cosine_beyond(cosine, eta);
    vec3 incoming = reflect(-outgoing, facet);
    if (!reflects && eta == 1)
        incoming.z = -incoming.z;
    else if (!reflects)
        incoming = facet * (cosine / eta - beyond) - outgoing / eta;
    bool is_valid = reflects ? incoming.z > 0 : incoming.z < 0 && beyond > 0;
    float bend = reflects ? 1 : eta;
    return scattering(incoming, vec3(1 / (bend * bend)), is_smooth ? DELTA : float(is_valid), bend);
}

scattering dielectric_sample(material m, lobes l, vec3 outgoing, float side, vec3 u)
{
    float alpha = dielectric_alpha(m), eta = relative_eta(m, side);
    bool reflects = u.z < (alpha < SMOOTH_ALPHA ? fresnel(outgoing.z, eta) : l.chance);
    return glass_proposal(alpha, eta, outgoing, reflects, u.xy);
}

scattering principledglass_sample(glass g, vec3 outgoing, vec3 u)
{
    float chance = glass_chance(g, outgoing);
    bool reflects = u.z < chance;
    scattering s = glass_proposal(g.alpha, g.eta, outgoing, reflects, u.xy);
    s.weight = glass_share(g, outgoing.z, reflects) * ratio(1, reflects ? chance : 1 - chance);
    return s;
}

scattering coateddiffuse_sample(material m, vec3 outgoing, vec3 u)
{
    coat c = coat_on_diffuse(m);
    float share = share_on_diffuse(m, outgoing);
    if (u.z < 1 - share)
        return proposal(square_to_cosine(u.xy), true);
    if (c.alpha < SMOOTH_ALPHA)
        return mirroring(outgoing, vec3(ratio(fresnel(outgoing.z, c.eta), share)));
    return ggx_proposal(c.alpha, outgoing, u.xy);
}

scattering coatedconductor_sample(material m, lobes l, vec3 outgoing, vec3 u)
{
    coat c = coat_on_metal(m);
    float metal = widened_alpha(m);
    bool takes_coat = c.alpha >= SMOOTH_ALPHA && u.z < share_on_metal(m, outgoing);
    if (u.z < l.chance)
        return ggx_proposal(takes_coat ? c.alpha : metal, outgoing, u.xy);
    vec3 low = metal < SMOOTH_ALPHA ? coated_tint(m, outgoing, mirrored(outgoing)) : vec3(0);
    float top = c.alpha < SMOOTH_ALPHA ? fresnel(outgoing.z, c.eta) : 0;
    return mirroring(outgoing, (low + top) * ratio(1, 1 - l.chance));
}

scattering blinn_sample(material m, lobes l, vec3 outgoing, vec3 u)
{
    vec3 halfway = polar(power(1 - u.x, 1 / (m.values[2].x + 1)), u.y);
    return proposal(u.z < l.gloss ? reflect(-outgoing, halfway) : square_to_cosine(u.xy), true);
}

scattering principled_sample(principled p, vec3 outgoing, vec3 u)
{
    float share = principled_share(p, outgoing);
    if (u.z < 1 - share)
        return proposal(square_to_cosine(u.xy), true);
    if (p.alpha < SMOOTH_ALPHA)
        return mirroring(outgoing, principled_facet(p, power(1 - outgoing.z, 5)) * ratio(1, share));
    return ggx_proposal(p.alpha, outgoing, u.xy);
}

scattering own_sample(material m, lobes l, vec3 outgoing, float side, vec3 u)
{
    if (HAS_PHONG && m.kind == PHONG)
        return proposal(phong_sample(l, outgoing, u), true);
    if (HAS_BLINN && m.kind == BLINN)
        return blinn_sample(m, l, outgoing, u);
    if (HAS_PRINCIPLED && m.kind == PRINCIPLED)
        return principled_sample(principled_of(m), outgoing, u);
    if (HAS_CONDUCTOR && m.kind == CONDUCTOR && l.chance > 0)
        return ggx_proposal(conductor_alpha(m), outgoing, u.xy);
    if (HAS_CONDUCTOR && m.kind == CONDUCTOR)
        return mirroring(outgoing, metal_reflectance(m, outgoing.z, 1));
    if (HAS_DIELECTRIC && m.kind == DIELECTRIC)
        return dielectric_sample(m, l, outgoing, side, u);
    if (HAS_PRINCIPLEDGLASS && m.kind == PRINCIPLEDGLASS)
        return principledglass_sample(glass_of(m, side), outgoing, u);
    if (HAS_THINDIELECTRIC && m.kind == THINDIELECTRIC) {
        float once = fresnel(outgoing.z, m.values[0].x);
        bool reflects = u.z < 2 * once / (1 + once);
        return scattering(reflects ? mirrored(outgoing) : -outgoing, vec3(1), DELTA, 1);
    }
    if (HAS_MIRROR && m.kind == MIRROR)
        return mirroring(outgoing, m.values[0].rgb);
    if (HAS_COATEDDIFFUSE && m.kind == COATEDDIFFUSE)
        return coateddiffuse_sample(m, outgoing, u);
    if (HAS_COATEDCONDUCTOR && m.kind == COATEDCONDUCTOR)
        return coatedconductor_sample(m, l, outgoing, u);
    return proposal(square_to_cosine(u.xy) * vec3(1, 1, u.z < l.chance ? 1 : -1), true);
}

vec3 directions_sample(lobes l, vec3 outgoing, vec3 u)
{
    if (DIRECTIONS == BY_PHONG)
        return phong_sample(l, outgoing, vec3(u.xy, min(u.z / l.chance, ALMOST_ONE)));
    return DIRECTIONS == BY_COSINE ? square_to_cosine(u.xy) : polar(1 - u.x, u.y);
}

scattering scatter(material m, lobes l, vec3 outgoing, float side, vec3 u)
{
    scattering s;
    if (DIRECTIONS != BY_BSDF && u.z < l.chance) {
        vec3 incoming = directions_sample(l, outgoing, u);
        s = proposal(incoming, incoming.z > 0);
    } else {
        s = own_sample(m, l, outgoing, side, u);
    }
    if (s.pdf == DELTA)
        return s;
    s.pdf = s.pdf == 0 ? 0 : scatter_pdf(m, l, outgoing, s.incoming, side);
    vec3 f = bsdf(m, outgoing, s.incoming, side);
    s.weight = s.pdf == 0 ? vec3(0) : f * (abs(s.incoming.z) / s.pdf);
    return s;
}
