# The third fresh sample. Each was chosen and written before the checker ran on any.

robot-stands-still-in-rviz:
  source: iRobotEducation/create3_sim#18
  symptom: The robot does not move in RViz while it drives in Gazebo.
  cause: RViz's fixed frame is a link of the robot.
  edit: [classic, launch/sim.launch.xml, exec="rviz2", exec="rviz2" args="-d $(find-pkg-share cart)/config/view.rviz"]
  at_first: missed
  missed: Many projects want RViz to follow the robot.
visual-in-millimetres:
  source: cambel/robotiq#1
  symptom: The gripper's visual is invisible in RViz, and its collision shows.
  cause: The visual mesh needs a scale of 0.001.
  edit: [arm, urdf/look.obj, '', "v -20 -20 -20\nv -20 -20 20\nv -20 20 -20\nv -20 20 20\nv 20 -20 -20\nv 20 -20 20\nv 20 20 -20\nv 20 20 20\nf 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n", urdf/hull.obj, '', "v -0.02 -0.02 -0.02\nv -0.02 -0.02 0.02\nv -0.02 0.02 -0.02\nv -0.02 0.02 0.02\nv 0.02 -0.02 -0.02\nv 0.02 -0.02 0.02\nv 0.02 0.02 -0.02\nv 0.02 0.02 0.02\nf 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n", urdf/arm.urdf.xacro, <!-- more parts -->, '<link name="tool"><visual><geometry><mesh filename="package://arm/urdf/look.obj"/></geometry></visual><collision><geometry><mesh filename="package://arm/urdf/hull.obj"/></geometry></collision><inertial><mass value="0.05"/><inertia ixx="1.3e-5" iyy="1.3e-5" izz="1.3e-5" ixy="0" ixz="0" iyz="0"/></inertial></link><xacro:mount child="tool" parent="base_link" xyz="0.1 0 0.05"/>']
  at_first: found
  found: [mesh-units, '0.001']
exporter-scale-ten-times:
  source: david-dorf/ExportURDF#2
  symptom: Every part lies far from its frame, and the joints move wildly.
  cause: The exporter wrote a scale of 0.01 for meshes in millimetres.
  edit: [arm, urdf/cube.obj, '', "v -500 -500 -500\nv -500 -500 500\nv -500 500 -500\nv -500 500 500\nv 500 -500 -500\nv 500 -500 500\nv 500 500 -500\nv 500 500 500\nf 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n", urdf/parts.xacro, <visual> ... </collision>, '<visual><origin xyz="${at}"/><geometry><mesh filename="package://arm/urdf/cube.obj" scale="${x*0.01} ${y*0.01} ${z*0.01}"/></geometry></visual><collision><origin xyz="${at}"/><geometry><mesh filename="package://arm/urdf/cube.obj" scale="${x*0.01} ${y*0.01} ${z*0.01}"/></geometry></collision>']
  at_first: found
  found: [mesh-units, would be 0.16 m]
load-yaml-deprecated:
  source: ICube-Robotics/iiwa_ros2#23
  symptom: The launch fails, because a command wrote to stderr.
  cause: The xacro calls load_yaml() without xacro.
  edit: [arm, config/sizes.yaml, '', "reach: 0.3\n", urdf/arm.urdf.xacro, <link name="world"/>, '<xacro:property name="sizes" value="${load_yaml(''../config/sizes.yaml'')}"/><link name="world"/>', urdf/arm.urdf.xacro, xyz="0 0 0.3", 'xyz="0 0 ${sizes[''reach'']}"']
  at_first: found
  found: [xacro-warning, load_yaml]
