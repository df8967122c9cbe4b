// Random numbers, and maps from them to other domains: core/random.h and core/warp.h.

uniform uvec4 stream_key; // the seed's two words, the purpose and the run
uniform uint stream_frame;

uvec4 threefry_round(uvec4 s, int first, int second)
{
    s.xz += s.yw;
    return uvec4(s.x, (s.w << second | s.w >> (32 - second)) ^ s.z, s.z,
                 (s.y << first | s.y >> (32 - first)) ^ s.x);
}

uvec4 first_rounds(uvec4 s)
{
    s = threefry_round(threefry_round(s, 10, 26), 11, 21);
    return threefry_round(threefry_round(s, 13, 27), 23, 5);
}

uvec4 later_rounds(uvec4 s)
{
    s = threefry_round(threefry_round(s, 6, 20), 17, 11);
    return threefry_round(threefry_round(s, 25, 10), 18, 20);
}

// Threefry-4x32 with 13 rounds. `id` is the pixel, the sample and the draw.
uvec4 random_bits(uvec3 id)
{
    uvec4 key = stream_key;
    uint parity = 0x1bd11bdau ^ key.x ^ key.y ^ key.z ^ key.w;
    uvec4 s = first_rounds(uvec4(id, stream_frame) + key);
    s = later_rounds(s + uvec4(key.yzw, parity + 1u));
    s = first_rounds(s + uvec4(key.zw, parity, key.x + 2u));
    return threefry_round(s + uvec4(key.w, parity, key.x, key.y + 3u), 6, 20).xwzy;
}

float unit_float(uint bits)
{
    return float(int(bits >> 8)) * exp2(-24.0);
}

// The next four numbers.
vec4 draw(inout uvec3 id)
{
    uvec4 bits = random_bits(id);
    id.z++;
    return vec4(ivec4(bits >> 8)) * exp2(-24.0);
}

// Bits for mixes and cut-outs, which do not shift the draws of the paths that miss those.
uvec4 side_bits(uvec3 id)
{
    return random_bits(uvec3(id.xy, id.z | 0x80000000u));
}

vec2 square_to_disc(vec2 u)
{
    vec2 p = 2 * u - 1;
    bool is_wide = abs(p.x) > abs(p.y);
    float radius = is_wide ? p.x : p.y;
    float eighths = ratio(is_wide ? p.y : p.x, abs(radius)) * (radius < 0 ? -0.125 : 0.125);
    return radius * turn(is_wide ? eighths : 0.25 - eighths);
}

vec3 square_to_sphere(vec2 u)
{
    return polar(1 - 2 * u.x, u.y);
}

vec3 square_to_cosine(vec2 u)
{
    vec2 disc = square_to_disc(u);
    return vec3(disc, sqrt(max(1 - dot(disc, disc), exp2(-24.0))));
}

float cosine_pdf(vec3 direction)
{
    return max(direction.z, 0) * (1 / PI);
}
