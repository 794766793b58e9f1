"""The nodes, the `ros2 urdf` command and what the launch files call: all that imports ROS."""
