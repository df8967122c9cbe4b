# The modified Phong lobe reflects everything only when seen head-on
title: The albedo of a Phong lobe
description: >
  The factor (a + 2) / (2 pi) makes the lobe reflect all light at normal incidence. At any other angle
  it loses some, and a sharp lobe reflects only the cosine of that angle, where a mirror would reflect
  everything. Theory is the lobe's integral over the hemisphere, taken by quadrature.
  Source: Lafortune and Willems 1994, Using the modified Phong reflectance model for physically based
  rendering.
scenes:
  - patch:material=phong,exponent={2,15},angle={0,45,75,88}
  - patch:material=phong,exponent=300,angle={0,45,75,88}
methods:
  - {method: "path:nee=off", label: lobe sampling}
reference: path:nee=off,sampler=sobol
size: 32x32
spp: 256
runs: 32
reference-spp: 2048
quick: {size: 16x16, spp: 64, reference-spp: 512}

claims:
  - claim: Seen head-on, it reflects everything
    value: mean
    scene: "*angle=0"
    is: 1
    precision: 0.005
  # p is the angle from the mirror direction. The integral round that direction has a closed form:
  # with A = cos(angle) cos(p) and B = sin(angle) sin(p), that of max(0, A + B cos) is
  # 2 (A acos(max(-1, -A / B)) + sqrt(max(0, B² - A²))).
  - claim: At every angle, it reflects the lobe's integral
    value: mean
    is: &albedo >
      (exponent + 2) / pi * integral(p, 0, pi / 2, cos(p)^exponent * sin(p) * (
      cos(angle * pi / 180) * cos(p) * acos(max(-1, -1 / (tan(angle * pi / 180) * tan(p)))) +
      sqrt(max(0, sin(p)^2 - cos(angle * pi / 180)^2))))
    precision: 0.01

figures:
  - name: albedo
    caption: The share of an even sky that a Phong lobe of reflectance 1 reflects.
    plot: mean
    against: angle
    axes: linear
    x-label: angle from the normal, in degrees
    y-label: albedo
    theory: *albedo
    curves:
      - {scene: "*exponent=2,*", label: exponent 2}
      - {scene: "*exponent=15,*", label: exponent 15}
      - {scene: "*exponent=300,*", label: exponent 300}
