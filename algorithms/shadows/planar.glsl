// Every triangle, projected on to the plane. It multiplies the mask by 0, so where two overlap the
// shadow is no darker, as it would be if each were blended over the finished picture.

#ifdef VERTEX
uniform mat4 to_picture;
uniform vec4 above, before_lamp; // casters lie in front of both these planes

void main()
{
    int triangle = gl_VertexID / 3;
    vec4 point = vec4(corner(triangle, is_edge_on(triangle) ? 0 : gl_VertexID % 3), 1);
    gl_Position = to_picture * point;
    gl_ClipDistance[0] = dot(above, point);
    gl_ClipDistance[1] = dot(before_lamp, point);
}
#else
out float mask;

void main()
{
    mask = shows_the_plane() ? 0 : 1;
}
#endif
