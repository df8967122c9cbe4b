# Each pixel of a tile has its own virtual lights, and a discontinuity buffer shares them
title: Interleaved sampling
description: >
  All methods send the same number of shadow rays. With one set of virtual lights, the error is a few
  hard shadows. Nine sets in a 3 x 3 tile leave each pixel just as wrong, but turn the error into a
  fine pattern. Averaging irradiance over neighbours on the same surface then removes most of it.
  The reference is the same clamped method, so that only these steps differ.
  Source: Wald, Kollig, Benthin, Keller and Slusallek 2002, Interactive global illumination using fast
  ray tracing.
scenes: cornell
methods:
  - {method: "vpl:clamp=on", label: one set}
  - {method: "vpl:clamp=on,interleave=3", label: 3 x 3 sets}
  - method: vpl:clamp=on,interleave={3,5},discontinuity=on
    label: "{interleave} x {interleave}, averaged"
reference: vpl:clamp=on,interleave=3
size: 128x128
region: 0,32,128,96  # below the lamp, whose edge would carry most of the error
spp: 1
reference-spp: 256
quick: {size: 48x48, region: "0,12,48,36", reference-spp: 128}

claims:
  # With one set, all pixels share 16 paths, so a run says little more about the variance than one
  # value would: 3% would take over 10,000 runs. Nine sets that did average would give 1/9.
  - claim: Interleaving alone leaves a pixel's variance as it was
    ratio: relvariance
    of: 3 x 3 sets
    to: one set
    is: 1
    precision: 1/3
  - claim: The discontinuity buffer then lowers the error
    order: relmse
    of: ["3 x 3, averaged", 3 x 3 sets]
  - claim: It is lower than with one set, too
    ratio: relmse
    of: "*averaged"
    to: one set
    below: 1

figures:
  - name: pictures
    caption: One pass of 16 light paths for each set.
    images: [relmse, gain]
    crop: ["10%,62%,25%,33%", "55%,25%,25%,33%"]
