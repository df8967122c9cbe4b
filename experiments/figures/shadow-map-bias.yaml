# Shadow maps: more texels, and the offset between acne and detached shadows
title: The resolution and the offset of a shadow map
description: >
  The wrong pixels lie within about a texel of shadows' edges, so they halve as the resolution doubles.
  Without an offset, half of each texel on a slope shadows itself. One texel cures that; any more only
  lets light under the casters.
  Source: Williams 1978, Casting curved shadows on curved surfaces.
scenes: shadow-stage
methods:
  - method: raster:shadows=map,shadows.resolution={128,256,1024}
    label: "{shadows.resolution} texels"
  - method: raster:shadows=map,shadows.offset={0,0.25,1,4,16}
    label: "offset {shadows.offset}"
size: 288x192
spp: 1
reference-spp: 32
quick: {size: 96x64, reference-spp: 16}

claims:
  # The rate is a limit for texels much smaller than every caster, and the fence's bars are not.
  - claim: The wrongly shadowed pixels go as the width of a texel, roughly, since the fence is thinner than one
    slope: wrongly_shadowed
    against: shadows.resolution
    of: ["* texels", offset 1]
    is: -1
    within: 0.2
  - claim: A larger offset leaves less acne
    order: wrongly_shadowed
    of: [offset 1, offset 0.25, offset 0]
  - claim: A larger offset detaches more shadow
    order: wrongly_lit
    of: [offset 0, offset 1, offset 16]

figures:
  - name: acne
    caption: A map of 512 texels. Orange is wrongly lit, and blue is wrongly shadowed.
    images: [wrongly_lit, wrongly_shadowed]
    of: [offset 0, offset 1, offset 16]
    columns: 3
    panels: [{show: picture}, {show: shadows}]
  - name: offset
    caption: Acne against detached shadows, in a map of 512 texels.
    plot: wrongly_lit
    against: shadows.offset
    of: offset *
    axes: log-y
    x-label: offset, in texels
    y-label: share of the pixels
    curves: [{value: wrongly_lit}, {value: wrongly_shadowed}]
  - name: resolution
    caption: With an offset of one texel.
    plot: wrongly_lit
    against: shadows.resolution
    of: ["* texels", offset 1]
    x-label: texels along the map's side
    y-label: share of the pixels
    curves: [{value: wrongly_lit}, {value: wrongly_shadowed}]
