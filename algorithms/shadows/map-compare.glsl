// The second pass: each pixel's point, as the lamp sees it, against the map.

#ifdef VERTEX
void main()
{
    cover_picture();
}
#else
uniform sampler2D depths;
uniform vec3 filtering; // `offset`, `slope` and `pcf`
out float mask;

const float STEEPEST = 50; // the tangent past which the offset stops growing

int face_of(vec3 local)
{
    vec3 size = abs(local);
    if (frustum.z == 1 || size.z >= max(size.x, size.y))
        return int(frustum.z > 1 && local.z < 0);
    return size.x >= size.y ? 2 + int(local.x < 0) : 4 + int(local.y < 0);
}

// Within the filter, a sloping surface's depth changes by its width times the slope's tangent.
float offset_at(vec4 seen, float depth)
{
    float cosine = abs(dot(face_normal(int(seen.w)), normalize(towards(lamp, seen.xyz))));
    float tangent = min(sqrt(max(1 - cosine * cosine, 0)) / max(cosine, 1e-6), STEEPEST);
    float texel_width = 2 * frustum.x / frustum.w * (lamp.w == 0 ? 1 : depth);
    return filtering.x * texel_width * (1 + filtering.y * filtering.z * tangent);
}

void main()
{
    vec4 seen = seen_here();
    vec3 local = (to_lamp * vec4(seen.xyz, 1)).xyz;
    int face = face_of(local), side = int(frustum.w), width = int(filtering.z);
    vec3 point = in_face(local, face);
    vec4 clip = project(point);
    mask = 1;
    if (seen.w < 0 || max(abs(clip.x), abs(clip.y)) >= clip.w)
        return;

    vec3 away = lamp.w == 0 ? vec3(0, 0, 1) : normalize(point);
    vec4 moved = project(point - away * offset_at(seen, point.z));
    if (moved.w <= 0) // past the lamp itself
        return;
    ivec2 first = ivec2(floor((clip.xy / clip.w + 1) / 2 * side - 0.5 * (width - 1)));
    ivec2 tile = side * ivec2(face % 3, face / 3);
    float passed = 0;
    for (int y = 0; y < width; y++)
        for (int x = 0; x < width; x++) {
            float nearest = texelFetch(depths, tile + clamp(first + ivec2(x, y), 0, side - 1), 0).x;
            passed += float(moved.z / moved.w >= nearest);
        }
    mask = passed / (width * width);
}
#endif
