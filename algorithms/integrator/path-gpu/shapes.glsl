// Triangles, spheres and disks, and the points on them that paths stop at: scene/shape.h and
// render/vertex.h. SHAPE_KINDS has a bit for each kind in the scene; the others compile away.

uniform samplerBuffer traits; // by primitive: its kind, and its light or -1

const float FAR = 1e38; // stands for infinity, with which drivers take liberties

struct shape {
    vec3 a, b, c;
    float offset;
    int kind;
};

// Whether something is of the `wanted` kind, given the bits of those that it may be.
bool is_kind(int kind, int wanted, int kinds)
{
    return (kinds & 1 << wanted) != 0 && (kinds == 1 << wanted || kind == wanted);
}

bool is(shape s, int kind)
{
    return is_kind(s.kind, kind, SHAPE_KINDS);
}

shape shape_of(int primitive)
{
    vec4 last = texelFetch(corners, 3 * primitive + 2);
    return shape(corner(primitive, 0), corner(primitive, 1), last.xyz, last.w,
                 int(texelFetch(traits, primitive).x));
}

int light_of(int primitive)
{
    return int(texelFetch(traits, primitive).y);
}

// The two vectors that span a triangle or disk from `a`.
mat2x3 axes_of(shape s)
{
    return is(s, TRIANGLE) ? mat2x3(s.b - s.a, s.c - s.a) : mat2x3(s.b, s.c);
}

vec3 span_of(shape s)
{
    return cross(axes_of(s)[0], axes_of(s)[1]);
}

// The multiples of the axes that lead from `a` to a point in the plane.
vec2 coordinates_of(shape s, vec3 point)
{
    vec3 span = span_of(s), turned = cross(span, point - s.a);
    return vec2(dot(turned, axes_of(s)[1]), -dot(turned, axes_of(s)[0])) / dot(span, span);
}

// The weights of the corners, as textures need them. Only a triangle's vary.
vec3 weights_of(shape s, vec3 point)
{
    vec2 uv = is(s, TRIANGLE) ? clamp(coordinates_of(s, point), 0, 1) : vec2(0);
    return vec3(1 - uv.x - uv.y, uv);
}

vec3 normal_of(shape s, vec3 point)
{
    return is(s, SPHERE) ? normalize(point - s.a) * s.b.y : normalize(span_of(s));
}

// Moves coordinates to at least a rounding error inside a triangle's edges.
vec2 inside_edges(shape s, vec2 uv)
{
    mat2x3 axes = axes_of(s);
    float reach = largest(max(abs(s.a), max(abs(s.b), abs(s.c))));
    float per_length = max(4 * s.offset, exp2(-20.0) * reach) / length(span_of(s));
    vec3 taxicab = vec3(1) * mat3(abs(axes[1]), abs(axes[0]), abs(axes[1] - axes[0]));
    vec3 least = min(per_length * taxicab, 0.33);
    vec2 spare = max(uv - least.xy, 0);
    float room = 1 - least.x - least.y - least.z;
    return least.xy + spare * (room / max(spare.x + spare.y, room));
}

struct vertex {
    vec3 position;  // just off the surface, on the viewer's side
    vec3 geometric; // the true normal, towards the viewer
    mat3 basis;     // round the shading normal, towards the viewer
    vec3 outgoing;  // in that basis
    float side;     // 1 if the viewer is in front, or -1
    float offset;
};

// `point` is where a ray in that direction hit the primitive, which rounding has left just off it.
vertex vertex_at(int primitive, shape s, vec3 point, vec3 direction)
{
    vec3 own = normal_of(s, point), normal = own;
    precise vec3 contact;
    if (is(s, SPHERE)) {
        contact = s.a + own * (s.b.x * s.b.y);
    } else {
        vec2 uv = coordinates_of(s, point), inside = is(s, TRIANGLE) ? inside_edges(s, uv) : uv;
        contact = point + axes_of(s) * (inside - uv);
        contact += own * dot(own, s.a - contact);
        if (HAS_NORMALS != 0)
            normal = shading_normal(primitive, vec3(1 - inside.x - inside.y, inside), own);
    }
    float side = dot(normal, direction) > 0 ? -1 : 1;
    vec3 geometric = facing(own, -direction);
    mat3 basis = basis_around(side * normal);
    vec3 outgoing = -direction * basis;
    precise vec3 position = contact + geometric * s.offset;
    return vertex(position, geometric, basis, vec3(outgoing.xy, max(outgoing.z, 1e-7)), side,
                  s.offset);
}

// Where a ray in this direction starts, so that it does not hit the surface that it leaves.
vec3 origin_at(vertex v, vec3 direction)
{
    return v.position + v.geometric * (dot(direction, v.geometric) < 0 ? -2 * v.offset : 0);
}
