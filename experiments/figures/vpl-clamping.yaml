# Clamping the geometry term trades bright splotches for dark creases
title: Clamping virtual point lights
description: >
  A virtual light close to a surface makes a splotch, since the geometry term G has no bound. A clamp
  removes the splotches and some light with them, most of all in creases. Inside a sphere of radius 1,
  G is 1/4 between any two points, so the loss is known exactly: half of the light is direct, and a
  clamp c keeps min(1, 4c) of the rest.
  Sources: Keller 1997, Instant radiosity; Kollig and Keller 2004, Illumination in the presence of weak
  singularities.
scenes:
  - {scene: "rooms:n=1,lamps=1", label: room}
  - {scene: integrating-sphere, label: sphere}
methods:
  - {method: "vpl:clamp={0.02,0.08,0.25,1,8}", label: "clamp {clamp}"}
  - {method: vpl, label: no clamp}
size: 96x72
spp: 2
runs: 32
reference-spp: 512
quick: {size: 32x24, reference-spp: 512}

claims:
  - claim: In the sphere, a clamp c leaves 1/2 + min(1, 4c) / 2
    value: mean
    scene: sphere
    of: clamp *
    is: &kept 1/2 + min(1, 4 * clamp) / 2
  - claim: Without a clamp, the sphere shows its true value
    value: mean
    scene: sphere
    of: no clamp
    is: 1
  - claim: In the room, the tighter the clamp, the darker the picture
    order: mean
    scene: room
    of: [clamp 0.02, clamp 0.08, clamp 0.25, clamp 1]
  - claim: A tight clamp has less variance than a loose one
    order: relvariance
    scene: room
    of: [clamp 0.02, clamp 0.25]

figures:
  - name: pictures
    caption: The same virtual lights under each clamp, in 1 / m².
    images: [relmse, brightness]
    scene: room
    of: [clamp 0.02, clamp 0.25, no clamp]
  - name: sphere
    caption: What a clamp leaves of the integrating sphere's light.
    plot: mean
    against: clamp
    axes: log-x
    scene: sphere
    of: clamp *
    theory: *kept
  - name: split
    caption: In the room, a looser clamp trades bias for variance.
    plot: relmse
    against: clamp
    scene: room
    of: clamp *
    y-label: relative squared error
    curves: [{value: relvariance}, {value: relbias2}]
