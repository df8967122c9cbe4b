# Every filter of the photon map, side by side on a caustic
title: Filtering a caustic
description: >
  The same photons, read in seven ways. The box blurs the caustic's edge most. The other kernels
  and differential checking keep more of it, which shows as less squared bias, and pay with more
  variance. Every kernel has a mean of 1 over its disc, so all give even light its true value. Beside
  a caustic they do not: a search in the dark grows until it reaches the bright photons, and so adds light.
  On this flat table a disc is the same as a sphere, and a cube nearly so.
  Source: Jensen, A practical guide to global illumination using photon maps.
scenes:
  - {scene: caustic-ring, label: caustic}
  - {scene: integrating-sphere, label: even light}
methods:
  - method: photon:kernel={box,gaussian,epanechnikov,cone}
    label: "{kernel}"
  - method: photon:differential=on
    label: box, differential
  - method: photon:search={disc,cube}
    label: box, {search}
sweep:
  k: [100]
  caustic-photons: [4000]
  photons: [4000]
size: 64x64
spp: 2
runs: 16
reference-spp: 8192
quick: {size: 24x24, reference-spp: 8192}

claims:
  - claim: Every kernel gives even light its true value
    value: mean
    scene: even light
    of: [box, gaussian, epanechnikov, cone]
    is: 1
  - claim: Kernels that favour near photons blur less than the box
    ratio: relbias2
    scene: caustic
    of: [gaussian, epanechnikov, cone]
    to: box
    below: 1
  - claim: So does differential checking
    order: relbias2
    scene: caustic
    of: ["box, differential", box]

figures:
  - name: caustic
    caption: The cusp of the caustic, from the 100 nearest photons.
    images: [relbias2, relvariance, brightness]
    scene: caustic
    of: [box, gaussian, epanechnikov, cone, "box, differential"]
    crop: ["15%,30%,40%,40%", "12%,12%,25%,25%"]
  - name: kernels
    caption: Each kernel, scaled to a mean of 1 over the disc.
    range: [0, 1]
    x-label: distance over the radius
    y-label: weight
    formulas:
      - {label: box, formula: 1}
      - {label: gaussian, formula: 1.728309 * (1 - (1 - exp(-1.953 * x^2 / 2)) / (1 - exp(-1.953)))}
      - {label: epanechnikov, formula: 2 * (1 - x^2)}
      - {label: cone, formula: 3 * (1 - x)}
