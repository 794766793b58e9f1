<?xml version="1.0"?>
<!-- It has a mistake on purpose: the README shows its report. -->
<robot name="crane" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:macro name="beam" params="name">
    <link name="${name}">
      <visual>
        <origin xyz="0 0 0.25"/>
        <geometry><box size="0.05 0.05 0.5"/></geometry>
      </visual>
      <inertial>
        <origin xyz="0 0 0.25"/>
        <mass value="1,5"/>
        <inertia ixx="0.0316" ixy="0" ixz="0" iyy="0.0316" iyz="0" izz="0.000625"/>
      </inertial>
    </link>
  </xacro:macro>

  <link name="world"/>
  <xacro:beam name="boom"/>

  <joint name="luff" type="revolute">
    <parent link="world"/>
    <child link="boom"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.8" upper="0.8" effort="20" velocity="1"/>
  </joint>
</robot>
