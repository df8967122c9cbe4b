// Which light to sample, and where on it: lights/alias.h, algorithms/points, scene/environment.c
// and render/transport.h. Densities are per steradian. LIGHT_KINDS is as SHAPE_KINDS is.

// Five for each: (a, kind), (b, offset), (c, two-sided), (emission, probability), and its bucket
// of the alias table: (own share, alias).
uniform samplerBuffer lights;
uniform uint light_count;
uniform float sky_light; // which of them is the sky, or -1

// The environment map's tables.
uniform samplerBuffer sky_rows, sky_columns, sky_solid_angles;

const float SMALLEST_SOLID_ANGLE = 1e-3, SKY_PDF = 0.25 / PI;

struct light {
    shape form;
    vec3 emission;
    bool is_two_sided;
    float probability;
};

struct light_point {
    vec3 direction; // of unit length, towards the light
    float away;
    vec3 normal; // the light's, on its front side
    float pdf;   // 0 if the sample failed; or DELTA
};

light light_at(int index)
{
    vec4 a = texelFetch(lights, 5 * index), b = texelFetch(lights, 5 * index + 1);
    vec4 c = texelFetch(lights, 5 * index + 2), emission = texelFetch(lights, 5 * index + 3);
    return light(shape(a.xyz, b.xyz, c.xyz, b.w, int(a.w)), emission.rgb, c.w != 0, emission.w);
}

bool is(light l, int kind)
{
    return is_kind(l.form.kind, kind, LIGHT_KINDS);
}

vec3 emission_of(light l, light_point point)
{
    return l.is_two_sided || dot(point.normal, point.direction) < 0 ? l.emission : vec3(0);
}

// All 48 bits of the two numbers count, so whole numbers stand in for ltl_alias_choose's double.
int choose_light(vec2 u)
{
    uvec2 bits = uvec2(ivec2(u * exp2(24.0)));
    uint bucket, fraction, finer, ignored, carry;
    umulExtended(bits.x << 8 | bits.y >> 16, light_count, bucket, fraction);
    umulExtended(bits.y << 16, light_count, finer, ignored);
    fraction = uaddCarry(fraction, finer, carry);
    int index = int(bucket + carry);
    vec2 alias = texelFetch(lights, 5 * index + 4).xy;
    return float(fraction) * exp2(-32.0) < alias.x ? index : int(alias.y);
}

float area_pdf(light l, light_point point)
{
    float area = is(l, SPHERE) ? 4 * PI * square(l.form.b.x)
                               : (is(l, TRIANGLE) ? 0.5 : PI) * length(span_of(l.form));
    return ratio(square(point.away), area * abs(dot(point.normal, point.direction)));
}

light_point area_sample(light l, vec3 from, vec2 u)
{
    shape s = l.form;
    vec2 uv = is(l, TRIANGLE) ? sqrt(u.x) * vec2(1 - u.y, u.y) : square_to_disc(u);
    vec3 position = s.a + (is(l, SPHERE) ? s.b.x * square_to_sphere(u) : axes_of(s) * uv);
    light_point point =
        light_point(normalize(position - from), length(position - from), normal_of(s, position), 0);
    point.pdf = area_pdf(l, point);
    return point;
}

// A triangle's corners on the unit sphere, and tan(Omega / 2) = volume / (c_terms + ab_terms).
struct spherical_triangle {
    vec3 a, b, c;
    float volume, c_terms, ab_terms;
    float solid_angle;
};

spherical_triangle project(shape s, vec3 from)
{
    vec3 a = s.a - from, b = s.b - from, c = s.c - from;
    vec3 scales = inversesqrt(vec3(dot(a, a), dot(b, b), dot(c, c)));
    float volume = abs(dot(a, span_of(s))) * scales.x * scales.y * scales.z;
    a *= scales.x;
    b *= scales.y;
    c *= scales.z;
    float c_terms = dot(a + b, c), ab_terms = 1 + dot(a, b);
    return spherical_triangle(a, b, c, volume, c_terms, ab_terms,
                              2 * angle_of(volume, c_terms + ab_terms));
}

light_point triangle_sample(shape s, spherical_triangle t, vec3 from, vec2 u)
{
    vec2 halved = turn(u.x * t.solid_angle * (0.25 / PI));
    vec3 bisector =
        t.a * (t.volume * halved.x - t.c_terms * halved.y) + t.c * (t.ab_terms * halved.y);
    vec3 slid = bisector * ratio(2 * dot(t.a, bisector), dot(bisector, bisector)) - t.a;
    float cos_arc = dot(slid, t.b), cos_part = 1 + (cos_arc - 1) * u.y;
    float sine_ratio = safe_sqrt(ratio(u.y * (1 + cos_part), 1 + cos_arc));
    vec3 direction = normalize(slid * sine_ratio + t.b * (cos_part - sine_ratio * cos_arc));
    float slope = dot(direction, span_of(s)), away = dot(s.a - from, span_of(s)) / slope;
    return light_point(direction, away, normalize(span_of(s)),
                       slope != 0 && away > 0 ? 1 / t.solid_angle : 0);
}

// The squared sine of the half-angle of the cone that a sphere fills; over 1 inside it.
float cone_sine2(shape s, vec3 from)
{
    return square(s.b.x) / dot(s.a - from, s.a - from);
}

float cap_height(float sine2)
{
    return sine2 / (1 + safe_sqrt(1 - sine2));
}

