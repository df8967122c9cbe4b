// The scene's textures, as scene/texture.c has them. GLSL has no recursion, so each texture is a
// list of steps that leave their values on a stack: inputs first. tables.c defines the constants.

uniform samplerBuffer sites;  // six for each triangle: the uv and the colour of each corner
uniform samplerBuffer steps;  // five for each
uniform samplerBuffer texels; // of all images, each from a multiple of TEXEL_BLOCK

struct site {
    vec2 uv;
    vec4 colour; // and alpha
};

site site_at(int triangle, vec3 weights)
{
    site sum = site(vec2(0), vec4(0));
    for (int i = 0; i < 3; i++) {
        sum.uv += weights[i] * texelFetch(sites, 6 * triangle + 2 * i).xy;
        sum.colour += weights[i] * texelFetch(sites, 6 * triangle + 2 * i + 1);
    }
    return sum;
}

ivec2 cell_of(vec2 place)
{
    return ivec2(floor(clamp(place, -1e9, 1e9)));
}

// -1 where the image is black. GLSL leaves % undefined for negative numbers.
int wrapped(int cell, int size, int wrap)
{
    if (wrap == CLAMP || wrap == BLACK)
        return wrap == BLACK && (cell < 0 || cell >= size) ? -1 : clamp(cell, 0, size - 1);
    int period = wrap == MIRRORED ? 2 * size : size;
    int phase = cell < 0 ? period - 1 - (-cell - 1) % period : cell % period;
    return phase < size ? phase : period - 1 - phase;
}

// `image` is its width, height, first block, and whether it goes without interpolation.
vec3 texel(ivec4 image, ivec2 wrap, ivec2 cell)
{
    int x = wrapped(cell.x, image.x, wrap.x), y = wrapped(cell.y, image.y, wrap.y);
    if (x < 0 || y < 0)
        return vec3(0);
    return texelFetch(texels, image.z * TEXEL_BLOCK + y * image.x + x).rgb;
}

vec3 look_up(ivec4 image, ivec2 wrap, vec2 st)
{
    vec2 place = vec2(st.x, 1 - st.y) * image.xy - (image.w != 0 ? 0 : 0.5);
    ivec2 cell = cell_of(place);
    vec2 share = image.w != 0 ? vec2(0) : clamp(place - cell, 0, 1);
    return mix(mix(texel(image, wrap, cell), texel(image, wrap, cell + ivec2(1, 0)), share.x),
               mix(texel(image, wrap, cell + ivec2(0, 1)), texel(image, wrap, cell + 1), share.x),
               share.y);
}

vec3 image_value(int step, vec3 scale, vec2 st)
{
    ivec4 how = ivec4(texelFetch(steps, 5 * step + 4)); // two wraps, the channel, inverted
    vec3 colour = look_up(ivec4(texelFetch(steps, 5 * step + 3)), how.xy, st);
    if (how.z == MEAN)
        colour = vec3(dot(colour, vec3(1.0 / 3)));
    else if (how.z != RGB_CHANNELS)
        colour = vec3(colour[clamp(how.z - RED, 0, 2)]);
    return how.w != 0 ? max(1 - colour * scale, 0) : colour * scale;
}

// A texture is named by its last step, which says how many there are.
vec3 texture_value(int last, site here)
{
    vec3 stack[STACK_SIZE];
    int top = -1;
    for (int step = last + 1 - int(texelFetch(steps, 5 * last + 1).w); step <= last; step++) {
        vec4 value = texelFetch(steps, 5 * step); // and the kind
        vec4 s = texelFetch(steps, 5 * step + 1), t = texelFetch(steps, 5 * step + 2);
        vec2 st = vec3(here.uv, 1) * mat2x3(s.xyz, t.xyz);
        int kind = int(value.w);
        top += kind == BLEND ? -2 : kind == CHECKER || kind == PRODUCT ? -1 : 1;
        if (kind == IMAGE)
            value.rgb = image_value(step, value.rgb, st);
        else if (kind == VERTEX_COLOUR)
            value.rgb = texelFetch(steps, 5 * step + 4).z == VERTEX_ALPHA ? here.colour.aaa
                                                                          : here.colour.rgb;
        else if (kind == CHECKER)
            value.rgb = stack[top + ((cell_of(st).x + cell_of(st).y) & 1)];
        else if (kind == PRODUCT)
            value.rgb = stack[top] * stack[top + 1];
        else if (kind == BLEND)
            value.rgb = mix(stack[top], stack[top + 1], stack[top + 2]);
        stack[top] = t.w > 0 ? vec3(value.x >= t.w) : value.rgb; // the cut-off
        effort += 2;
    }
    return stack[0];
}

// Whether a triangle lets this point through, by a uniform number where its alpha is partial.
bool is_cut_out(int triangle, vec3 weights, float u)
{
#if HAS_CUT_OUTS
    int opacity = int(texelFetch(corners, 3 * triangle + 1).w);
    return opacity >= 0 && u >= texture_value(opacity, site_at(triangle, weights)).x;
#else
    return false;
#endif
}
