# Kuri's path tracer, step by step: Lambert, Phong, a mirror by roulette, and lobe sampling
title: From uniform directions to lobe sampling
description: >
  Uniform directions serve for Lambert's surface. A Phong lobe sends most of them where little is
  reflected, so the same samples give much more noise. One way out is a perfect mirror, which roulette
  picks in place of the diffuse part. The other keeps the lobe and samples it: the same picture as the
  second, with less noise. No step samples the lights.
  Source: Kuri 2018, GPU Path Tracing in Unity, part 2. His pictures are lit by a photograph of
  dusk, and these by an even dusk. With `sun=on`, no step finds the sun well, and the lobe gains nothing.
scenes:
  - {scene: "spheres:sun=off,finish=lambert", label: Lambert}
  - {scene: "spheres:sun=off,exponent=15", label: Phong}
  - {scene: "spheres:sun=off,finish=mirror", label: mirror or diffuse}
methods:
  - {method: "path:nee=off,directions=uniform", label: uniform}
  - {method: "path:nee=off,directions=phong", label: lobe}
size: 256x144
spp: 16
reference-spp: 512
quick: {size: 64x36, reference-spp: 512}

claims:
  - claim: Sampling the lobe has less variance than uniform directions
    order: relvariance
    scene: Phong
    of: [lobe, uniform]
  - claim: Every step converges to its scene's picture, with either kind of direction
    unbiased: [uniform, lobe]

figures:
  - name: steps
    caption: The four steps, with equal samples. Each error is against that scene's own reference.
    images: relmse
    columns: 2
    panels:
      - {scene: Lambert, of: uniform, label: "1. Lambert, uniform"}
      - {scene: Phong, of: uniform, label: "2. Phong, uniform"}
      - {scene: mirror or diffuse, of: uniform, label: "3. mirror or diffuse, by roulette"}
      - {scene: Phong, of: lobe, label: "4. Phong, lobe sampling"}
  - name: lobe
    caption: >
      Densities per steradian in the plane of incidence, for light from 45 degrees on the left. Lobe
      sampling follows the lobe; the other two spend most of their samples outside it.
    axes: polar
    range: [-90, 90]
    x-label: along the surface
    y-label: along the normal
    formulas:
      - {formula: "16 / (2 * pi) * max(0, cos((x - 45) * pi / 180))^15", label: "lobe, exponent 15"}
      - {formula: cos(x * pi / 180) / pi, label: cosine}
      - {formula: 1 / (2 * pi), label: uniform}
