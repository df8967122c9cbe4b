// One path: the loop of path-simple.c, turned inside out so that it can stop after any step.

uniform samplerBuffer quantiles; // of the pixel filter: x across, y down
uniform uvec2 picture_size;
uniform vec3 camera_position, camera_right, camera_up, camera_forwards;
uniform vec4 camera_screen; // its centre, and a pixel's size
uniform vec3 camera_optics; // whether it has perspective, its lens's radius and focal distance
uniform vec2 camera_depths; // of its near and far planes

uniform uint most_bounces, mis, roulette;

// 112 bytes in a buffer.
struct path {
    vec3 origin; // of the last ray
    float away;  // to what that hit
    vec3 direction;
    int primitive;
    vec3 throughput;
    float eta2;
    vec3 radiance; // so far
    float pdf;     // of the scattering that made that ray
    vec3 from;     // the vertex where it did
    int unsampled_light;
    uvec3 id; // of its next draw
    uint bounces;
    uint connections; // light samples taken at this vertex
    uint item;        // where its result goes
};

uint rays = 0u; // traced by this invocation

vec2 filter_offset(vec2 u)
{
    vec2 scaled = u * FILTER_STEPS;
    ivec2 at = ivec2(scaled);
    vec2 low = vec2(texelFetch(quantiles, at.x).x, texelFetch(quantiles, at.y).y);
    vec2 high = vec2(texelFetch(quantiles, at.x + 1).x, texelFetch(quantiles, at.y + 1).y);
    return low + (high - low) * (scaled - vec2(at));
}

// The eye ray is that of ltl_camera_ray.
path start(uvec2 pixel, uint pass, uint item)
{
    uvec3 id = uvec3(pixel.y * picture_size.x + pixel.x, pass, 0u);
    vec4 u = draw(id);
    vec2 place = vec2(2 * ivec2(pixel) + 1 - ivec2(picture_size)) / 2 + filter_offset(u.xy);
    vec2 screen = camera_screen.xy + vec2(place.x, -place.y) * camera_screen.zw;
    vec2 on_lens = square_to_disc(u.zw) * camera_optics.y;
    mat3 axes = mat3(camera_right, camera_up, camera_forwards);
    vec3 origin = camera_position + axes * vec3(screen * (1 - camera_optics.x) + on_lens, 0);
    vec3 direction = axes * vec3(screen * camera_optics.x - on_lens / camera_optics.z, 1);
    origin += direction * camera_depths.x;
    return path(origin, 0, normalize(direction), -1, vec3(1), 1, vec3(0), DELTA, origin, -1, id, 0u,
                0u, item);
}

// As ltl_mis_weight.
float mis_weight(float own, float other, bool is_preferred)
{
    if (own == DELTA || other == 0)
        return 1;
    float odds = other / own;
    return mis == MIS_OFF ? float(is_preferred) : 1 / (1 + odds * (mis == MIS_POWER ? odds : 1));
}

// Follows the path's ray, and adds the light that it runs into.
void extend(inout path p)
{
    float reach = FAR;
    if (p.bounces == 0u && camera_depths.y > 0) {
        vec3 across = cross(camera_right, camera_up);
        reach = (camera_depths.y - camera_depths.x) * dot(across, camera_forwards) /
                dot(across, p.direction);
    }
    hit found = trace(ray(p.origin, p.direction, reach), false, side_bits(p.id).y);
    rays++;
    p.away = found.away;
    p.primitive = found.primitive;
    int index = found.primitive < 0 ? int(sky_light) : light_of(found.primitive);
    if (index < 0)
        return;
    light l = light_at(index);
    vec3 emitted;
    float pdf;
    if (is(l, SKY)) {
        emitted = sky_towards(p.direction);
        pdf = sky_pdf(p.direction);
    } else {
        vec3 normal = normal_of(l.form, p.origin + p.direction * p.away);
        light_point point = light_point(p.direction, p.away, normal, 0);
        emitted = emission_of(l, point);
        pdf = surface_pdf(l, p.from, point);
    }
    bool is_shared = NEE != 0 && index != p.unsampled_light;
    float share = is_shared ? mis_weight(p.pdf, LIGHT_SAMPLES * l.probability * pdf, false) : 1;
    p.radiance += p.throughput * emitted * share;
}

