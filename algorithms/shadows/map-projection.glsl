// The light's view and projection, for drawing the map and for reading it.

uniform mat4 to_lamp;
uniform vec4 frustum; // `half_width`, `depth` and `faces` as in map.c, and the resolution

// In coordinates where that face looks along z. A cube's faces go +z, -z, +x, -x, +y, -y.
vec3 in_face(vec3 local, int face)
{
    vec3 turned = face < 2 ? local : face < 4 ? local.yzx : local.zxy;
    return face % 2 == 0 ? turned : turned * vec3(-1, 1, -1);
}

// To clip space, where depth falls from 1 towards 0.
vec4 project(vec3 point)
{
    vec2 across = point.xy / frustum.x;
    return lamp.w == 0 ? vec4(across, 1 - point.z / frustum.y, 1)
                       : vec4(across, frustum.y, point.z);
}
