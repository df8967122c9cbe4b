# A first experiment: four ways to sample the Cornell box
title: Four ways to sample the Cornell box
description: >
  All four methods are unbiased, so all converge to the same picture; they differ in how soon.
  The first two find the lamp only by chance. Sampling the lamp directly removes most of the
  noise, and Sobol points then spread the samples more evenly than chance does.
scenes: cornell
methods:
  - method: path:nee=off,directions={uniform,cosine}
    label: "{directions} directions"
  - method: path
    label: light sampling
  - method: path:sampler=sobol
    label: light sampling, Sobol points
size: 128x128
spp: 256
runs: 8
reference-spp: 2048
quick:
  size: 48x48
  spp: 16
  runs: 16
  reference-spp: 256

claims:
  - claim: Sampling the lamp lowers the error, and Sobol points lower it further
    order: relmse
    of: ["light sampling, Sobol points", light sampling, cosine directions]
