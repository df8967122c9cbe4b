// The kernel that traces. Each invocation takes the batch's next item whenever its path ends, so
// none waits for a neighbour's longer one. Its effort is bounded: it first stops taking items, and
// then leaves its path for the next dispatch.

uniform uvec3 region;  // its left edge, top edge and width
uniform uint resuming; // how many paths the last dispatch left
uniform uint two;      // which the compiler must not know

// As batches.c has it.
layout(std430, binding = 1) restrict buffer Progress {
    uint taken, left, traced, faults, first_fault, ended;
};

layout(std430, binding = 2) restrict readonly buffer Earlier {
    path earlier[];
};

layout(std430, binding = 3) restrict writeonly buffer Later {
    path later[];
};

path start_item(uint item)
{
    uint pass = item / span.y, pixel = span.x + item - pass * span.y, row = pixel / region.z;
    return start(region.xy + uvec2(pixel - row * region.z, row), passes.x + pass, item);
}

void finish(path p)
{
    samples[p.item] = vec4(p.radiance, 0);
    if (!is_finite(p.radiance) || largest(-p.radiance) > 0) {
        atomicAdd(faults, 1u);
        atomicMin(first_fault, p.item % span.y * passes.y + p.item / span.y);
    }
}

// Once an invocation and its neighbours have made 65,535 turns of loops, llvmpipe ends every loop
// after its first turn, without a word. This loop then shows it.
bool do_loops_still_turn()
{
    uint bits = 1u;
    for (uint i = 0u; i < two; i++)
        bits = hash(bits);
    return bits == hash(hash(1u));
}

void main()
{
    path p; // means nothing unless it is going
    bool is_going = gl_GlobalInvocationID.x < resuming;
    if (is_going)
        p = earlier[gl_GlobalInvocationID.x];
    for (; effort < (is_going ? MOST_EFFORT : LAST_START); effort += STEP_EFFORT) {
        if (!is_going) {
            uint item = atomicAdd(taken, 1u);
            if (item >= span.y * passes.y)
                break;
            p = start_item(item);
        }
        is_going = advance(p);
        if (!is_going)
            finish(p);
    }
    if (is_going)
        later[atomicAdd(left, 1u)] = p;
    if (rays > 0u)
        atomicAdd(traced, rays);
    if (do_loops_still_turn())
        atomicAdd(ended, 1u);
}
