"""Plants one physical fault in a sound robot. Each planter gives the element that it changed."""

from xml.etree import ElementTree

import numpy as np
from mesh_samples import binary_stl
from support import run

from urdf_tools.analysis.shapes.link_geometry import link_geometries
from urdf_tools.analysis.shapes.meshes import meshes
from urdf_tools.model.schema import TENSOR_ENTRIES


def vector(element, name):
    return np.array(element.get(name, "0 0 0").split(), dtype=float)


def set_vector(element, name, values):
    element.set(name, " ".join(f"{value:.9g}" for value in values))


def origin_of(element):
    if element.find("origin") is None:
        element.insert(0, ElementTree.Element("origin"))
    return element.find("origin")


class Host:
    """A robot, expanded and with absolute mesh paths, and what is said about it unharmed."""

    def __init__(self, path, folder, **options):
        subject = run(path, **options).subject
        self.folder, self.link_geometries = folder, link_geometries(subject)
        root, self.contents = ElementTree.fromstring(subject.description.urdf), {}
        for mesh in root.iter("mesh"):
            file, content = meshes(subject)[mesh.get("filename")]
            mesh.set("filename", f"file://{file.resource.path}")
            self.contents[mesh.get("filename")] = content
        self.text = ElementTree.tostring(root)
        self.usual = {(f.rule, f.link, f.joint) for f in self.check(root) if f.severity != "info"}

    def check(self, root):
        ElementTree.indent(root)
        path = self.folder / "planted.urdf"
        path.write_bytes(ElementTree.tostring(root))
        return run(path).findings

    def sites(self, planter):
        """The links that have what the planter needs."""
        root = ElementTree.fromstring(self.text)
        return [name for name in self.link_geometries if planter.fits(Site(self, root, name))]

    def plant(self, planter, name, rng):
        """The new errors and warnings, the site, and the line of the fault."""
        root = ElementTree.fromstring(self.text)
        site = Site(self, root, name)
        changed = planter(site, rng)
        findings = [f for f in self.check(root) if f.severity != "info"]
        changed.set("planted", "")
        lines = ElementTree.tostring(root).splitlines()
        line = next(number for number, text in enumerate(lines, 1) if b'planted=""' in text)
        return [f for f in findings if (f.rule, f.link, f.joint) not in self.usual], site, line


class Site:
    def __init__(self, host, root, name):
        self.host, self.bounds = host, host.link_geometries[name].bounds
        self.link = next(e for e in root.findall("link") if e.get("name") == name)
        joints = (e for e in root.findall("joint") if e.find("child").get("link") == name)
        self.joint = next(joints, None)
        self.meshes = self.link.findall("*/geometry/mesh")
        mass = self.link.find("inertial/mass")
        self.mass = 0 if mass is None else float(mass.get("value"))

    @property
    def offset(self):
        return 0 if self.joint is None else np.linalg.norm(vector(origin_of(self.joint), "xyz"))


def planter(rule, fits):
    def mark(function):
        function.rule, function.fits = rule, fits
        return function

    return mark


def has_mass(site):
    """More than the token gram of a cover."""
    return site.mass > 0.001


@planter("mesh-units", lambda site: site.meshes)
def lost_scale(site, rng):
    """The link's meshes are exported in millimetres, and no scale says so."""
    for index, mesh in enumerate(site.meshes):
        content = site.host.contents[mesh.get("filename")]
        scale = np.array(mesh.attrib.pop("scale", "1 1 1").split(), dtype=float)
        path = site.host.folder / f"millimetres_{site.link.get('name')}_{index}.stl"
        path.write_bytes(binary_stl(content.vertices[content.faces] * scale * 1000))
        mesh.set("filename", f"file://{path}")
    return site.meshes[0]


@planter("mesh-units", lambda site: site.meshes)
def scaled_twice(site, rng):
    mesh = rng.choice(site.meshes)
    mesh.set("scale", "0.001 0.001 0.001")
    return mesh


@planter("mass-density", has_mass)
def mass_times_1000(site, rng):
    mass = site.link.find("inertial/mass")
    mass.set("value", repr(site.mass * 1000))
    return mass


@planter("inertia-too-large", has_mass)
def inertia_times_1e6(site, rng):
    inertia = site.link.find("inertial/inertia")
    for name in TENSOR_ENTRIES:
        inertia.set(name, repr(float(inertia.get(name)) * 1e6))
    return inertia


def has_free_mass(site):
    """A link that is fixed to the world gets only advice."""
    is_held = site.joint is not None and site.joint.find("parent").get("link") == "world"
    return has_mass(site) and not is_held


@planter("mass-centre-outside", has_free_mass)
def shifted_centre(site, rng):
    """By one to three times the link's length, along any axis."""
    origin, shift = origin_of(site.link.find("inertial")), np.zeros(3)
    shift[rng.randrange(3)] = rng.choice((-1, 1)) * rng.uniform(1.2, 3) * site.bounds.longest
    set_vector(origin, "xyz", vector(origin, "xyz") + shift)
    return origin


@planter("frame-units", lambda site: site.offset > 0.005)
def origin_in_millimetres(site, rng):
    origin = origin_of(site.joint)
    set_vector(origin, "xyz", vector(origin, "xyz") * 1000)
    return origin


@planter("frame-rpy-degrees", lambda site: site.joint is not None)
def joint_in_degrees(site, rng):
    origin_of(site.joint).set("rpy", "0 0 90")
    return origin_of(site.joint)


@planter("frame-rpy-degrees", lambda site: True)
def shape_in_degrees(site, rng):
    origin = origin_of(rng.choice(site.link.findall("visual") + site.link.findall("collision")))
    origin.set("rpy", "0 0 90")
    return origin


PLANTERS = (
    lost_scale,
    scaled_twice,
    mass_times_1000,
    inertia_times_1e6,
    shifted_centre,
    origin_in_millimetres,
    joint_in_degrees,
    shape_in_degrees,
)
