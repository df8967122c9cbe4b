// What both kernels of `path-gpu` know of a batch: some passes over a span of the region's pixels.

layout(local_size_x = GROUP_SIZE) in;

uniform uvec2 span;   // its first pixel, and how many
uniform uvec2 passes; // the first, and how many

// An item is one sample. All of a pass's come before those of the next.
layout(std430, binding = 0) restrict buffer Samples {
    vec4 samples[];
};