// A vertex with its material.
struct stop {
    vertex v;
    material m;
    lobes l;
    int unsampled_light; // a surface that transmits never samples its own light
};

stop stop_of(path p)
{
    shape s = shape_of(p.primitive);
    vec3 point = p.origin + p.direction * p.away;
    uvec3 first_draw = uvec3(p.id.xy, p.id.z - p.connections);
    float u = unit_float(side_bits(first_draw).x);
    material m = material_of(p.primitive, weights_of(s, point), u);
    vertex v = vertex_at(p.primitive, s, point, p.direction);
    return stop(v, m, lobes_of(m, v.outgoing, v.side), transmits(m) ? light_of(p.primitive) : -1);
}

// A shading normal can send a reflection through the true surface.
bool blocks(stop here, vec3 direction)
{
    return !transmits(here.m) && dot(direction, here.v.geometric) <= 0;
}

// Adds the light of one shadow ray.
void connect(inout path p, stop here)
{
    vec4 u = draw(p.id);
    if (LIGHT_KINDS == 0)
        return;
    int index = choose_light(u.zw);
    light l = light_at(index);
    light_point point = light_sample(l, here.v.position, u.xy);
    if (point.pdf == 0 || index == here.unsampled_light || blocks(here, point.direction))
        return;

    vec3 incoming = point.direction * here.v.basis;
    float pdf = point.pdf == DELTA ? 1 : point.pdf;
    vec3 reflected = bsdf(here.m, here.v.outgoing, incoming, here.v.side) *
                     (emission_of(l, point) / pdf) * (abs(incoming.z) / l.probability);
    if (reflected == vec3(0))
        return;
    float other = scatter_pdf(here.m, here.l, here.v.outgoing, incoming, here.v.side);
    float share =
        point.pdf == DELTA ? 1 : mis_weight(LIGHT_SAMPLES * l.probability * pdf, other, true);
    vec3 gain = p.throughput * reflected * (share / LIGHT_SAMPLES);
    rays++;
    if (trace(shadow_ray(here.v, point, l.form.offset), true, side_bits(p.id).y).primitive < 0)
        p.radiance += gain;
}

// As ltl_survival.
float survival_of(path p)
{
    if (roulette == 0u || p.bounces < BOUNCES_BEFORE_ROULETTE)
        return 1;
    float cap = p.bounces > BOUNCES_BEFORE_CAP ? square(1 - 1 / float(p.bounces)) : 1;
    return min(3 * largest(abs(p.throughput)) * p.eta2, cap);
}

// By their bits, since a compiler may assume that there is no NaN.
bool is_finite(vec3 a)
{
    return all(lessThan(floatBitsToUint(a) & 0x7fffffffu, uvec3(0x7f800000u)));
}

// Picks the next ray. False if there is none.
bool bounce(inout path p, stop here)
{
    vec4 u = draw(p.id);
    scattering s = scatter(here.m, here.l, here.v.outgoing, here.v.side, u.xyz);
    vec3 direction = here.v.basis * s.incoming;
    direction *= 1.5 - 0.5 * dot(direction, direction);
    p.throughput *= blocks(here, direction) ? vec3(0) : s.weight;
    p.eta2 *= square(s.eta);
    p.bounces++;
    if (!is_finite(p.throughput) || !is_finite(direction)) {
        p.radiance = vec3(uintBitsToFloat(0x7fc00000u)); // NaN, so that the failure is counted
        return false;
    }
    float survival = survival_of(p);
    if (p.throughput == vec3(0) || u.w >= survival)
        return false;
    p.throughput /= survival;
    p.pdf = s.pdf;
    p.from = here.v.position;
    p.unsampled_light = here.unsampled_light;
    p.origin = origin_at(here.v, direction);
    p.direction = direction;
    return true;
}

// One step, with at most one ray of each kind. False if the path has ended.
bool advance(inout path p)
{
    if (LIGHT_SAMPLES == 1 || p.connections == 0u) {
        extend(p);
        if (p.primitive < 0 || p.bounces == most_bounces)
            return false;
    }
    stop here = stop_of(p);
    if (NEE != 0) {
        connect(p, here);
        p.connections = (p.connections + 1u) % LIGHT_SAMPLES;
    }
    return p.connections > 0u || bounce(p, here);
}
