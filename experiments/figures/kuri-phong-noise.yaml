# The sharper a Phong lobe, the noisier uniform directions, and the quieter its own
title: Noise against the Phong exponent
description: >
  Seen head-on under an even sky, the variance of a uniform sample grows as half the exponent a, and
  that of a lobe sample falls as 1 / a². At a = 300, 8192 uniform samples still leave a standard
  deviation of 14%, where one lobe sample leaves 0.3%. The spheres show the same at dusk,
  where the contrast of the glowing ones sets a floor.
  Source: Kuri 2018, GPU Path Tracing in Unity, part 2; the variances follow from the model of
  Lafortune and Willems 1994.
scenes:
  - {scene: "patch:material=phong,exponent=2", label: a = 2, reference: &quiet "path:nee=off,sampler=sobol"}
  - {scene: "patch:material=phong,exponent=15", label: a = 15, reference: *quiet}
  - {scene: "patch:material=phong,exponent=300", label: a = 300, reference: *quiet, spp: 128}
  - {scene: "spheres:sun=off,exponent=15", label: "spheres, exponent 15"}
  - {scene: "spheres:sun=off,exponent=300", label: "spheres, exponent 300"}
methods:
  - {method: "path:nee=off,directions={uniform,cosine}", label: "{directions}"}
  - {method: "path:nee=off,directions=phong", label: lobe}
size: 160x90
spp: 16
reference-spp: 512
quick: {size: 64x36, reference-spp: 256}

claims:
  - claim: All give the albedo, 1
    value: mean
    scene: a = *
    is: 1
  - claim: A uniform sample has a variance of (a + 1)² / (2a + 3)
    value: sample_variance
    scene: a = *
    of: uniform
    is: &uniform (exponent + 1)^2 / (2 * exponent + 3)
  - claim: A cosine-weighted sample has a² / (4 (a + 1))
    value: sample_variance
    scene: a = *
    of: cosine
    is: &cosine exponent^2 / (4 * (exponent + 1))
  - claim: A lobe sample has 1 / ((a + 1) (a + 3))
    value: sample_variance
    scene: a = *
    of: lobe
    is: &lobe 1 / ((exponent + 1) * (exponent + 3))
  - claim: On the spheres too, lobe sampling has less variance than uniform directions
    order: relvariance
    scene: spheres*
    of: [lobe, uniform]

figures:
  - name: variance
    caption: The variance of one sample, seen head-on under an even sky.
    plot: sample_variance
    against: exponent
    scene: a = *
    curves:
      - {of: uniform, theory: *uniform}
      - {of: cosine, theory: *cosine}
      - {of: lobe, theory: *lobe}
  - name: pictures
    caption: Equal samples. Uniform directions mostly miss a sharp lobe, so it looks dark and speckled.
    images: relmse
    scene: spheres*
    of: [uniform, lobe]
