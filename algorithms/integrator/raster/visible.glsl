// The depth buffer finds what each pixel shows. Every later pass starts from that point.

#ifdef VERTEX
flat out int triangle;
out vec2 coordinates; // the weights of its second and third corners

void main()
{
    triangle = gl_VertexID / 3;
    coordinates = vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2);
    show_to_camera(vec4(texelFetch(corners, gl_VertexID).xyz, 1));
}
#else
uniform vec4 near_plane, far_plane;
flat in int triangle;
in vec2 coordinates;
out vec4 point;

void main()
{
    // Corners are snapped to a grid before pixels are tested, so a pixel can lie just outside.
    vec2 uv = max(coordinates, 0);
    uv /= max(uv.x + uv.y, 1);
    float u = random_at(ivec2(gl_FragCoord.xy), triangle + 1);
    if (is_cut_out(triangle, vec3(1 - uv.x - uv.y, uv), u))
        discard;
    vec3 a = corner(triangle, 0);
    point = vec4(a + uv.x * (corner(triangle, 1) - a) + uv.y * (corner(triangle, 2) - a), triangle);
    if (min(dot(near_plane, vec4(point.xyz, 1)), dot(far_plane, vec4(point.xyz, 1))) < 0)
        discard;
}
#endif
