# A shadow map that slides with the camera flickers, until it is snapped to whole texels
title: Snapping a shadow map to its texels
description: >
  The sun's map follows the camera, by a tenth of a texel in each frame. Its texels then cut the
  shadow's edge in a new place each time, and the staircase crawls. Moved by whole texels only, the
  map is just as wrong, but it is wrong in the same way in every frame.
scenes: shadow-slide
methods:
  - method: raster:streams=shared,shadows=map,shadows.extent=10,shadows.resolution=32,shadows.snap={off,on}
    label: "snap {shadows.snap}"
  - method: raster:streams=shared,shadows=ray
    label: rays
camera-path: walk
frames: 16
spp: 4
runs: 8
reference-spp: 32
quick:
  frames: 3
  spp: 1
  runs: 4
  reference-spp: 8

claims:
  - claim: The snapped map flickers less
    order: relflicker
    of: [snap on, snap off]
  - claim: It is as wrong in each frame, within a factor of two
    ratio: relmse
    of: snap on
    to: snap off
    above: 1/2
    below: 2
