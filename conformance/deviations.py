"""Ways to spoil a robot, or to make it unusual. Each picks its place and values at random."""

from __future__ import annotations

import copy
from collections.abc import Callable
from random import Random
from xml.etree.ElementTree import Element, SubElement, fromstring

from conformance import cases, extensions, odd_meshes

_NUMERIC = (
    "xyz", "rpy", "size", "rgba", "scale", "radius", "length", "value", "lower", "upper", "effort",
    "velocity", "damping", "friction", "ixx", "iyy", "izz", "ixy", "multiplier", "k_velocity",
)  # fmt: skip
_SHAPES = (
    '<box size="0.1 0.12 0.14"/>',
    '<cylinder radius="0.04" length="0.3"/>',
    '<sphere radius="0.05"/>',
)
_MESHES = (
    "cube.obj", "cube.obj", "cube.stl", "cube-ascii.stl", "cube.dae", "cube.glb", "absent.obj",
    "Cube.obj",
)  # fmt: skip
_ODD_MESHES = sorted(odd_meshes.files(cases.FOLDER / "meshes"))
_PLACES = [
    "meshes",
    "@CASES@/meshes",
    "file://@CASES@/meshes",
    "package://cases/meshes",
    "package://gone",
]
_TENSORS = (
    "0 0 0 0", "0.02 0.02 0 0", "0.001 0.001 0.006 0", "0.01 0.01 0.0201 0", "-0.004 0.005 0.006 0",
    "0.004 0.005 0.006 0.01", "0.003333 0.003333 0.006667 0", "1e-20 1e-20 1e-20 0", "1 1 9 0",
    "1e-9 1e-9 3e-9 0", "0.1 0.7 0.8 0", "1 1 1 0",
)  # fmt: skip
_IN_JOINTS = (
    '<dynamics damping="0.3" friction="0.1"/>', '<dynamics damping="-0.3"/>', "<dynamics/>",
    '<dynamics friction="-1"/>', '<safety_controller k_velocity="2"/>', "<safety_controller/>",
    '<calibration rising="0.1"/>', "<mimic/>", '<mimic joint="ghost"/>', '<vendor gain="3"/>',
)  # fmt: skip
_MATERIALS = (
    '<material name="teal"><color rgba="0.9 0.1 0.1 1"/></material>', '<material name="ghost"/>',
    '<material name="teal"><color rgba="0.1 0.6 0.7 1"/></material>', '<material name=""/>',
    '<material><color rgba="1 1 0 1"/></material>', '<material name="x"><color/></material>',
    '<material name="x"><color rgba="25 150 180 1"/></material>',
    '<material name=""><color rgba="1 1 0 1"/></material>',
    '<material name="x"><texture filename="absent.png"/></material>',
)  # fmt: skip
_COMPILERS = (
    'discardvisual="false"', 'balanceinertia="true"', 'strippath="true" meshdir="meshes"',
    'meshdir="meshes"', 'boundmass="0.001" boundinertia="0.0001"', 'fusestatic="false"',
)  # fmt: skip
_SPELLINGS: tuple[Callable[[str], str], ...] = (
    lambda text: text.replace(".", ","),
    lambda text: text.replace(" ", ", "),
    lambda text: text.replace(" ", "\t"),
    lambda text: text.replace(" ", "\n   "),
    lambda text: f" {text} ",
    lambda text: f"{text} 0.5",
    lambda text: " ".join(text.split()[:-1]),
    lambda text: f"{text}m",
    lambda text: f"{text}d-1",
    lambda text: f"+{text}",
    lambda text: " ".join(["nan", *text.split()[1:]]),
    lambda text: " ".join([*text.split()[:-1], "inf"]),
    lambda text: " ".join([*text.split()[:-1], "${x}"]),
    lambda text: " ".join([*text.split()[:-1], "pi/2"]),
    lambda _: "",
)
TEXT_DEVIATIONS = {
    "comment_first": ("<?xml", "<!-- mine -->\n<?xml"),
    "blank_first": ("<?xml", "\n<?xml"),
    "double_hyphen": ("<link", "<!-- a -- b --><link"),
    "ampersand": ('"demo"', '"R&D"'),
    "attribute_twice": (' name="demo"', ' name="demo" name="demo"'),
    "unquoted": ('"demo"', "demo"),
    "unclosed": ("</link>", ""),
    "trailing_text": ("</robot>", "</robot>\nthe end"),
    "trailing_markup": ("</robot>", "</robot>\n<gazebo/>"),
    "default_namespace": ("<robot", '<robot xmlns="http://www.ros.org"'),
    "undeclared_prefix": ("</robot>", "<acme:part/></robot>"),
    "instruction": ("<link", "<?ignore this?><link"),
    "instruction_first": ("<robot", '<?xml-model href="urdf.xsd"?><robot'),
    "declaration_twice": ("<robot", '<?xml version="1.0"?><robot'),
}


