// From a point of a primitive to its material, as in scene/look.c.

uniform samplerBuffer looks;    // for each: (kind, first binding, how many), then its values
uniform samplerBuffer bindings; // two for each: (texture, value, least, most), and its channels

// A mix has the kind -1, and then its two looks and its amount.
int choose_look(int look, site here, float u)
{
    while (texelFetch(looks, (1 + VALUES) * look).x < 0) {
        ivec4 mixed = ivec4(texelFetch(looks, (1 + VALUES) * look));
        float share = clamp(texture_value(mixed.w, here).x, 0, 1);
        look = u < share ? mixed.z : mixed.y;
        u = min(u < share ? u / share : (u - share) / (1 - share), ALMOST_ONE);
    }
    return look;
}

// `weights` are those of its corners, and the uniform number `u` picks from a mix and is the seed.
material material_of(int primitive, vec3 weights, float u)
{
    int look = int(texelFetch(corners, 3 * primitive).w);
#if HAS_SITES
    site here = site_at(primitive, weights);
    look = choose_look(look, here, u);
#endif
    ivec4 header = ivec4(texelFetch(looks, (1 + VALUES) * look));
    material m;
    m.kind = header.x;
    m.seed = floatBitsToUint(u);
    for (int i = 0; i < VALUES; i++)
        m.values[i] = texelFetch(looks, (1 + VALUES) * look + 1 + i);
#if HAS_SITES
    for (int b = header.y; b < header.y + header.z; b++) {
        vec4 binding = texelFetch(bindings, 2 * b), channels = texelFetch(bindings, 2 * b + 1);
        vec3 value = clamp(texture_value(int(binding.x), here), binding.z, binding.w);
        vec4 painted = channels.x + channels.y == 2 ? value.rgbr : value.rrrr; // colour or number
        for (int i = 0; i < VALUES; i++)
            if (i == int(binding.y))
                m.values[i] = mix(m.values[i], painted, bvec4(channels));
    }
#endif
    return m;
}
