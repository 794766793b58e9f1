"""Sound and faulty blocks that only one consumer reads. LINK stands for any link's name."""

_SENSORS = (
    'type="imu"><always_on>true</always_on><update_rate>30.0</update_rate>',
    'type="imu"><always_on>yes</always_on>',
    'type="imu"><update_rate>${rate}</update_rate>',
    'type="imu"><update_rate/>',
    'type="imu"><pose>0 0 0.1</pose>',
    'type="imu"><pose>0 0 0.1 0 0 1.5</pose>',
    'type="imu"><imu><angular_velocity><x><noise/></x></angular_velocity></imu>',
    'type="camera"><camera><image><width>wide</width></image></camera>',
    'type="camera"><camera><image><width>640.0</width></image></camera>',
    'type="camera"><camera><horizontal_fov>60</horizontal_fov></camera>',
    'type="camera"><camera><image><format>RGB</format></image></camera>',
    'type="camera"><camera><image><format>L8</format></image></camera>',
    'type="camra">',
    'type="gpu_lidar"><lidar><range><min>0.1</min><max>far</max></range></lidar>',
)
_ON_LINKS = (
    *(f'<sensor name="eye" {inside}</sensor>' for inside in _SENSORS),
    *(f"<mu1>{text}</mu1>" for text in ("0.8", "0,8", "high")),
    *(f"<gravity>{text}</gravity>" for text in ("False", "no")),
    *(
        f"<visual><material><diffuse>{text}</diffuse></material></visual>"
        for text in ("1 0 0 1", "1 0 0", "255 0 0 1")
    ),
    "<visual><material><script><name>Red</name></script></material></visual>",
    "<fdir1>1 0</fdir1>",
    "<material>Gazebo/Red</material>",
)

IN_ROBOTS = (
    *(f'<gazebo reference="LINK">{inside}</gazebo>' for inside in _ON_LINKS),
    '<gazebo><plugin name="drive" filename="libgazebo_ros_diff_drive.so"/></gazebo>',
    "<gazebo><pose>0 0 1</pose></gazebo>",
    *(
        f'<gazebo><joint name="brace" type="ball">{ends}</joint></gazebo>'
        for ends in (
            "<parent>ghost</parent><child>LINK</child>",
            "<parent>LINK</parent><child>ghost</child>",
        )
    ),
    "<gazebo><static>true</static></gazebo>",
    '<mujoco><compiler discardvisual="False"/></mujoco>',
    '<mujoco><compiler boundmass="small"/></mujoco>',
    '<mujoco><compiler angle="radian"/></mujoco>',
    '<frame name="mark" link="LINK" xyz="0 0 1"/>',
    '<frame name="mark" link="ghost"/>',
    '<loop_joint name="loop" type="continuous"/>',
)
IN_LINKS = (
    '<contact><lateral_friction value="0.8"/></contact>',
    "<contact><lateral_friction>0.8</lateral_friction></contact>",
)
