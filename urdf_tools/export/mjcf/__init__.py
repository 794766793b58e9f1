"""MJCF: MuJoCo converts the robot, and what it rounds or leaves out is then put back."""
