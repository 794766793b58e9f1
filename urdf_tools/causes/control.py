"""Causes in <ros2_control> blocks and the controllers' configuration."""

from __future__ import annotations

from typing import Literal

from urdf_tools.finding import Cause


class InvalidBlock(Cause):
    """The block or a required part is absent, or a mimic joint is listed wrongly."""


class UnknownSetting(Cause):
    """An element, attribute or parameter has a name that is not known there."""

    is_default: bool = False  # it asks for what happens without it


class BadPlugin(Cause):
    """A plugin is absent or does not exist. `is_loaded`: the hardware asks for it."""

    is_loaded: bool = True


class BadAttribute(Cause):
    """An attribute has an invalid value. `is_mock`: the block has mock hardware.

    `is_read` is false where the program that loads the block never looks at it.
    """

    is_mock: bool = False
    is_read: bool = True


class BadParameter(Cause):
    """The parameter `name` is not a number, or is 0 where it must not be."""

    name: str
    is_zero: bool = False
    is_loaded: bool = True


class UncontrollableJoint(Cause):
    """A listed joint is fixed, or does not exist."""


class UndeclaredMimic(Cause):
    """A joint is marked as a mimic, and has no <mimic>."""


class DeclaredTwice(Cause):
    """`what` is a block's name, a command interface in two blocks, or something else."""

    what: Literal["block", "command", "other"] = "other"


class BadCommandRange(Cause):
    """`min` and `max` are reversed, or beyond the joint's limits."""

    is_reversed: bool = False


class TransmissionMismatch(Cause):
    """A transmission has the wrong joints or actuators."""

    is_loaded: bool = True


class MalformedConfig(Cause):
    """The controllers' YAML cannot be read."""


class RemovedController(Cause):
    """The distro no longer has a controller's type."""


class UnloadableController(Cause):
    """A controller's parameter is absent or invalid. `is_certain`: the controller is started."""

    is_certain: bool


class UnmetClaim(Cause):
    """A controller needs what the robot lacks. `is_certain`: nothing else can supply it."""

    is_certain: bool
