"""Checks of a running robot, on plain values: nothing here needs ROS."""