light_point cone_sample(shape s, vec3 from, vec2 u)
{
    float most = cone_sine2(s, from), height = u.x * cap_height(most);
    float sine2 = height * (2 - height);
    vec3 direction =
        basis_around(normalize(s.a - from)) * vec3(sqrt(sine2) * turn(u.y), 1 - height);
    float away = length(s.a - from) * (1 - height - safe_sqrt(most - sine2));
    return light_point(direction, away, normal_of(s, from + direction * away),
                       1 / (2 * PI * cap_height(most)));
}

light_point surface_sample(light l, vec3 from, vec2 u)
{
    if (BY_SOLID_ANGLE != 0 && is(l, TRIANGLE)) {
        spherical_triangle seen = project(l.form, from);
        if (seen.solid_angle > SMALLEST_SOLID_ANGLE)
            return triangle_sample(l.form, seen, from, u);
    }
    if (BY_SOLID_ANGLE != 0 && is(l, SPHERE) && cone_sine2(l.form, from) < 1)
        return cone_sample(l.form, from, u);
    return area_sample(l, from, u);
}

float surface_pdf(light l, vec3 from, light_point point)
{
    if (BY_SOLID_ANGLE != 0 && is(l, TRIANGLE)) {
        float solid_angle = project(l.form, from).solid_angle;
        if (solid_angle > SMALLEST_SOLID_ANGLE)
            return 1 / solid_angle;
    }
    if (BY_SOLID_ANGLE != 0 && is(l, SPHERE) && cone_sine2(l.form, from) < 1)
        return 1 / (2 * PI * cap_height(cone_sine2(l.form, from)));
    return area_pdf(l, point);
}

float width_at(samplerBuffer table, int place)
{
    return texelFetch(table, place + 1).x - texelFetch(table, place).x;
}

float sky_cell_pdf(ivec2 cell)
{
    int row = cell.y * (int(sky_image.x) + 1);
    return width_at(sky_rows, cell.y) * width_at(sky_columns, row + cell.x) /
           texelFetch(sky_solid_angles, cell.y).x;
}

float sky_pdf(vec3 direction)
{
    return HAS_SKY_IMAGE != 0 ? sky_cell_pdf(sky_cell(direction)) : SKY_PDF;
}

// Which of `count` intervals, from `start` on, holds u. That becomes the place within it.
int search(samplerBuffer table, int start, int count, inout float u)
{
    int first = start;
    for (; count > 1; count -= count >> 1, effort++)
        first += texelFetch(table, first + (count >> 1)).x <= u ? count >> 1 : 0;
    u = (u - texelFetch(table, first).x) / width_at(table, first);
    return first - start;
}

vec3 equal_area_direction(vec2 point)
{
    vec2 uv = 2 * point - 1;
    float inside = 1 - abs(uv.x) - abs(uv.y), radius = 1 - abs(inside);
    vec2 phi = turn((ratio(abs(uv.y) - abs(uv.x), radius) + 1) / 8);
    vec3 sizes = abs(vec3(radius * sqrt(2 - radius * radius) * phi, 1 - radius * radius));
    return mix(sizes, -sizes, lessThan(vec3(uv, inside), vec3(0)));
}

vec3 latitude_longitude_direction(float row, float down, float turns)
{
    float height = sky_image.y, way = 2 * row >= height ? -1 : 1;
    float from_pole = way < 0 ? height - row : row;
    float first = turn(from_pole / (4 * height)).y, last = turn((from_pole + way) / (4 * height)).y;
    float drop = 2 * mix(first * first, last * last, down);
    return vec3(safe_sqrt(drop * (2 - drop)) * turn(turns), way * (1 - drop));
}

light_point sky_sample(vec2 u, inout vec3 radiance)
{
    if (HAS_SKY_IMAGE == 0)
        return light_point(square_to_sphere(u), FAR, vec3(0), SKY_PDF);
    ivec2 size = ivec2(sky_image.xy), cell;
    float across = u.x, down = u.y;
    cell.y = search(sky_rows, 0, size.y, down);
    cell.x = search(sky_columns, cell.y * (size.x + 1), size.x, across);
    vec2 point = (vec2(cell) + vec2(across, down)) / sky_image.xy;
    vec3 own = int(sky_image.w) == LATITUDE_LONGITUDE
                   ? latitude_longitude_direction(float(cell.y), down, point.x)
                   : equal_area_direction(point);
    radiance = sky_in(cell);
    return light_point(own * mat3(to_sky), FAR, vec3(0), sky_cell_pdf(cell));
}

// Where a light's emission depends on the point, it is set to what arrives from that one.
light_point light_sample(inout light l, vec3 from, vec2 u)
{
    if (is(l, TRIANGLE) || is(l, SPHERE) || is(l, DISK))
        return surface_sample(l, from, u);
    if (is(l, SKY))
        return sky_sample(u, l.emission);
    if (is(l, DISTANT))
        return light_point(l.form.b, FAR, vec3(0), DELTA);
    vec3 to_light = l.form.a - from, direction = normalize(to_light);
    float falloff = is(l, SPOT) ? spot_falloff(-dot(l.form.b, direction), l.form.c) : 1;
    l.emission *= ratio(falloff, dot(to_light, to_light));
    return light_point(direction, length(to_light), vec3(0), DELTA);
}

// It ends just off the light's surface.
ray shadow_ray(vertex v, light_point point, float light_offset)
{
    vec3 origin = origin_at(v, point.direction);
    if (point.away == FAR)
        return ray(origin, point.direction, FAR);
    precise vec3 to_end = (v.position - origin) + point.direction * point.away -
                          facing(point.normal, point.direction) *
                              (light_offset + exp2(-20.0) * point.away);
    return ray(origin, normalize(to_end), length(to_end) * (1 - exp2(-18.0)));
}
