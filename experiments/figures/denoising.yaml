# A denoiser trades variance for bias, and a fixed blur loses in the end
title: What a denoiser removes, and what it adds
description: >
  The a-trous filter averages each pixel with neighbours of like normal and depth. That removes variance, but
  blurs shadows too: a bias that more samples do not cure. So its error goes flat, and the plain
  picture's crosses it. A filter that also compares illumination, in standard errors, blurs less as
  the noise falls, and keeps converging.
  Sources: Dammertz et al. 2010, Edge-avoiding a-trous wavelet transform for fast global illumination
  filtering; Schied et al. 2017, Spatiotemporal variance-guided filtering.
scenes: cornell
camera: 278,273,-800,278,200,0,28 # without the lamp, whose rim no filter here touches
methods:
  - {method: "path:denoise=off", label: plain}
  - {method: "path:denoise=a-trous,denoise.levels=2,denoise.light=off", label: fixed blur}
  - {method: "path:denoise=a-trous,denoise.levels=2", label: guided by variance}
size: 64x64
spp: 256
reference-spp: 16384
quick: {size: 32x32, spp: 64, reference-spp: 8192}

claims:
  - claim: With 2 samples, the blur removes over half of the variance
    ratio: relvariance
    of: fixed blur
    to: plain
    spp: 2
    below: 0.5
  - claim: With 2 samples, the blurred picture is the better one
    order: relmse
    of: [fixed blur, plain]
    spp: 2
  - claim: The curves cross, and in the end the plain picture is better
    order: relmse
    of: [plain, fixed blur]
  - claim: A filter that is guided by variance ends with less bias than the fixed one
    order: relbias2
    of: [guided by variance, fixed blur]

figures:
  - name: crossing
    caption: The fixed blur's error stops at its squared bias.
    plot: relmse
  - name: split
    caption: The variance that each filter leaves, and the bias that it adds.
    plot: relmse
    y-label: relative squared error
    curves:
      - {of: plain, value: relvariance, label: "plain, variance"}
      - {of: fixed blur, value: relvariance, label: "fixed, variance"}
      - {of: fixed blur, value: relbias2, label: "fixed, bias²"}
      - {of: guided by variance, value: relvariance, label: "guided, variance"}
      - {of: guided by variance, value: relbias2, label: "guided, bias²"}
  - name: pictures
    caption: The last budget. The fixed blur has softened the shadows.
    images: [relmse, relbias2]
