// The first pass: all that needs no lamp. That is the sky, emitters, and an ambient term.

#ifdef FRAGMENT
uniform samplerBuffer emissions; // by triangle: its radiance, and whether its back has that too
uniform vec3 ambient;
uniform mat4 rays; // from a pixel, in clip space, to the direction in which it looks
out vec4 radiance;

vec3 sky_here()
{
    vec2 pixel = 2 * gl_FragCoord.xy / textureSize(points, 0) - 1;
    return sky_towards(normalize((rays * vec4(pixel, 0, 1)).xyz));
}

// What the ambient term multiplies: the material's plain colour. Glass has none.
vec3 colour_of(material m)
{
    if ((HAS_PHONG && m.kind == PHONG) || (HAS_BLINN && m.kind == BLINN))
        return min(m.values[0].rgb + m.values[1].rgb, 1);
    if ((HAS_CONDUCTOR && m.kind == CONDUCTOR) ||
        (HAS_COATEDCONDUCTOR && m.kind == COATEDCONDUCTOR))
        return metal_reflectance(m, 1, 1);
    if (HAS_DIFFUSETRANSMISSION && m.kind == DIFFUSETRANSMISSION)
        return min((m.values[0].rgb + m.values[1].rgb) * m.values[2].x, 1);
    bool is_glass = m.kind == DIELECTRIC || m.kind == THINDIELECTRIC || m.kind == PRINCIPLEDGLASS;
    return is_glass ? vec3(0) : m.values[0].rgb;
}

void main()
{
    vec4 seen = seen_here();
    int triangle = int(seen.w);
    if (triangle < 0) {
        radiance = vec4(sky_here(), 0);
        return;
    }
    vec4 emission = texelFetch(emissions, triangle);
    bool glows = emission.w != 0 || dot(face_normal(triangle), towards(eye, seen.xyz)) > 0;
    radiance = vec4(glows ? emission.rgb : vec3(0), 0);
    if (ambient != vec3(0))
        radiance.rgb += ambient * colour_of(material_at(triangle, seen.xyz));
}
#endif
