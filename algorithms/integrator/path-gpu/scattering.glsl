// How each material of materials.glsl is sampled, and the `directions` that may take over its
// non-delta reflection. algorithms/material and algorithms/directions explain each formula.

const float DELTA = -1; // the density of a direction that could not have been otherwise

struct lobes {
    float chance, gloss, exponent;
};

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

// For the lobes that outline a coated metal: the cosine's share, and the GGX width.
vec2 metal_outline(material m, vec3 outgoing)
{
    coat c = coat_on_metal(m);
    float metal = alpha_under_coat(m), cosine = max(outgoing.z, 0.1);
    float widening = c.eta * cosine_beyond(cosine, c.eta) / cosine;
    float alpha = clamp(widening * metal + 0.7 * (widening - 1) * c.alpha, SMOOTH_ALPHA, 1);
    return vec2(clamp(1.5 * metal + 0.5 * c.alpha, 0.02, 0.8), metal + c.alpha > 0 ? alpha : 0);
}

float substrate_share(material m, vec3 outgoing)
{
    float glossy = max(mean(substrate_gloss(m, outgoing.z)), 0.02);
    return glossy / (glossy + 0.5 * mean(substrate_base(m)));
}

float reflection_chance(float alpha, float eta, vec3 outgoing)
{
    float least = min(0.05 + 0.6 * alpha, 0.3);
    return clamp(fresnel(outgoing.z, eta), least, 1 - least);
}

float[7] lobe_chances(lobe_sum s, vec3 outgoing)
{
    float rough = reflection_chance(s.alpha, s.eta, outgoing), level = fresnel(outgoing.z, s.eta);
    float chances[7] = float[7](1, rough, 1, 1 - rough, level, 1 - level, 1), total = 0;
    for (int k = 0; k < 7; k++) {
        chances[k] *= mean(s.colours[k]);
        total += chances[k];
    }
    for (int k = 0; k < 7; k++)
        chances[k] = total > 0 ? chances[k] / total : float(k == 0);
    return chances;
}

lobes lobe_sum_lobes(lobe_sum s, vec3 outgoing)
{
    float p[7] = lobe_chances(s, outgoing);
    lobes l = ggx_lobes(s.alpha, p[2] + p[3] + p[4] + p[5] + p[6] > 0 ? p[0] + p[1] : 1);
    return lobes(l.chance, l.gloss * ratio(p[1], p[0] + p[1]), l.exponent);
}

float lobe_sum_pdf(lobe_sum s, vec3 outgoing, vec3 incoming)
{
    float p[7] = lobe_chances(s, outgoing);
    return dot(incoming.z > 0 ? vec2(p[0], p[1]) : vec2(p[2], p[3]),
               vec2(abs(incoming.z) / PI, ggx_dielectric(s.alpha, s.eta, outgoing, incoming).y));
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
        float alpha = dielectric_alpha(m), eta = relative_eta(m.values[0].x, side);
        return ggx_lobes(alpha, reflection_chance(alpha, eta, outgoing));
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
        vec2 outline = metal_outline(m, outgoing);
        float chance = coat_on_metal(m).alpha > 0 ? 1 : 1 - share_on_metal(m, outgoing);
        lobes low = ggx_lobes(outline.y, chance);
        return lobes(low.chance, low.gloss * (1 - outline.x), low.exponent);
    }
    if (is_lobe_sum(m))
        return lobe_sum_lobes(lobe_sum_of(m, side), outgoing);
    if (HAS_METAL && m.kind == METAL)
        return ggx_lobes(v3_alpha(m), 1);
    if (HAS_SUBSTRATE && m.kind == SUBSTRATE) {
        lobes top = ggx_lobes(v3_alpha(m), 1);
        return lobes(1, top.gloss * substrate_share(m, outgoing), top.exponent);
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
    float chance = reflects ? l.chance : 1 - l.chance;
    if (HAS_DIELECTRIC && m.kind == DIELECTRIC)
        return chance * ggx_dielectric(dielectric_alpha(m), relative_eta(m.values[0].x, side),
                                       outgoing, incoming).y;
    if (is_lobe_sum(m))
        return lobe_sum_pdf(lobe_sum_of(m, side), outgoing, incoming);
    if (HAS_PRINCIPLEDGLASS && m.kind == PRINCIPLEDGLASS) {
        glass g = glass_of(m, side);
        float cos_out;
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
        vec2 outline = metal_outline(m, outgoing);
        float low = mix(ggx_reflection_pdf(outline.y, outgoing, incoming), cosine_pdf(incoming),
                        outline.x);
        return outline.y > 0 ? mix(low, top, share_on_metal(m, outgoing)) : 0;
    }
    if (HAS_METAL && m.kind == METAL)
        return ggx_reflection_pdf(v3_alpha(m), outgoing, incoming);
    if (HAS_SUBSTRATE && m.kind == SUBSTRATE)
        return mix(cosine_pdf(incoming), ggx_reflection_pdf(v3_alpha(m), outgoing, incoming),
                   substrate_share(m, outgoing));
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
    float beyond = cosine_beyond(dot(outgoing, facet), eta);
    vec3 incoming = reflect(-outgoing, facet);
    if (!reflects && eta == 1)
        incoming.z = -incoming.z;
    else if (!reflects)
        incoming = refracted(outgoing, facet, eta);
    bool is_valid = reflects ? incoming.z > 0 : incoming.z < 0 && beyond > 0;
    float bend = reflects ? 1 : eta;
    return scattering(incoming, vec3(1 / (bend * bend)), is_smooth ? DELTA : float(is_valid), bend);
}

