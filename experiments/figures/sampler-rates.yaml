# How fast variance falls with independent, stratified and Sobol samples
title: Rates of convergence
description: >
  Each pixel is one integral over the hemisphere. On the smooth one, a grid gains a whole power of N
  over independent samples, and scrambled Sobol points gain two. The other has an edge, the rim of a
  lobe of exponent 0, which only about the square root of N cells cross; there both gain half a power.
  The rates are limits for many samples, so the claims allow 0.1 for the terms that they leave out.
  Sources: Mitchell 1996, Consequences of stratified sampling in graphics; Owen 1997, Scrambled net
  variance for integrals of smooth functions.
scenes:
  - {scene: patch, label: smooth}
  - {scene: "patch:material=phong,exponent=0,angle=60", label: edge}
methods:
  - method: path:nee=off,directions=uniform,sampler={independent,stratified,sobol}
    label: "{sampler}"
reference: path:nee=off,directions=cosine,sampler=sobol
size: 16x16
spp: 4096
reference-spp: 32768
quick: {size: 16x16, spp: 1024, reference-spp: 8192}

claims:
  - claim: Independent samples give 1 / N
    slope: variance
    of: independent
    is: -1
  - claim: On a smooth integrand, a grid gives 1 / N²
    slope: variance
    scene: smooth
    of: stratified
    spp: 256  # the fit then starts and ends on a square number, where the grid is on its line
    is: -2
  - claim: On a smooth integrand, scrambled Sobol points give 1 / N³
    slope: variance
    scene: smooth
    of: sobol
    is: -3
    within: 0.1
  - claim: Across an edge, both give N to the power -3/2
    slope: variance
    scene: edge
    of: [stratified, sobol]
    is: -3/2
    within: 0.1
  - claim: All give the smooth integral's value, 1
    value: mean
    scene: smooth
    is: 1
    precision: 0.01

figures:
  - name: smooth
    caption: >
      The integrand is a ramp in one of the two numbers, so N independent samples, a square grid, and N
      strata along the ramp have exactly these variances. Where N is not a square, the grid lies above its line.
    plot: variance
    scene: smooth
    curves:
      - {of: independent, theory: 1 / (3 * spp)}
      - {of: stratified, theory: 1 / (3 * spp^2)}
      - {of: sobol, theory: 1 / (3 * spp^3)}
  - name: edge
    caption: Across an edge, the grid and Sobol points fall at the same rate.
    plot: variance
    scene: edge
