<?xml version="1.0"?>
<!--
  Links made of solid cylinders. Inside a <link>, call `cylinder` once for each, then
  `inertial_of_cylinders`: the collisions and the inertial then come from the same figures.
  Where two cylinders overlap, the shared volume counts twice.
-->
<robot xmlns:xacro="http://www.ros.org/wiki/xacro">

  <!-- Integrals over the link's cylinders so far, in the link's frame. -->
  <xacro:property name="no_cylinders"
    value="${dict(volume=0, x=0, y=0, z=0, xx=0, yy=0, zz=0, xy=0, xz=0, yz=0)}"/>
  <xacro:property name="sums" value="${no_cylinders}"/>

  <!-- A collision cylinder centred on x y z, lying along the link's 'x', 'y' or 'z' axis. -->
  <xacro:macro name="cylinder" params="radius length along:=z x:=0 y:=0 z:=0">
    <collision>
      <origin xyz="${x} ${y} ${z}"
              rpy="${pi/2 if along == 'y' else 0} ${pi/2 if along == 'x' else 0} 0"/>
      <geometry>
        <cylinder radius="${radius}" length="${length}"/>
      </geometry>
    </collision>
    <xacro:property name="volume" value="${pi * radius**2 * length}"/>
    <!-- Mean squared distance from the centre, along the axis and across it. -->
    <xacro:property name="axial" value="${length**2 / 12}"/>
    <xacro:property name="radial" value="${radius**2 / 4}"/>
    <xacro:property name="sums" scope="parent" value="${dict(
      volume=sums['volume'] + volume,
      x=sums['x'] + volume * x,
      y=sums['y'] + volume * y,
      z=sums['z'] + volume * z,
      xx=sums['xx'] + volume * (x * x + (axial if along == 'x' else radial)),
      yy=sums['yy'] + volume * (y * y + (axial if along == 'y' else radial)),
      zz=sums['zz'] + volume * (z * z + (axial if along == 'z' else radial)),
      xy=sums['xy'] + volume * x * y,
      xz=sums['xz'] + volume * x * z,
      yz=sums['yz'] + volume * y * z)}"/>
  </xacro:macro>

  <!-- The inertial of the cylinders since the last call, about their common centre of mass. -->
  <xacro:macro name="inertial_of_cylinders" params="density">
    <xacro:property name="x" value="${sums['x'] / sums['volume']}"/>
    <xacro:property name="y" value="${sums['y'] / sums['volume']}"/>
    <xacro:property name="z" value="${sums['z'] / sums['volume']}"/>
    <xacro:property name="xx" value="${sums['xx'] - sums['x'] * x}"/>
    <xacro:property name="yy" value="${sums['yy'] - sums['y'] * y}"/>
    <xacro:property name="zz" value="${sums['zz'] - sums['z'] * z}"/>
    <inertial>
      <origin xyz="${round(x, 9)} ${round(y, 9)} ${round(z, 9)}"/>
      <mass value="${round(density * sums['volume'], 9)}"/>
      <inertia ixx="${round(density * (yy + zz), 12)}"
               iyy="${round(density * (xx + zz), 12)}"
               izz="${round(density * (xx + yy), 12)}"
               ixy="${round(density * (sums['x'] * y - sums['xy']), 12)}"
               ixz="${round(density * (sums['x'] * z - sums['xz']), 12)}"
               iyz="${round(density * (sums['y'] * z - sums['yz']), 12)}"/>
    </inertial>
    <xacro:property name="sums" scope="parent" value="${no_cylinders}"/>
  </xacro:macro>
</robot>
