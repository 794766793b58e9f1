# Format version 1, frozen. Every later release must read this file as it stands.
version: 1

robot:
  name: Two-finger gripper
  consumers: [MoveIt, Pinocchio]
  units: metres, kilograms, radians
  frame_convention: REP 103, but z points along the fingers
  mesh_units: mm
  dimension_source: drawing 12, revision C
  note: A sample.

defaults:
  links: {role: physical}
  joints: {source: drawing 12}
  geometry: {source: primitive approximation}
  inertials: {source: CAD mass properties, confidence: exact}

links:
  ${side}_palm:
    role: base
    frame: centre of the palm
    note: bolts to the flange
  "*_finger_?":
    frame: centre of the finger
  $(arg side)_tcp:
    role: [tool, frame-only]
    frame: between the fingertips
  ${side}_camera:
    optional: true
    role: sensor

joints:
  "*_slide_*":
    positive_motion: opens the gripper
  ${side}_slide_a:
    claim: {moves: +y}
    note: the driven finger
  ${side}_slide_b:
    source: measured
    claim:
      - {link: "${side}_finger_b", moves: -y, in: "${side}_palm"}
      - {link: "${side}_palm", moves: +y, in: "${side}_finger_b"}
  ${side}_wrist:
    optional: true
    claim: {turns: +z}

geometry:
  ${side}_palm:
    mesh_units: m
    note: without its bolts
    visual: {source: CAD, mesh_units: in, note: simplified}
    collision: {source: generated}

inertials:
  ${side}_finger_b:
    source: the same as the other finger
    confidence: estimated
    note: not weighed

assumptions:
  - The pads do not compress.
  - property: ASSUMED_STROKE
    what: each finger travels this far
  - what: the fingers open together
    status: verified
    note: seen on the bench
