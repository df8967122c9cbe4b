# Blue noise has the same error in each pixel, and less once it is blurred
title: Error as blue noise
description: >
  zsobol hands neighbouring pixels neighbouring runs of one Sobol sequence, so their errors cancel.
  Each pixel is as noisy as under sobol, but the noise lies at high frequencies, which an eye or a filter
  removes. Here the filter is one level of a-trous, a 5x5 spline. It keeps the sum of its squared weights,
  (70/256)², of white noise, and a little more at the picture's border. The report has the spectra.
  Source: Ahmed and Wonka 2020, Screen-space blue-noise diffusion of Monte Carlo sampling error via
  hierarchical ordering of pixels.
scenes: patch
methods:
  - {method: "path:nee=off,directions=uniform,sampler={sobol,zsobol}", label: "{sampler}"}
  - method: path:nee=off,directions=uniform,sampler={sobol,zsobol},denoise=a-trous,denoise.levels=1,denoise.light=off
    label: "blurred {sampler}"
reference: path:nee=off,directions=cosine
size: 96x96
spp: 1
reference-spp: 64
quick: {size: 64x64, reference-spp: 64}

claims:
  - claim: Each pixel has the variance of one uniform sample, 1/3
    value: variance
    of: [sobol, zsobol]
    is: 1/3
  - claim: The blur keeps the sum of its squared weights of white noise
    ratio: variance
    of: blurred sobol
    to: sobol
    is: (70/256 + 2 * (53/121 + 69/225 - 140/256) / sqrt(pixels))^2
  - claim: Of blue noise it keeps less than half as much
    ratio: variance
    of: blurred zsobol
    to: blurred sobol
    below: 0.5

figures:
  - name: pictures
    caption: One sample in each pixel of an even grey, before and after the same blur.
    images: [mse]
    exposure: -1
    reference: off
  - name: errors
    table: [mse]
    rows: methods
