// From a material of any kind to its BSDF.

bool transmits(material m)
{
    return (HAS_DIELECTRIC && m.kind == DIELECTRIC) ||
           (HAS_PRINCIPLEDGLASS && m.kind == PRINCIPLEDGLASS) ||
           (HAS_THINDIELECTRIC && m.kind == THINDIELECTRIC) ||
           (HAS_DIFFUSETRANSMISSION && m.kind == DIFFUSETRANSMISSION) ||
           (is_lobe_sum(m) && m.kind != PLASTIC);
}

// Per steradian, without the cosine. `side` is 1 if the viewer is in front, or -1.
vec3 bsdf(material m, vec3 outgoing, vec3 incoming, float side)
{
    if (HAS_DIELECTRIC && m.kind == DIELECTRIC)
        return vec3(ggx_dielectric(dielectric_alpha(m), relative_eta(m.values[0].x, side), outgoing,
                                   incoming).x);
    if (HAS_PRINCIPLEDGLASS && m.kind == PRINCIPLEDGLASS)
        return principledglass(glass_of(m, side), outgoing, incoming);
    if (is_lobe_sum(m))
        return lobe_sum_bsdf(m, outgoing, incoming, side);
    if (HAS_DIFFUSETRANSMISSION && m.kind == DIFFUSETRANSMISSION)
        return translucent_share(m, incoming.z > 0) / PI;
    if (incoming.z <= 0)
        return vec3(0);
    if (HAS_PHONG && m.kind == PHONG)
        return phong(m, outgoing, incoming);
    if (HAS_BLINN && m.kind == BLINN)
        return blinn(m, outgoing, incoming);
    if (HAS_PRINCIPLED && m.kind == PRINCIPLED)
        return principled_bsdf(principled_of(m), outgoing, incoming);
    if (HAS_CONDUCTOR && m.kind == CONDUCTOR)
        return conductor(m, outgoing, incoming);
    if (HAS_COATEDDIFFUSE && m.kind == COATEDDIFFUSE)
        return coateddiffuse(m, outgoing, incoming);
    if (HAS_COATEDCONDUCTOR && m.kind == COATEDCONDUCTOR)
        return coatedconductor(m, outgoing, incoming);
    if (HAS_MATTE && m.kind == MATTE)
        return matte(m, outgoing, incoming);
    if (HAS_SUBSTRATE && m.kind == SUBSTRATE)
        return substrate(m, outgoing, incoming);
    if (HAS_METAL && m.kind == METAL)
        return metal_tint(m, facet_cosine(outgoing, incoming)) *
               ggx_reflection(v3_alpha(m), outgoing, incoming);
    return m.kind == DIFFUSE ? m.values[0].rgb / PI : vec3(0);
}