xacro-py-is-gone:
  source: gbionics/human-dynamics-estimation#200
  symptom: The RViz launch fails after an upgrade.
  cause: It runs xacro.py, which no longer exists.
  edit: [cart, launch/display.launch.xml, '''xacro ', '''xacro.py ']
  at_first: missed
  found: [launch-executable-removed, xacro.py]
load-yaml-stops-launch:
  source: DoosanRobotics/doosan-robot2#179
  symptom: The launch fails on Humble.
  cause: The xacro calls load_yaml() without xacro.
  edit: [arm, config/sizes.yaml, '', "reach: 0.3\n", urdf/arm.urdf.xacro, <link name="world"/>, '<xacro:property name="sizes" value="${load_yaml(''$(find arm)/config/sizes.yaml'')}"/><link name="world"/>', urdf/arm.urdf.xacro, xyz="0 0 0.3", 'xyz="0 0 ${sizes[''reach'']}"']
  at_first: found
  found: [xacro-warning, load_yaml]
simulation-runs-xacro-py:
  source: gsilano/CrazyS#93
  symptom: The launch ends with an error.
  cause: It runs xacro.py, which no longer exists.
  edit: [cart, launch/sim.launch.xml, '''xacro ', '''xacro.py ']
  at_first: missed
  found: [launch-executable-removed, xacro.py]
xacro-is-no-dependency:
  source: CentraleNantesROV/bluerov2#1
  symptom: The launch stops at a xacro file.
  cause: package.xml does not depend on xacro, so it was not installed.
  edit: [cart, package.xml, <export>, <exec_depend>robot_state_publisher</exec_depend><exec_depend>rviz2</exec_depend><export>]
  at_first: missed
  missed: Only the packages that a description reads are held against package.xml.
mimic-finger-is-planned:
  source: StanleyInnovation/robotiq_85_gripper#17
  symptom: One finger is disconnected in RViz.
  cause: MoveIt's group and controller hold the mimic joint as if it were driven.
  edit: [arm, config/arm.srdf, <joint name="grip"/>, <joint name="grip"/><joint name="grip_follower"/>, config/moveit_controllers.yaml, '[grip]', '[grip, grip_follower]']
  at_first: missed
  missed: Sound configs list the mimic joint too.
remap-on-the-spawner:
  source: ros-controls/ros2_controllers#762
  symptom: The steering controller's odometry is not in TF.
  cause: tf_odometry is remapped on the spawner, not on the controller manager.
  edit: [cart, config/controllers.yaml, diff_drive_controller/DiffDriveController, tricycle_steering_controller/TricycleSteeringController, config/controllers.yaml, left_wheel_names ... false, "traction_joints_names: [right_wheel_joint, left_wheel_joint]\n    wheelbase: 0.22\n    base_frame_id: base_footprint", config/ekf.yaml, 'publish_tf: true', 'publish_tf: false', launch/robot.launch.xml, args="drive"/>, args="drive"><remap from="drive/tf_odometry" to="tf"/></node>]
  at_first: missed
  found: [launch-odometry-missing, tf_odometry]
nobody-publishes-odom:
  source: pal-robotics/tiago_simulation#37
  symptom: Nav2 shows no map, and there is no odom frame.
  cause: enable_odom_tf is false, and nothing else publishes the transform.
  edit: [cart, launch/robot.launch.xml, <node pkg="robot_localization" ... </node>, '', config/ekf.yaml, 'ekf_filter_node: ... drive/odom', '{}']
  at_first: missed
  found: [launch-odometry-missing, enable_odom_tf]
simulated-time-on-real-robot:
  source: ParsaKhaledi/px4_sim_ros2#14
  symptom: On the real robot SLAM publishes no map frame.
  cause: It is started with use_sim_time.
  edit: [cart, launch/robot.launch.xml, </launch>, <node pkg="rtabmap_slam" exec="rtabmap"><param name="frame_id" value="base_footprint"/><param name="use_sim_time" value="true"/></node></launch>]
  at_first: missed
  found: [launch-clock, rtabmap]
colour-that-gazebo-lacks:
  source: shadow-robot/sr-ros-interface#197
  symptom: Gazebo warns of a material, and the colour has no effect.
  cause: It has no Gazebo/LightGrey.
  edit: [classic, urdf/gazebo.xacro, <!-- more sensors -->, <gazebo reference="base_link"><material>Gazebo/LightGrey</material></gazebo>]
  at_first: missed
  missed: The names of Gazebo's materials are not checked.
named-visual-has-no-colour:
  source: allenh1/p2os#57
  symptom: The robot has no colours in Gazebo.
  cause: Gazebo Classic did not apply <material> to visuals that have a name.
  edit: [classic, urdf/gazebo.xacro, <!-- more sensors -->, <gazebo reference="base_link"><material>Gazebo/Red</material></gazebo>, urdf/parts.xacro, <visual>, <visual name="shell">]
  at_first: missed
  missed: It depends on the version of Gazebo.
vendor-plugins-of-classic:
  source: robotology/gz-sim-yarp-plugins#255
  symptom: Gazebo cannot find the sensors' libraries.
  cause: The model has a vendor's plugins for Gazebo Classic.
  edit: [cart, urdf/gazebo.xacro, <update_rate>50</update_rate>, <update_rate>50</update_rate><plugin name="imu_driver" filename="libgazebo_yarp_imu.so"/>]
  at_first: found
  found: [gazebo-classic-plugin, yarp]
link-name-misspelt:
  source: ms-iot/ROSOnWindows#50
  symptom: robot_state_publisher crashes.
  cause: A link has nmae for name, and no joint.
  edit: [arm, urdf/arm.urdf.xacro, <!-- more parts -->, <link nmae="stand"/>]
  at_first: found
  found: [xml-misspelt, nmae]
colon-on-command-line:
  source: joshnewans/urdf_example#5
  symptom: robot_state_publisher fails to parse its arguments.
  cause: The tutorial's command passes the URDF with -p, and a comment ends in a colon.
  edit: [cart, README.md, '', "ros2 run robot_state_publisher robot_state_publisher --ros-args -p robot_description:=\"$(xacro urdf/cart.urdf.xacro)\"\n", urdf/cart.urdf.xacro, <link name="base_footprint"/>, '<!-- The root: --><link name="base_footprint"/>']
  at_first: missed
  missed: The comment is legal, and commands in a README are not read.
exporter-comment-on-command-line:
  source: ros/robot_state_publisher#225
  symptom: robot_state_publisher cannot parse the parameter override rule.
  cause: The URDF is passed with -p by hand, and the exporter's comment has colons.
  edit: [cart, urdf/cart.urdf.xacro, <robot name, "<!-- Exported by a CAD tool. Build Version: 1.6 -->\n<robot name"]
  at_first: missed
  missed: The comment is legal, and the command is in no file.
publisher-of-old-name:
  source: huchunxu/ros_exploring#41
  symptom: The display launch cannot start its publisher.
  cause: It names the executable state_publisher.
  edit: [cart, launch/display.launch.xml, exec="robot_state_publisher", exec="state_publisher"]
  at_first: missed
  found: [launch-executable-removed, state_publisher]
broadcaster-without-states:
  source: ros-controls/ros2_controllers#1580
  symptom: joint_state_broadcaster stops with "None of requested interfaces exist".
  cause: The hardware has no state interface.
  edit: [cart, urdf/cart.urdf.xacro, <state_interface name="position"/><state_interface name="velocity"/>, '', urdf/cart.urdf.xacro, <state_interface name="position"/><state_interface name="velocity"/>, '', config/controllers.yaml, enable_odom_tf, "open_loop: true\n    position_feedback: false\n    enable_odom_tf"]
  at_first: missed
  found: [launch-joint-states-missing, state interface]
