<?xml version="1.0"?>
<!-- A small six-axis arm, in metres, kilograms and radians. -->
<robot name="six_axis_arm_robot" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="cylinders.xacro"/>

  <!-- Goes in front of every link and joint name but `world`. -->
  <xacro:arg name="prefix" default=""/>
  <xacro:property name="prefix" value="$(arg prefix)"/>

  <!-- The drawing gives no masses. This is a mean over hollow aluminium and the drives in it. -->
  <xacro:property name="ASSUMED_DENSITY" value="1500"/>

  <xacro:property name="max_effort" value="30"/>
  <xacro:property name="max_velocity" value="5"/>

  <material name="grey">
    <color rgba="0.6 0.6 0.6 1"/>
  </material>
  <material name="yellow">
    <color rgba="1 1 0 1"/>
  </material>

  <!-- scripts/make_meshes.py makes each link's mesh from its cylinders. -->
  <xacro:macro name="mesh_visual" params="mesh material:=grey">
    <visual>
      <geometry>
        <mesh filename="package://urdf_tools/meshes/${mesh}.stl"/>
      </geometry>
      <material name="${material}"/>
    </visual>
  </xacro:macro>

  <link name="world"/>

  <joint name="${prefix}to_world" type="fixed">
    <parent link="world"/>
    <child link="${prefix}base_link"/>
  </joint>

  <link name="${prefix}base_link">
    <xacro:mesh_visual mesh="base_link"/>
    <xacro:cylinder radius="0.08" length="0.02" z="0.01"/>
    <xacro:inertial_of_cylinders density="${ASSUMED_DENSITY}"/>
  </link>

  <joint name="${prefix}joint_0" type="revolute">
    <parent link="${prefix}base_link"/>
    <child link="${prefix}link_0"/>
    <origin xyz="0 0 0.085"/>
    <axis xyz="0 0 1"/>
    <limit lower="-3.14" upper="3.14" effort="${max_effort}" velocity="${max_velocity}"/>
  </joint>

  <link name="${prefix}link_0">
    <xacro:mesh_visual mesh="link_0"/>
    <xacro:cylinder radius="0.05" length="0.13"/>
    <xacro:inertial_of_cylinders density="${ASSUMED_DENSITY}"/>
  </link>

  <joint name="${prefix}joint_1" type="revolute">
    <parent link="${prefix}link_0"/>
    <child link="${prefix}link_1"/>
    <origin xyz="0 0.0825 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.57" upper="1.57" effort="${max_effort}" velocity="${max_velocity}"/>
  </joint>

  <link name="${prefix}link_1">
    <xacro:mesh_visual mesh="link_1"/>
    <xacro:cylinder radius="0.03" length="0.07" along="y"/>
    <xacro:cylinder radius="0.03" length="0.42" z="0.21"/>
    <xacro:inertial_of_cylinders density="${ASSUMED_DENSITY}"/>
  </link>

  <joint name="${prefix}joint_2" type="revolute">
    <parent link="${prefix}link_1"/>
    <child link="${prefix}link_2"/>
    <origin xyz="0 -0.03375 0.39" rpy="${pi/2} 0 ${pi}"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.57" upper="1.57" effort="${max_effort}" velocity="${max_velocity}"/>
  </joint>

  <link name="${prefix}link_2">
    <xacro:mesh_visual mesh="link_2"/>
    <xacro:cylinder radius="0.0225" length="0.07"/>
    <xacro:cylinder radius="0.0225" length="0.35" along="x" x="-0.1525" z="-0.0525"/>
    <xacro:cylinder radius="0.02" length="0.07" x="-0.306" z="-0.023333"/>
    <xacro:inertial_of_cylinders density="${ASSUMED_DENSITY}"/>
  </link>

  <joint name="${prefix}joint_3" type="revolute">
    <parent link="${prefix}link_2"/>
    <child link="${prefix}link_3"/>
    <origin xyz="-0.315 0 0" rpy="0 ${pi/2} 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-1.57" upper="1.57" effort="${max_effort}" velocity="${max_velocity}"/>
  </joint>

  <link name="${prefix}link_3">
    <xacro:mesh_visual mesh="link_3"/>
    <xacro:cylinder radius="0.0225" length="0.07" z="-0.01125"/>
    <xacro:inertial_of_cylinders density="${ASSUMED_DENSITY}"/>
  </link>

  <joint name="${prefix}joint_4" type="revolute">
    <parent link="${prefix}link_3"/>
    <child link="${prefix}link_4"/>
    <origin xyz="0 0 -0.0575" rpy="${pi/2} 0 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.57" upper="1.57" effort="${max_effort}" velocity="${max_velocity}"/>
  </joint>

  <link name="${prefix}link_4">
    <xacro:mesh_visual mesh="link_4"/>
    <xacro:cylinder radius="0.0225" length="0.07"/>
    <xacro:inertial_of_cylinders density="${ASSUMED_DENSITY}"/>
  </link>

  <joint name="${prefix}joint_5" type="revolute">
    <parent link="${prefix}link_4"/>
    <child link="${prefix}link_5"/>
    <origin xyz="0 0 0.045" rpy="0 0 ${pi}"/>
    <axis xyz="0 0 1"/>
    <limit lower="-1.57" upper="1.57" effort="${max_effort}" velocity="${max_velocity}"/>
  </joint>

  <link name="${prefix}link_5">
    <xacro:mesh_visual mesh="link_5" material="yellow"/>
    <xacro:cylinder radius="0.0225" length="0.02"/>
    <xacro:inertial_of_cylinders density="${ASSUMED_DENSITY}"/>
  </link>

  <joint name="${prefix}arm-tool0" type="fixed">
    <parent link="${prefix}link_5"/>
    <child link="${prefix}tool0"/>
  </joint>

  <link name="${prefix}tool0"/>
</robot>
