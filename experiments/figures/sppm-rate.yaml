# The variance of progressive photon mapping falls as N to the power -alpha
title: The rate of progressive photon mapping
description: >
  After N passes, a pixel's search area has shrunk as N to the power alpha - 1, so the variance of the
  passes' mean falls as N to the power -alpha. The sphere's light is even, so there is little to pay
  for a large alpha. On the caustic there is blur: alpha = 1 fixes the radius, and the error stops falling.
  The rates are limits for many passes, so the claims allow 0.05 for the terms that they leave out.
  Sources: Hachisuka and Jensen 2009, Stochastic progressive photon mapping; Knaus and Zwicker 2011,
  Progressive photon mapping: a probabilistic approach.
scenes:
  - {scene: integrating-sphere, label: sphere}
  - {scene: caustic-ring, label: caustic}
methods:
  - {method: "sppm:alpha=0.4", label: alpha = 0.4}
  - {method: sppm, label: alpha = 2/3}
  - {method: "sppm:alpha=1", label: alpha = 1}
sweep:
  radius: [0.3]
  search: [sphere]
  photons: [256]
size: 16x16
spp: 256
reference-spp: 32768
quick: {size: 12x12, spp: 64}

claims:
  - claim: On even light, the variance falls as N to the power -alpha
    slope: variance
    scene: sphere
    of: [alpha = 0.4, alpha = 2/3]
    is: -alpha
    within: 0.05
  # The wall is curved, so a photon that lands at the distance d came from below the point's horizon
  # with the chance d² / 4. That is r² / 8 over the search area, and photons carry half of the light.
  - claim: A fixed radius r loses r² / 16 of the sphere's light to its curve
    value: mean
    scene: sphere
    of: alpha = 1
    is: 1 - radius^2 / 16
    precision: radius^2 / 16  # or no loss at all would hold too
  - claim: A shrinking radius loses no more than that
    value: mean
    scene: sphere
    of: [alpha = 0.4, alpha = 2/3]
    is: 1 - radius^2 / 32
    within: radius^2 / 32
    precision: 0.01
  - claim: On the caustic, a shrinking radius leaves less bias than a fixed one
    order: relbias2
    scene: caustic
    of: [alpha = 0.4, alpha = 1]

figures:
  - name: sphere
    caption: On even light, a larger alpha has less variance.
    plot: variance
    scene: sphere
  - name: caustic
    caption: On the caustic, a fixed radius stops at its blur.
    plot: relmse
    scene: caustic
