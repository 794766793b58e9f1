"""Turns what xacro raised into a located problem. The rules put it into words."""
