// The kernel that adds a batch's samples to their pixels' sums: in doubles and in order, as
// render/film.c does. So the picture does not depend on who traced what, or when.

layout(std430, binding = 1) restrict buffer Sums {
    double sums[]; // red, green and blue for each pixel of the span
};

void main()
{
    uint pixel = gl_GlobalInvocationID.x;
    if (pixel >= span.y)
        return;
    precise dvec3 sum = dvec3(sums[3u * pixel], sums[3u * pixel + 1u], sums[3u * pixel + 2u]);
    for (uint pass = 0u; pass < passes.y; pass++)
        sum += dvec3(samples[pass * span.y + pixel].rgb);
    sums[3u * pixel] = sum.r;
    sums[3u * pixel + 1u] = sum.g;
    sums[3u * pixel + 2u] = sum.b;
}