def add_link(robot: Element, random: Random, kind: str | None) -> Element:
    """A sound link, on a joint of that kind below any other link."""
    others = [link.get("name", "") for link in robot.findall("link")]
    name, mass = f"part{len(others)}", round(random.uniform(0.2, 5), 2)
    shape = f'<origin xyz="0 0 0.05"/><geometry>{random.choice(_SHAPES)}</geometry>'
    link = fromstring(
        f'<link name="{name}"><inertial><origin xyz="0.01 0 0.02"/><mass value="{mass}"/>'
        '<inertia ixx="0.02" ixy="0.001" ixz="0" iyy="0.025" iyz="0" izz="0.03"/></inertial>'
        f'<visual>{shape}<material name="teal"/></visual><collision>{shape}</collision></link>'
    )
    robot.append(link)
    if kind:
        joint = _add_joint(robot, f"to_{name}", kind, random.choice(others[1:] or others), name)
        if kind != "fixed":
            SubElement(joint, "axis", xyz=random.choice(("0 0 1", "0 1 0", "0.6 0.8 0")))
            bounds = {} if kind == "continuous" else {"lower": "-1.25", "upper": "0.75"}
            SubElement(joint, "limit", bounds, effort="20.5", velocity="3.5")
    return link


def _add_joint(robot: Element, name: str, kind: str, parent: str, child: str) -> Element:
    joint = SubElement(robot, "joint", name=name, type=kind)
    SubElement(joint, "parent", link=parent)
    SubElement(joint, "child", link=child)
    SubElement(joint, "origin", xyz="0.1 0.2 0.3", rpy="0 0.25 0.5")
    return joint


def _any(robot: Element, random: Random, path: str) -> Element:
    return random.choice(robot.findall(path))


def _any_name(robot: Element, random: Random, tag: str) -> str:
    return _any(robot, random, tag).get("name", "")


def _any_number(robot: Element, random: Random) -> tuple[Element, str]:
    return random.choice([(e, name) for e in robot.iter() for name in e.attrib if name in _NUMERIC])


def _any_child(robot: Element, random: Random) -> tuple[Element, Element]:
    return random.choice([(parent, child) for parent in robot.iter() for child in parent])


def number_syntax(robot: Element, random: Random) -> None:
    element, name = _any_number(robot, random)
    element.set(name, random.choice(_SPELLINGS)(element.attrib[name]))


def number_value(robot: Element, random: Random) -> None:
    element, name = _any_number(robot, random)
    words = element.attrib[name].split()
    words[random.choice(range(len(words)))] = random.choice(("0", "-1.5", "-0.1", "1e-20", "7"))
    element.set(name, " ".join(words if random.random() < 0.8 else ["0"] * len(words)))


def no_attribute(robot: Element, random: Random) -> None:
    element, name = random.choice([(e, name) for e in robot.iter() for name in e.attrib])
    del element.attrib[name]


def no_element(robot: Element, random: Random) -> None:
    parent, child = _any_child(robot, random)
    parent.remove(child)


def repeated(robot: Element, random: Random) -> None:
    parent, child = _any_child(robot, random)
    parent.append(copy.deepcopy(child))


