"""The centre of mass, and what gravity asks of each joint."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from urdf_tools.analysis.kinematics import Mechanism
from urdf_tools.analysis.load_bounds import STANDARD_GRAVITY
from urdf_tools.analysis.transforms import Floats, is_usable, rotate
from urdf_tools.model.robot import ZERO, Robot

GRAVITY = (0.0, 0.0, -STANDARD_GRAVITY)


class Statics:
    """A mechanism with its masses. Payloads (link, kilograms) hang at their links' origins.

    `unweighed` lists the links whose mass or centre cannot be read; they count as massless.
    """

    def __init__(
        self, mechanism: Mechanism, robot: Robot, payloads: Iterable[tuple[str, float]] = ()
    ) -> None:
        self.mechanism = mechanism
        self.unweighed: list[str] = []
        # Mass times (x, y, z, 1) of its centre, so that a frame's matrix moves it.
        self._moments = np.zeros((len(mechanism.parents), 4))
        for name, frame in mechanism.frame_of.items():
            if inertial := robot.link_named[name].inertial:
                mass, centre = inertial.mass, inertial.origin.xyz
                if mass is None or mass < 0 or not is_usable([mass]) or not is_usable(centre):
                    self.unweighed.append(name)
                else:
                    self._moments[frame] = [mass * value for value in (*(centre or ZERO), 1.0)]
        for name, mass in payloads:
            self._moments[mechanism.frame_of[name], 3] += mass
        self.mass = float(self._moments[:, 3].sum())

    def carried(self, frames: Floats) -> Floats:
        """(frames, ..., 4): the first moment and the mass of each frame and all below it."""
        moments: Floats = np.einsum("f...ij,fj->f...i", frames, self._moments)
        rows, parents = list(moments), self.mechanism.parents
        for row, parent in zip(reversed(rows), reversed(parents), strict=True):
            if parent >= 0:
                rows[parent] += row
        return moments

    def center_of_mass(self, q: Floats) -> Floats:
        centre: Floats = self.carried(self.mechanism.frames(q))[0, ..., :3] / self.mass
        return centre

    def torques(self, q: Floats, gravity: Iterable[float] = GRAVITY) -> Floats:
        """(..., variables): what holds the pose. A leader also holds its mimic followers."""
        mechanism, up = self.mechanism, -np.array(list(gravity), dtype=float)
        frames = mechanism.frames(q)
        joints = np.moveaxis(frames[mechanism.moving], 0, -3)
        carried = np.moveaxis(self.carried(frames)[mechanism.moving], 0, -2)
        axes, masses = rotate(joints, mechanism.axes), carried[..., 3:]
        levers = carried[..., :3] - masses * joints[..., :3, 3]
        rates = np.where(mechanism.turns[:, None], np.cross(axes, levers), axes * masses)
        torques = np.zeros((len(mechanism.variables), *q.shape[:-1]))
        np.add.at(
            torques, mechanism.columns, np.moveaxis(rates @ up * mechanism.multipliers, -1, 0)
        )
        return np.moveaxis(torques, 0, -1)
