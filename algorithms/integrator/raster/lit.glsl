// The pass of one lamp: f cos E, times the share that its shadow mask lets through.

#ifdef FRAGMENT
uniform sampler2D mask;
uniform vec3 lamp_strength, lamp_axis;
uniform vec3 lamp_cone;
uniform vec2 lamp_form; // its kind, and whether it is two-sided
out vec4 radiance;

// On a surface that faces the lamp. For a distant one, `to_lamp` has unit length.
vec3 irradiance(vec3 to_lamp)
{
    float cosine = -dot(lamp_axis, normalize(to_lamp)), share = 1;
    if (int(lamp_form.x) == SPOT)
        share = spot_falloff(cosine, lamp_cone);
    else if (int(lamp_form.x) == TRIANGLE)
        share = lamp_form.y != 0 ? abs(cosine) : max(cosine, 0);
    return lamp_strength * share / dot(to_lamp, to_lamp);
}

void main()
{
    vec4 seen = seen_here();
    int triangle = int(seen.w);
    float visibility = texelFetch(mask, ivec2(gl_FragCoord.xy), 0).x;
    vec3 to_lamp = towards(lamp, seen.xyz);
    if (triangle < 0 || visibility == 0 || dot(to_lamp, to_lamp) == 0)
        discard;
    surface here = surface_at(triangle, seen.xyz);
    material m = material_at(triangle, seen.xyz);
    if (dot(to_lamp, here.geometric) <= 0 && !transmits(m))
        discard;

    mat3 basis = basis_around(here.normal);
    vec3 outgoing = here.outgoing * basis, incoming = normalize(to_lamp) * basis;
    outgoing.z = max(outgoing.z, 1e-7);
    vec3 f = bsdf(m, outgoing, incoming, here.side);
    radiance = vec4(f * abs(incoming.z) * irradiance(to_lamp) * visibility, 0);
}
#endif