def misspelt(robot: Element, random: Random) -> None:
    element = _any_child(robot, random)[1]
    if element.attrib and random.random() < 0.5:
        name = random.choice(sorted(element.attrib))
        element.set(name + name[-1], element.attrib.pop(name))
    else:
        element.tag += element.tag[-1]


def misplaced(robot: Element, random: Random) -> None:
    parent, child = _any_child(robot, random)
    home = random.choice(
        [e for e in robot.iter() if parent in e or (e in parent and e is not child)]
    )
    parent.remove(child)
    home.append(child)


def massless(robot: Element, random: Random) -> None:
    link = _any(robot, random, "link[inertial]")
    if random.random() < 0.4:
        _any(link, random, "inertial/mass").set("value", random.choice(("0", "0", "-2", "1e-20")))
        return
    for part in list(link):
        if part.tag == "inertial" or random.random() < 0.5:
            link.remove(part)


def frame(robot: Element, random: Random) -> None:
    link = add_link(robot, random, "fixed")
    inertial, *shapes = link
    if random.random() < 0.4:
        for element in (*inertial.findall("mass"), *inertial.findall("inertia")):
            element.attrib = dict.fromkeys(element.attrib, "0")
    else:
        link.remove(inertial)
    for shape in shapes[: random.choice((1, 2, 2))]:
        link.remove(shape)


def preserved(robot: Element, random: Random) -> None:
    joint = _any(robot, random, "joint[@type='fixed']")
    block = SubElement(robot, "gazebo", reference=joint.get("name", ""))
    SubElement(
        block, random.choice(("preserveFixedJoint", "disableFixedJointLumping"))
    ).text = "true"


def tensor(robot: Element, random: Random) -> None:
    values = zip(("ixx", "iyy", "izz", "ixy"), random.choice(_TENSORS).split(), strict=True)
    _any(robot, random, "link/inertial/inertia").attrib.update(values)


def joint_type(robot: Element, random: Random) -> None:
    kinds = "floating planar floating planar fixed continuous revolute prismatic spherical Fixed"
    _any(robot, random, "joint").set("type", random.choice(kinds.split()))


def joint_part(robot: Element, random: Random) -> None:
    _any(robot, random, "joint").append(fromstring(random.choice(_IN_JOINTS)))


def bounds(robot: Element, random: Random) -> None:
    lower, upper = random.choice(
        (("1", "-1"), ("0", "0"), ("0.5", "0.5"), ("0", "2"), ("-2", "-1"))
    )
    _any(robot, random, "joint/limit").attrib.update(lower=lower, upper=upper)


def mimic(robot: Element, random: Random) -> None:
    leader = _any_name(robot, random, "joint")
    SubElement(_any(robot, random, "joint"), "mimic", joint=leader, multiplier="0.5")


def topology(robot: Element, random: Random) -> None:
    ends = [_any_name(robot, random, "link") for _ in range(2)]
    if random.random() < 0.4:
        _add_joint(robot, "extra", random.choice(("fixed", "continuous")), *ends)
    else:
        end = _any(robot, random, f"joint/{random.choice(('parent', 'child'))}")
        end.set("link", random.choice((*ends, "ghost", "world")))


def renamed(robot: Element, random: Random) -> None:
    tag = random.choice(("link", "joint"))
    old = _any_name(robot, random, tag)
    taken = [_any_name(robot, random, kind) for kind in ("link", "joint")]
    new = random.choice(("a::b", "__a__", "a b", "a/b", "", "world", "räder", "__a", *taken))
    for element in robot.iter():
        element.attrib = {key: new if text == old else text for key, text in element.attrib.items()}


def mesh(robot: Element, random: Random) -> None:
    geometry = _any(robot, random, "link/*/geometry")
    geometry.clear()
    shape = SubElement(geometry, "mesh")
    shape.set("filename", f"{random.choice(_PLACES)}/{random.choice(_MESHES)}")
    if random.random() < 0.4:
        shape.set("scale", random.choice(("0.5 0.5 0.5", "1 -1 1", "1 0 1", "0 0 0", "0.5", "")))


