# Uniform against cosine-weighted directions on Lambert's surface
title: Uniform against cosine-weighted directions
description: >
  Under an even sky, a uniform sample of a white Lambert surface is 2 cos(theta), whose variance is
  1/3. Directions in proportion to the cosine cancel that factor, and leave no noise at all. Among
  other objects the light is no longer even, so the gain is smaller. Both converge to the same
  picture, at the same rate.
  Source: Kuri 2018, GPU Path Tracing in Unity, part 2.
scenes:
  - {scene: patch, label: even sky, reference: "path:nee=off"}
  - {scene: "spheres:sun=off,finish=lambert", label: spheres}
methods:
  - method: path:nee=off,directions={uniform,cosine}
    label: "{directions}"
size: 256x144
spp: 16
reference-spp: 512
quick: {size: 96x54, spp: 16, reference-spp: 512}

claims:
  - claim: Both give the albedo, 1
    value: mean
    scene: even sky
    is: 1
    precision: 0.01
  - claim: A uniform sample has a variance of 1/3
    value: sample_variance
    scene: even sky
    of: uniform
    is: 1/3
  - claim: A cosine-weighted sample has none
    value: sample_variance
    scene: even sky
    of: cosine
    is: 0
    within: 1e-9
  - claim: The error falls as 1/N
    slope: mse
    scene: even sky
    of: uniform
    is: -1
  - claim: Among the spheres, cosine-weighted directions still have less variance
    order: relvariance
    scene: spheres
    of: [cosine, uniform]
  - claim: Neither is biased there
    unbiased: [uniform, cosine]
    scene: spheres

figures:
  - name: pictures
    caption: The same number of samples, with each kind of direction.
    images: [relmse, spp, gain]
    scene: spheres
    crop: ["20%,35%,20%,25%", "60%,60%,20%,25%"]
  - name: variance
    caption: Under an even sky, uniform directions have a variance of 1 / (3 N).
    plot: variance
    scene: even sky
    of: uniform
    theory: 1 / (3 * spp)
