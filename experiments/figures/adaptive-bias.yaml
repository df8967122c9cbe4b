# Adaptive sampling darkens a picture, since a pixel that has been unlucky looks calm
title: The bias of adaptive sampling
description: >
  Every pixel here has the value 1, and a few of its samples bring most of that. A pixel that has not
  yet drawn one is dark and has little variance, so it gets few further samples and stays dark; a lucky pixel
  gets many, and its luck is averaged away. Pooling the variance over neighbours ties a pixel's count
  less to its own samples, and removes most of the bias.
  Source: Kirk and Arvo 1991, Unbiased sampling techniques for image synthesis.
scenes: patch:material=phong,exponent=15
methods:
  - {method: "path:nee=off,directions=uniform", label: even}
  - method: path:nee=off,directions=uniform,adaptive=variance,adaptive.radius={0,2}
    label: "radius {adaptive.radius}"
reference: path:nee=off,directions=phong
size: 96x96
spp: 128
reference-spp: 256
quick: {size: 48x48, spp: 32, reference-spp: 256}

claims:
  - claim: With the same count in every pixel, the picture has its true value
    value: mean
    of: even
    is: 1
  - claim: With each pixel's own variance it is darker, by over 10% at 16 samples
    value: mean
    of: radius 0
    spp: 16
    below: 0.9
  - claim: Pooling the variance brings it nearer
    order: mean
    of: [radius 0, radius 2]
    spp: 16

figures:
  - name: brightness
    caption: The first two passes are even, and so unbiased.
    plot: mean
    axes: log-x
    theory: 1
  - name: pictures
    images: [relmse, brightness]
    exposure: -1
