// The coated materials of algorithms/material, where each step is explained.

struct coat {
    float eta, alpha, thickness;
};

coat coat_of(float eta, float alpha, float thickness)
{
    return coat(eta, alpha < SMOOTH_ALPHA || eta == 1 ? 0 : alpha, thickness);
}

float coat_reflectance(coat c, float cosine)
{
    return fresnel(sqrt(mix(cosine * cosine, 1, square(c.alpha / (1 + c.alpha)))), c.eta);
}

float coat_clearness(coat c, float cosine_inside)
{
    return exp(-c.thickness / max(cosine_inside, 1e-6));
}

// The share that gets through a smooth coat and across the layer.
float coat_passing(coat c, float cosine)
{
    return (1 - coat_reflectance(c, cosine)) * coat_clearness(c, cosine_beyond(cosine, c.eta));
}

float coat_lobe(coat c, vec3 outgoing, vec3 incoming)
{
    return ggx_reflection(c.alpha, outgoing, incoming) *
           fresnel(facet_cosine(outgoing, incoming), c.eta);
}

vec2 coat_numbers(material m, int index)
{
    uint bits = hash(hash(m.seed) + 0x9e3779b9u * uint(index));
    return (vec2(bits >> 16, bits & 0xffffu) + 0.5) / 65536;
}

// The share that is not masked as it leaves a visible facet, and that then crosses the layer.
float coat_leg(coat c, float alpha, vec3 from, vec3 to)
{
    float unmasked = ggx_visibility(alpha, from, to) * to.z / ggx_exposure(alpha, from);
    return to.z > 0 ? unmasked * coat_clearness(c, to.z) : 0;
}

// The direction inside, and in w the share that reaches the base.
vec4 coat_enter(coat c, vec3 outside, vec2 u)
{
    vec3 facet = ggx_sample(c.alpha, outside, u), inside = -refracted(outside, facet, c.eta);
    float passed = 1 - fresnel(max(dot(outside, facet), 0), c.eta);
    return vec4(inside, passed * coat_leg(c, c.alpha, outside, inside));
}

vec4 coat_return(coat c, vec3 inside, vec2 u)
{
    vec3 facet = ggx_sample(c.alpha, inside, u), back = reflect(-inside, facet);
    float reflected = fresnel(max(dot(inside, facet), 0), 1 / c.eta);
    return vec4(back, reflected * coat_leg(c, c.alpha, inside, back));
}

vec3 geometric_sum(vec3 x, float terms)
{
    vec3 sum = (1 - vec3(power(x.r, terms), power(x.g, terms), power(x.b, terms))) / (1 - x);
    return mix(vec3(terms), sum, lessThan(x, vec3(0.9999)));
}

coat coat_on_diffuse(material m)
{
    return coat_of(m.values[1].x, ggx_alpha(m.values[1].z, m.values[1].w), m.values[1].y);
}

// The share of the base's light that returns to it, and the share that the coat lets in.
vec2 coat_means(coat c)
{
    const vec4 nodes = vec4(0.0694318, 0.3300095, 0.6699905, 0.9305682);
    const vec4 weights = 2 * nodes * vec4(0.1739274, 0.3260726, 0.3260726, 0.1739274);
    float inverse2 = 1 / square(c.eta), critical = sqrt(max(1 - inverse2, 0));
    float returned = 0, admitted = 0;
    for (int i = 0; i < 4; i++) {
        float reflected = coat_reflectance(c, nodes[i]);
        float crossing = coat_clearness(c, cosine_beyond(nodes[i], c.eta));
        returned += weights[i] * ((1 - inverse2) * square(coat_clearness(c, critical * nodes[i])) +
                                  inverse2 * reflected * square(crossing));
        admitted += weights[i] * (1 - reflected);
    }
    return vec2(returned / (1 + 5 / c.eta * power(c.alpha, 1.75)), admitted);
}

float coat_round_trip(coat c, float facet_z, float lean, float cosine)
{
    float aside = lean * safe_sqrt(1 - cosine * cosine);
    vec2 z = cosine * facet_z + vec2(aside, -aside); // up and down
    if (min(z.x, z.y) <= 0)
        return 0;
    float masking = 2 * z.x * z.y / dot(sqrt(mix(vec2(square(c.alpha)), vec2(1), z * z)), z.yx);
    return masking * coat_clearness(c, z.x * z.y / (z.x + z.y));
}