def odd_mesh(robot: Element, random: Random) -> None:
    for name in (random.choice(_ODD_MESHES), "cube.obj")[: random.choice((1, 2))]:
        geometry = _any(
            robot, random, random.choice(("link/*/geometry", "link/collision/geometry"))
        )
        geometry.clear()
        SubElement(geometry, "mesh", filename=f"@CASES@/meshes/{name}")


def named_shape(robot: Element, random: Random) -> None:
    link = _any(robot, random, "link[collision]")
    link.append(copy.deepcopy(_any(link, random, "collision")))
    name = random.choice(("shell", "shell", "", "a::b", "a b", link.get("name", "")))
    for shape in link.findall(random.choice(("visual", "collision"))):
        shape.set("name", name)


def extension(robot: Element, random: Random) -> None:
    link = _any(robot, random, "link")
    text = random.choice((*extensions.IN_ROBOTS, *extensions.IN_LINKS))
    block = fromstring(text.replace("LINK", link.get("name", "")))
    (link if text in extensions.IN_LINKS else robot).append(block)


def frames(robot: Element, random: Random) -> None:
    """One below another, as a flange and its tool."""
    frame(robot, random)
    upper = robot.findall("link")[-1].get("name", "")
    frame(robot, random)
    _any(robot.findall("joint")[-1], random, "parent").set("link", upper)


def shuffled(robot: Element, random: Random) -> None:
    robot[:] = random.sample(list(robot), len(robot))


def other_shape(robot: Element, random: Random) -> None:
    geometry = _any(robot, random, "link/*/geometry")
    if random.random() < 0.5:
        geometry.clear()
    shapes = *_SHAPES, '<capsule radius="0.05" length="0.2"/>', '<cone radius="1" length="1"/>'
    geometry.insert(random.randint(0, 1), fromstring(random.choice(shapes)))


def material(robot: Element, random: Random) -> None:
    holder = robot if random.random() < 0.3 else _any(robot, random, "link/visual")
    for old in holder.findall("material") if holder is not robot else ():
        holder.remove(old)
    holder.append(fromstring(random.choice(_MATERIALS)))


def version(robot: Element, random: Random) -> None:
    robot.set("version", random.choice(("1.0", "1.1", "1.1", "1.2", "1.2", "1.3", "1", "1.00")))
    if random.random() < 0.5:
        origin = _any(robot, random, ".//origin")
        origin.attrib.pop("rpy", None)
        origin.set("quat_xyzw", "0 0 0.6 0.8")


def transmission(robot: Element, random: Random) -> None:
    block = fromstring(
        '<transmission name="drive"><type>transmission_interface/SimpleTransmission</type>'
        f'<joint name="{_any_name(robot, random, "joint")}"><hardwareInterface>Effort'
        '</hardwareInterface></joint><actuator name="motor"><mechanicalReduction>1'
        "</mechanicalReduction></actuator></transmission>"
    )
    robot.append(block)
    random.choice((no_attribute, no_element, repeated, misspelt))(block, random)


def compiler(robot: Element, random: Random) -> None:
    robot.append(fromstring(f"<mujoco><compiler {random.choice(_COMPILERS)}/></mujoco>"))
    random.choice((mesh, tensor, massless))(robot, random)


# With how often each is chosen.
DEVIATIONS: dict[Callable[[Element, Random], None], int] = {
    number_syntax: 8,
    **dict.fromkeys((number_value, no_attribute, no_element, massless, mesh), 4),
    **dict.fromkeys((odd_mesh, extension), 5),
    **dict.fromkeys((repeated, misspelt, frame, tensor, joint_type, joint_part, mimic), 3),
    **dict.fromkeys((bounds, topology, renamed, other_shape, material, version, frames), 2),
    **dict.fromkeys((misplaced, preserved, transmission, compiler, named_shape, shuffled), 1),
}
