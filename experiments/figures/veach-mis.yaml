# Sampling the material, sampling the lights, and both together
title: Multiple importance sampling
description: >
  Sampling the material fails for the small lamp in the rough plate, and sampling the lights for the
  large lamp in the sharp one. Weighting one sample of each by their densities keeps the better one in
  every place. The plates' errors come from rare, bright samples, so they need many runs.
  Source: Veach and Guibas 1995, Optimally combining sampling techniques for Monte Carlo rendering.
  The scene is ours, after theirs.
scenes: mis-plates
methods:
  - {method: "direct:nee=off", label: material}
  - {method: "direct:mis=off", label: lights}
  - {method: "direct:mis={balance,power}", label: "{mis} heuristic"}
bounces: 1
size: 240x160
region: 0,45,240,115  # below the lamps, whose edges would carry most of the error
spp: 16
reference-spp: 2048
quick: {size: 144x96, region: "0,27,144,69", reference-spp: 1024}

claims:
  - claim: Together they show all of the light
    value: brightness
    of: "* heuristic"
    is: 1
  - claim: Together they have less variance than sampling the material
    ratio: relvariance
    of: "* heuristic"
    to: material
    below: 1
  - claim: Together they have less variance than sampling the lights
    ratio: relvariance
    of: "* heuristic"
    to: lights
    below: 1

figures:
  - name: plates
    caption: Equal samples. Above, the large lamp in the sharp plate; below, the small one in the rough plate.
    images: [relmse, gain]
    crop: ["68%,14%,21%,29%", "12%,61%,21%,29%"]
  - name: table
    caption: Error and time of each strategy.
    table: [relmse, seconds, gain]
    rows: methods