float coat_returned(coat c, vec2 u, vec2 v)
{
    float tan2 = square(c.alpha) * u.x / (1 - u.x), facet_z = 1 / sqrt(1 + tan2);
    float lean = facet_z * sqrt(tan2) * turn(u.y).x, inverse2 = 1 / square(c.eta);
    float total = coat_round_trip(c, facet_z, lean, sqrt((1 - inverse2) * v.x));
    float partial = coat_round_trip(c, facet_z, lean, cosine_beyond(v.y, c.eta));
    return mix(total, 2 * v.y * fresnel(v.y, c.eta) * partial, inverse2) / facet_z;
}

float coat_transmitted(coat c, float cosine, vec2 u)
{
    return c.alpha > 0 ? coat_enter(c, vec3(safe_sqrt(1 - cosine * cosine), 0, cosine), u).w
                       : coat_passing(c, cosine);
}

vec3 coateddiffuse(material m, vec3 outgoing, vec3 incoming)
{
    coat c = coat_on_diffuse(m);
    vec2 means = coat_means(c);
    vec3 rho = m.values[0].rgb;
    if (m.values[2].y == 0)
        return rho / means.y * coat_passing(c, incoming.z) * coat_passing(c, outgoing.z) / PI +
               coat_lobe(c, outgoing, incoming);
    int returns = int(m.values[2].x) / 2 - 1;
    vec3 sum = geometric_sum(rho * means.x, max(returns - 3, 1));
    for (int i = min(returns, 4); i > 0; i--) {
        vec2 u = coat_numbers(m, 2 * i), v = coat_numbers(m, 2 * i + 1);
        sum = 1 + rho * sum * (c.alpha > 0 ? coat_returned(c, u, v) : means.x);
    }
    effort += 8;
    float both = coat_transmitted(c, min(outgoing.z, incoming.z), coat_numbers(m, 0)) *
                 coat_transmitted(c, max(outgoing.z, incoming.z), coat_numbers(m, 1));
    return rho * sum * both / (PI * square(c.eta)) + coat_lobe(c, outgoing, incoming);
}

coat coat_on_metal(material m)
{
    return coat_of(m.values[3].x, ggx_alpha(m.values[3].z, m.values[4].x), m.values[3].y);
}

float alpha_under_coat(material m)
{
    float alpha = ggx_alpha(m.values[3].w, m.values[4].x);
    return alpha < SMOOTH_ALPHA ? 0 : alpha;
}

// Refracts the exit into the layer, and evaluates the metal.
vec3 join_by_coat(material m, vec3 from, vec3 exit, vec2 u)
{
    coat c = coat_on_metal(m);
    float alpha = alpha_under_coat(m);
    vec4 inside = coat_enter(c, exit, u);
    if (alpha == 0 || inside.w == 0)
        return vec3(0);
    float pdf = ggx_dielectric(c.alpha, c.eta, exit, -inside.xyz).y;
    float share = c.alpha > 0 ? ratio(pdf, pdf + ggx_reflection_pdf(alpha, from, inside.xyz)) : 1;
    return metal_reflectance(m, facet_cosine(from, inside.xyz), c.eta) *
           (share * ggx_reflection(alpha, from, inside.xyz) * inside.w / square(c.eta));
}

vec3 coatedconductor(material m, vec3 outgoing, vec3 incoming)
{
    coat c = coat_on_metal(m);
    float alpha = alpha_under_coat(m), sine = max(length(outgoing.xy), length(incoming.xy));
    vec3 exit = vec3(ratio(dot(outgoing.xy, incoming.xy), sine),
                     ratio(abs(cross(outgoing, incoming).z), sine), max(outgoing.z, incoming.z));
    vec4 down = coat_enter(c, vec3(sine, 0, min(outgoing.z, incoming.z)), coat_numbers(m, 0));
    vec3 f = vec3(coat_lobe(c, outgoing, incoming));
    vec3 throughput = vec3(c.alpha + alpha > 0 ? down.w : 0);
    for (int n = 1; mean(throughput) > 1e-6 && n <= int(m.values[4].y) / 2; n++) {
        vec3 from = down.xyz, facet = ggx_sample(alpha, from, coat_numbers(m, 3 * n));
        vec3 up = reflect(-from, facet);
        f += throughput * join_by_coat(m, from, exit, coat_numbers(m, 3 * n + 1));
        if (up.z <= 0)
            break;
        throughput *= metal_reflectance(m, clamp(dot(up, facet), 0, 1), c.eta) *
                      coat_leg(c, alpha, from, up);
        vec2 top = ggx_dielectric(c.alpha, c.eta, exit, -up);
        float pdf = ggx_reflection_pdf(alpha, from, up);
        f += throughput * top.x * (alpha > 0 ? ratio(pdf, pdf + top.y) : 1);
        down = coat_return(c, up, coat_numbers(m, 3 * n + 2));
        throughput *= down.w;
        effort += 2;
    }
    return f;
}
