# Choosing among many lights by what a pilot saw them add
title: A pilot's distribution over lights
description: >
  In a building of 400 lamps, nearly every shadow ray to a lamp chosen blindly ends in a wall. A sparse
  pilot finds the few that matter. With a floor under every lamp's chance, the picture stays unbiased.
  With a cut-off, it is too dark by exactly what the weak lamps would have added. The patch under 100
  lamps, with shares in proportion to 1 / i², has exact answers; a cut-off of 5% keeps three of them.
  The floor here is a half. With the usual tenth, one firefly from a lamp that the pilot missed can undo its gain.
  Source: Wald, Benthin and Slusallek 2003, Interactive global illumination in complex and highly
  occluded environments.
scenes:
  - {scene: "rooms:n=10", label: rooms}
  - {scene: "patch:lamps=100", label: patch}
methods:
  - {method: "path:lights=uniform", label: uniform}
  - {method: "path:lights=pilot-floor,lights.floor=0.5", label: pilot with a floor}
  - {method: "path:lights=pilot-cutoff,lights.cutoff=0.05", label: pilot with a cut-off}
reference: path:lights=pilot-floor,lights.floor=0.5
bounces: 1
size: 128x96
spp: 32
reference-spp: 1024
quick: {size: 48x36, spp: 16, reference-spp: 1024}

claims:
  - claim: In the building, the pilot has less variance than a uniform choice
    order: relvariance
    scene: rooms
    of: [pilot with a floor, uniform]
  - claim: A cut-off makes the building too dark
    value: brightness
    scene: rooms
    of: pilot with a cut-off
    below: 1
  # Over i from 1 to 100, 1 / i² sums to 1.6349839 and 1 / i⁴ to 1.0823229.
  - claim: On the patch, a uniform choice has the variance 100 x the sum of squared shares, less 1
    value: sample_variance
    scene: patch
    of: uniform
    is: 100 * 1.0823229 / 1.6349839^2 - 1
  - claim: With a floor, the patch has its true value
    value: mean
    scene: patch
    of: pilot with a floor
    is: 1
    precision: 0.01
  - claim: With the cut-off, it has the light of the three strongest lamps
    value: mean
    scene: patch
    of: pilot with a cut-off
    is: (1 + 1/4 + 1/9) / 1.6349839

figures:
  - name: rooms
    caption: Equal samples. The pilot's rays count in its time.
    images: [relmse, brightness, seconds]
    scene: rooms
  - name: error
    caption: The cut-off's error stops falling at its squared bias.
    plot: relmse
    scene: rooms
