"""The sentences about one joint's name or value."""

import math
from collections.abc import Collection, Sequence

from urdf_tools.live.skeleton import JointSpec
from urdf_tools.live.status import listing, quoted
from urdf_tools.wording import count, nearest

_MOST_NAMES_COMPARED = 500  # With more, comparing spellings would hold up /diagnostics.
_FAR_OUT = 10  # times a joint's reach: no overshoot is that large


def unknown_name(name: str, real_names: Collection[str]) -> str:
    return f"joint {quoted(name)} is not in the description{_suggestion(name, real_names)}"


def _suggestion(name: str, real_names: Collection[str]) -> str:
    if not name:
        return ""
    if longer := [real for real in real_names if real.endswith(name)]:
        real = min(longer, key=len)
        return f": {quoted(real)} is, so the prefix {quoted(real[: -len(name)])} is missing"
    if shorter := [real for real in real_names if real and name.endswith(real)]:
        real = max(shorter, key=len)
        return f": {quoted(real)} is, without the prefix {quoted(name[: -len(real)])}"
    rest = name.partition("_")[2]
    if rest and len(alike := [real for real in real_names if real.partition("_")[2] == rest]) == 1:
        return f": the nearest is {quoted(alike[0])}"  # Only its prefix differs.
    guess = nearest(name, real_names) if len(real_names) <= _MOST_NAMES_COMPARED else None
    return f": the nearest is {quoted(guess)}" if guess else ""


def unplaced(name: str) -> str:
    return (
        f"joint {quoted(name)} is not checked: its type, links or origin cannot be read; "
        "description_checker says why"
    )


def repeated(joint: JointSpec) -> str:
    return f"joint {quoted(joint.name)} is named twice in one message; only the first counts"


def unequal_lengths(names: Sequence[str], field: str, length: int) -> str:
    which = f" ({listing(names, most=2)})" if names else ""
    consequence = ", so robot_state_publisher drops it" if field == "position" else ""
    return (
        f"a message has arrays of unequal length: {count(len(names), 'name')}{which} "
        f"but {count(length, field + ' value')}{consequence}"
    )


def beyond_limits(joint: JointSpec, position: float) -> str:
    side, limit = ("upper", joint.upper) if position > joint.upper else ("lower", joint.lower)
    return (
        f"joint {quoted(joint.name)} reached {position:.5g} {joint.unit}, "
        f"{abs(position - limit):.3g} beyond its {side} limit of {limit:.5g}"
        f"{_wrong_unit(joint, position)}"
    )


def _wrong_unit(joint: JointSpec, position: float) -> str:
    reach = max(abs(joint.lower), abs(joint.upper))
    if joint.slides:
        far_out = abs(position) > _FAR_OUT * reach
        unit, converted = "millimetres", position / 1000
    else:
        far_out = abs(position) > max(math.tau, 2 * reach)
        unit, converted = "degrees", math.radians(position)
    slack = 0.05 * (joint.upper - joint.lower)  # Limits are often rounded: 90 degrees is over 1.57.
    if far_out and joint.lower - slack <= converted <= joint.upper + slack:
        return f": it looks like {unit}, which would be {converted:.4g} {joint.unit}"
    return ""


def not_finite(joint: JointSpec, position: float) -> str:
    value = "NaN" if math.isnan(position) else "infinite"
    return f"the position of joint {quoted(joint.name)} is {value}, so TF drops its transform"


def over_limit(joint: JointSpec, quantity: str, value: float) -> str:
    if quantity == "velocity":
        limit, unit = joint.velocity, f"{joint.unit}/s"
    else:
        limit, unit = joint.effort, "N" if joint.slides else "N m"
    return (
        f"the {quantity} of joint {quoted(joint.name)} reached {value:.5g} {unit}, "
        f"beyond its limit of {limit:.5g}"
    )


def strays_from_leader(joint: JointSpec, position: float, leader: str, dictated: float) -> str:
    return (
        f"mimic joint {quoted(joint.name)} is at {position:.4g} {joint.unit}, "
        f"but its leader {quoted(leader)} puts it at {dictated:.4g}"
    )
