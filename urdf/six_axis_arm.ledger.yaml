# The design ledger of six_axis_arm.urdf.xacro: what its XML cannot say.
# "Forward" is +x of base_link, "left" is +y and "up" is +z. Directions hold at the zero pose,
# where the upper arm stands upright, the forearm reaches forward and the tool points down.
version: 1

robot:
  consumers: [urdfdom, robot_state_publisher, this package's launch files]
  units: metres, kilograms, radians
  frame_convention: >-
    REP 103 for world and base_link. The frames from link_2 outwards are turned as the drawing
    has them, and tool0 has z out of the flange.
  mesh_units: m
  dimension_source: the source drawing's table of joints and cylinders; no built arm was measured

defaults:
  links:
    role: physical
  joints:
    source: the drawing
  geometry:
    visual:
      source: generated
      note: from the link's cylinders, by scripts/make_meshes.py
    collision:
      source: primitive approximation
      note: the drawing's cylinders
  inertials:
    source: solid cylinders at ASSUMED_DENSITY
    confidence: estimated

links:
  world:
    role: frame-only
    frame: on the mounting surface; x forward, y left, z up
  ${prefix}base_link:
    role: base
    frame: centre of the base plate's underside; x forward, y left, z up
  ${prefix}link_0:
    frame: centre of the column, on the axis of joint_0; x forward, z up
  ${prefix}link_1:
    frame: centre of the shoulder hub; y along the shoulder axis, z up the upper arm
  ${prefix}link_2:
    frame: centre of the elbow hub; z left along the elbow axis, x backward, y up
  ${prefix}link_3:
    frame: in the first wrist cylinder; x right along the wrist axis, z backward, y up
  ${prefix}link_4:
    frame: centre of the second wrist cylinder; y backward along the roll axis, z down
  ${prefix}link_5:
    frame: centre of the flange disc; z down, out of the flange, x left
  ${prefix}tool0:
    role: [tool, frame-only]
    frame: the same as link_5's

joints:
  ${prefix}to_world: {}
  ${prefix}joint_0:
    positive_motion: swings the arm to the left, anticlockwise seen from above
    claim: {turns: +z, in: "${prefix}base_link"}
  ${prefix}joint_1:
    positive_motion: leans the upper arm forward
    claim: {link: "${prefix}link_2", moves: +x, in: "${prefix}base_link"}
  ${prefix}joint_2:
    positive_motion: lowers the forearm
    claim: {link: "${prefix}tool0", moves: -z, in: "${prefix}base_link"}
  ${prefix}joint_3:
    positive_motion: raises the wrist, tipping the tool forward
    claim: {turns: -y, in: "${prefix}base_link"}
  ${prefix}joint_4:
    positive_motion: swings the tool to the right
    claim: {link: "${prefix}tool0", moves: -y, in: "${prefix}base_link"}
  ${prefix}joint_5:
    positive_motion: spins the flange clockwise, seen from above
    claim: {turns: -z, in: "${prefix}base_link"}
  ${prefix}arm-tool0: {}

assumptions:
  - property: ASSUMED_DENSITY
    what: every link is solid, of this density in kg/m³
    note: The drawing gives no masses. Where two cylinders overlap, the shared volume counts twice.
  - what: the drawing's angles of 1.57 and 3.14 in joint origins mean exactly pi/2 and pi
    note: This moves tool0 by 0.6 mm at most in the reference poses. The limits stay as drawn.
  - what: each joint's positive direction is the drawing's
    note: The claims guard the model against change. None was compared with a real drive.
  - what: the drawing's one rating, 30 N m and 5 rad/s, holds for all six drives
  - what: tool0 is at the centre of the flange disc, as drawn, which is 10 mm behind its face
