<robot name="gripper" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="side" default="left"/>
  <xacro:property name="ASSUMED_STROKE" value="0.04"/>
  <xacro:macro name="body">
    <inertial>
      <mass value="0.048"/>
      <inertia ixx="1.6e-5" iyy="1.6e-5" izz="3.2e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><geometry><box size="0.02 0.02 0.06"/></geometry></visual>
    <collision><geometry><box size="0.02 0.02 0.06"/></geometry></collision>
  </xacro:macro>
  <xacro:macro name="finger" params="name sign">
    <link name="$(arg side)_finger_${name}"><xacro:body/></link>
    <joint name="$(arg side)_slide_${name}" type="prismatic">
      <parent link="$(arg side)_palm"/>
      <child link="$(arg side)_finger_${name}"/>
      <origin xyz="0 ${sign * 0.011} 0.061"/>
      <axis xyz="0 ${sign} 0"/>
      <limit lower="0" upper="${ASSUMED_STROKE}" effort="40" velocity="0.1"/>
    </joint>
  </xacro:macro>
  <link name="$(arg side)_palm"><xacro:body/></link>
  <xacro:finger name="a" sign="1"/>
  <xacro:finger name="b" sign="-1"/>
  <link name="$(arg side)_tcp"/>
  <joint name="$(arg side)_tcp_joint" type="fixed">
    <parent link="$(arg side)_palm"/>
    <child link="$(arg side)_tcp"/>
    <origin xyz="0 0 0.08"/>
  </joint>
</robot>