scattering dielectric_sample(material m, lobes l, vec3 outgoing, float side, vec3 u)
{
    float alpha = dielectric_alpha(m), eta = relative_eta(m.values[0].x, side);
    bool reflects = u.z < (alpha < SMOOTH_ALPHA ? fresnel(outgoing.z, eta) : l.chance);
    return glass_proposal(alpha, eta, outgoing, reflects, u.xy);
}

scattering lobe_sum_sample(material m, vec3 outgoing, float side, vec3 u)
{
    lobe_sum s = lobe_sum_of(m, side);
    float chances[7] = lobe_chances(s, outgoing), start = 0, reflected = fresnel(outgoing.z, s.eta);
    int kind = 0;
    vec3 weight;
    for (int k = 0; k < 7; k++) {
        if (u.z >= start && chances[k] > 0) {
            kind = k;
            weight = m.values[SCALE].rgb * s.colours[k] / chances[k];
        }
        start += chances[k];
    }
    if (kind == 0 || kind == 2)
        return proposal(square_to_cosine(u.xy) * vec3(1, 1, 1 - kind), true);
    if (kind == 6)
        return scattering(-outgoing, weight, DELTA, 1);
    bool reflects = kind == 1 || kind == 4;
    scattering to = glass_proposal(kind < 4 ? s.alpha : 0, s.eta, outgoing, reflects, u.xy);
    to.weight *= weight * (kind == 4 ? reflected : 1 - reflected);
    return to;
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
    vec2 outline = metal_outline(m, outgoing);
    float share = share_on_metal(m, outgoing), reflected = fresnel(outgoing.z, c.eta);
    if (u.z < l.chance && u.z < (1 - share) * outline.x)
        return proposal(square_to_cosine(u.xy), true);
    if (u.z < l.chance)
        return ggx_proposal(u.z < 1 - share ? outline.y : c.alpha, outgoing, u.xy);
    if (outline.y > 0)
        return mirroring(outgoing, vec3(ratio(reflected, share)));
    float inside = cosine_beyond(outgoing.z, c.eta);
    vec3 trip = metal_reflectance(m, inside, c.eta) * square(coat_clearness(c, inside));
    vec3 sum = geometric_sum(trip * reflected, floor(m.values[4].y / 2));
    return mirroring(outgoing, reflected + square(1 - reflected) * trip * sum);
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
    if (is_lobe_sum(m))
        return lobe_sum_sample(m, outgoing, side, u);
    if (HAS_METAL && m.kind == METAL && l.chance == 0)
        return mirroring(outgoing, metal_tint(m, outgoing.z));
    if ((HAS_METAL && m.kind == METAL) ||
        (HAS_SUBSTRATE && m.kind == SUBSTRATE && u.z < substrate_share(m, outgoing)))
        return ggx_proposal(v3_alpha(m), outgoing, u.xy);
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
