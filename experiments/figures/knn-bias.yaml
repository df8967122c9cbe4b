# How many photons should an estimate use, and does the k-th count?
title: The k nearest photons
description: >
  The global map is shown directly, with the same photons for every k. The k-th photon sets the radius;
  counting it too makes an even light k / (k - 1) too bright. Without it the estimate is unbiased
  there, with a variance of 1 / (k - 2) of the light squared, however many photons there are. In the
  box, a large k fetches light from further away, so the error is U-shaped in k.
  Sources: Jensen, A practical guide to global illumination using photon maps; García, Ureña and Sbert
  2012, Description and solution of an unreported intrinsic bias in photon mapping density estimation
  with constant kernel.
scenes:
  - {scene: patch, label: even light}
  - cornell
methods:
  - method: photon:k={4,16,32,128,512}
    label: k = {k}
  - method: photon:count-kth=on,k={4,16,32}
    label: counted, k = {k}
sweep:
  gather: [off]
  photons: [4000]
size: 64x64
region: 0,16,64,48  # below the lamp, whose edge would carry most of the error
spp: 1
reference-spp: 1024
quick: {size: 24x24, region: "0,6,24,18"}

claims:
  - claim: Without the k-th photon, an even light has its true value
    value: mean
    scene: even light
    of: k = *
    is: 1
  - claim: Counting it gives k / (k - 1) times as much
    ratio: mean
    scene: even light
    of: counted, k = 4
    to: k = 4
    is: k / (k - 1)
    precision: 0.01
  # A picture holds only a few dozen independent estimates, so 3% would take thousands of runs.
  - claim: One estimate has a variance of 1 / (k - 2)
    value: variance
    scene: even light
    of: k = 16
    spp: 1
    is: 1 / (k - 2)
    precision: 0.15 / (k - 2)
  - claim: In the box, a middling k beats both a small and a large one
    ratio: relmse
    scene: cornell
    of: [k = 4, k = 512]
    to: k = 32
    above: 1

figures:
  - name: brightness
    caption: An even light of 1, estimated with and without the k-th photon.
    plot: mean
    against: k
    axes: log-x
    scene: even light
    curves:
      - {of: "counted*", label: with the k-th photon, theory: k / (k - 1)}
      - {of: k = *, label: without it, theory: 1}
  - name: split
    caption: In the box, noise falls with k and blur grows.
    plot: relmse
    against: k
    scene: cornell
    of: k = *
    y-label: relative squared error
    curves: [{value: relmse}, {value: relvariance}, {value: relbias2}]
  - name: pictures
    images: relmse
    scene: cornell
    of: [k = 4, k = 32, k = 512]
