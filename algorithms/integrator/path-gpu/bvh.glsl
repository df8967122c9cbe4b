// What a ray hits, through the hierarchy of accelerator/bvh.h.

uniform samplerBuffer nodes; // two branches for each: (low, first) and (high, count)
uniform vec2 root;           // the first and count of that branch

struct ray {
    vec3 origin, direction;
    float reach; // only nearer hits count
};

struct hit {
    float away;
    int primitive; // or -1
};

// Woop, Benthin and Wald 2013: the two rows of the shear that puts the ray on an axis.
mat2x3 shear_along(vec3 direction)
{
    vec3 size = abs(direction);
    vec3 z = size.x >= max(size.y, size.z) ? vec3(1, 0, 0)
             : size.y >= size.z            ? vec3(0, 1, 0)
                                           : vec3(0, 0, 1);
    vec3 slopes = direction / dot(direction, z);
    return mat2x3(z.zxy - z * dot(slopes, z.zxy), z.yzx - z * dot(slopes, z.yzx));
}

// `precise` makes a corner land in the same place for every triangle that has it, and an edge have
// exactly opposite areas for the two that share it. So no ray passes between them.
vec2 sheared(mat2x3 shear, vec3 origin, vec3 point)
{
    precise vec3 p = point - origin;
    precise vec2 place = vec2(fma(p.x, shear[0].x, fma(p.y, shear[0].y, p.z * shear[0].z)),
                              fma(p.x, shear[1].x, fma(p.y, shear[1].y, p.z * shear[1].z)));
    return place;
}

bool is_in_triangle(shape s, vec3 origin, mat2x3 shear)
{
    vec2 a = sheared(shear, origin, s.a), b = sheared(shear, origin, s.b);
    vec2 c = sheared(shear, origin, s.c);
    precise vec3 areas = vec3(a.x, b.x, c.x) * vec3(b.y, c.y, a.y) -
                         vec3(a.y, b.y, c.y) * vec3(b.x, c.x, a.x);
    return (largest(areas) > 0) != (largest(-areas) > 0);
}

// Not positive if the ray misses. A flat shape is met at its plane, whose rounding is what its
// offset allows for. For the sphere, see ltl_round_shape_distance.
float distance_to(shape s, ray r, mat2x3 shear)
{
    precise vec3 to_a = s.a - r.origin;
    if (is(s, SPHERE)) {
        float radius2 = square(s.b.x), closest = dot(to_a, r.direction);
        precise vec3 miss = to_a - r.direction * closest;
        float half_chord2 = radius2 - dot(miss, miss), half_chord = safe_sqrt(half_chord2);
        float farther = closest + (closest < 0 ? -half_chord : half_chord);
        float nearer = (dot(to_a, to_a) - radius2) / farther;
        return half_chord2 <= 0 ? 0 : nearer > 0 ? nearer : farther;
    }
    if (is(s, TRIANGLE) && !is_in_triangle(s, r.origin, shear))
        return 0;
    float slope = dot(r.direction, span_of(s)), away = dot(to_a, span_of(s)) / slope;
    vec2 uv = coordinates_of(s, r.origin + r.direction * away);
    return slope != 0 && (is(s, TRIANGLE) || dot(uv, uv) <= 1) ? away : 0;
}

// Where the ray enters the box, or FAR if not within `reach`.
float entry_to(vec3 low, vec3 high, vec3 origin, vec3 inverted, float reach)
{
    precise vec3 a = (low - origin) * inverted, b = (high - origin) * inverted;
    float enters = max(largest(min(a, b)), 0), leaves = min(-largest(-max(a, b)), reach);
    return enters <= leaves * (1 + exp2(-19.0)) ? enters : FAR;
}

// A branch as one number, for the stack: a node's own; or for a leaf, -2 first - count.
const int NO_BRANCH = -0x7fffffff;

int branch(float first, float count)
{
    return count == 0 ? int(first) : -2 * int(first) - int(count);
}

// The nearest hit, or else any. `seed` decides which partial cut-outs this ray passes.
// Neighbouring rays all descend until each has a leaf, and then test their leaves together (Aila
// and Laine 2009).
hit trace(ray r, bool takes_any, uint seed)
{
    vec3 inverted = 1 / mix(r.direction, vec3(1e-20), lessThan(abs(r.direction), vec3(1e-20)));
    mat2x3 shear = shear_along(r.direction);
    hit found = hit(r.reach, -1);
    int stack[DEEPEST + 1], waiting = 1;
    stack[0] = NO_BRANCH;
    int at = SHAPE_KINDS != 0 ? branch(root.x, root.y) : NO_BRANCH;
    while (at != NO_BRANCH) {
        for (; at >= 0; effort++) {
            vec4 low = texelFetch(nodes, 4 * at), high = texelFetch(nodes, 4 * at + 1);
            vec4 low2 = texelFetch(nodes, 4 * at + 2), high2 = texelFetch(nodes, 4 * at + 3);
            vec2 entries = vec2(entry_to(low.xyz, high.xyz, r.origin, inverted, found.away),
                                entry_to(low2.xyz, high2.xyz, r.origin, inverted, found.away));
            ivec2 both = ivec2(branch(low.w, high.w), branch(low2.w, high2.w));
            both = entries.y < entries.x ? both.yx : both;
            at = both.x;
            if (max(entries.x, entries.y) < FAR)
                stack[waiting++] = both.y;
            else if (min(entries.x, entries.y) == FAR)
                at = stack[--waiting];
        }
        for (; at < 0 && at != NO_BRANCH; effort += 2) {
            int primitive = (-at - 1) >> 1;
            shape s = shape_of(primitive);
            float away = distance_to(s, r, shear);
            if (away > 0 && away < found.away &&
                !is_cut_out(primitive, weights_of(s, r.origin + r.direction * away),
                            unit_float(hash(seed ^ hash(uint(primitive))))))
                found = hit(away, primitive);
            if (takes_any && found.primitive >= 0)
                at = NO_BRANCH;
            else if ((at & 1) == 0)
                at--; // the rest of a leaf of two is a leaf of the second
            else
                at = stack[--waiting];
        }
    }
    return found;
}
