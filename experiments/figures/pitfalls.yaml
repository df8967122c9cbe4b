# Five mistakes that tutorials pass on, each with its exact effect
title: Common mistakes
description: >
  Each surface reflects all of an even sky, so every picture should be 1. A mirror that is multiplied by
  the cosine gives that cosine. A Phong lobe whose weight is clamped loses light. The normal plus a point
  in a ball is not cosine sampling, which Lambert under an even sky hides and a lobe shows. The Gaussian
  filter with the factor 0.918 shows half of the light. The sine hash always gives 0 in the first pixel.
  Source: each effect follows from the formula that `ltlab describe NAME` gives.
scenes:
  - {scene: patch, label: Lambert}
  - {scene: "patch:material=phong,exponent=2", label: Phong}
  - {scene: "patch:material=clamped-phong,exponent=2", label: clamped Phong}
  - {scene: "patch:material=mirror,angle=60", label: mirror}
  - {scene: "patch:material=mirror-cosine,angle=60", label: mirror times cosine}
methods:
  - {method: "path:nee=off", label: path}
  - {method: "path:nee=off,directions=ball-cosine", label: ball}
  - {method: "path:nee=off,directions=uniform,sampler=sine-hash", label: sine hash}
  - {method: "photon:gather=off,photons=4000,kernel=gaussian", label: Gaussian}
  - {method: "photon:gather=off,photons=4000,kernel=gaussian-0918", label: Gaussian with 0.918}
reference: path:nee=off
size: 16x16
spp: 64
runs: 24
reference-spp: 1024
quick: {size: 8x8, spp: 8}

claims:
  - claim: Without a mistake, every surface shows 1
    value: mean
    scene: [Lambert, Phong, mirror]
    of: path
    is: 1
    precision: 0.02
  - claim: A mirror that is multiplied by the cosine shows that cosine
    value: mean
    scene: mirror times cosine
    of: path
    is: cos(angle * pi / 180)
  - claim: A clamped lobe shows the mean of min(1, (a + 2) / (a + 1) cos)
    value: mean
    scene: clamped Phong
    of: path
    is: 1 - ((exponent + 1) / (exponent + 2))^(exponent + 1) / (exponent + 2)
    precision: 0.02
  - claim: The ball's directions make a lobe 2 (a + 2) / (a + 4) too bright
    value: mean
    scene: Phong
    of: ball
    is: 2 * (exponent + 2) / (exponent + 4)
  - claim: The factor 0.918 shows 0.918 / 1.728309 of the light
    ratio: mean
    scene: Lambert
    of: Gaussian with 0.918
    to: Gaussian
    is: 0.918 / 1.728309
  - claim: The sine hash leaves its first pixel wrong by 1 for ever
    value: bias2
    scene: Lambert
    of: sine hash
    above: 0.5 / pixels

figures:
  - name: mistakes
    caption: All should be the grey of the first. They are shown one and a half stops darker.
    images: mean
    exposure: -1.5
    columns: 6
    panels:
      - {scene: Lambert, of: path, label: right}
      - {scene: mirror times cosine, of: path, label: mirror times cosine}
      - {scene: clamped Phong, of: path, label: clamped lobe}
      - {scene: Phong, of: ball, label: point in a ball}
      - {scene: Lambert, of: Gaussian with 0.918}
      - {scene: Lambert, of: sine hash, label: sine hash}
