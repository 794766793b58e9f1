import re
from pathlib import Path

from setuptools import find_packages, setup

NAME = "urdf_tools"
# `colcon build --symlink-install` runs a link to this file, from a folder without the others.
HERE = Path(__file__).resolve().parent
MANIFEST = (HERE / "package.xml").read_text(encoding="utf-8")


def from_manifest(pattern):
    return re.search(pattern, MANIFEST)[1]


def shared(folder):
    files = sorted(path for path in (HERE / folder).glob("*") if path.is_file())
    return f"share/{NAME}/{folder}", [f"{folder}/{path.name}" for path in files]


DRAKE_WHEELS = (
    "(sys_platform == 'linux' and platform_machine == 'x86_64')"
    " or (sys_platform == 'linux' and platform_machine == 'aarch64' and python_version >= '3.12')"
    " or (sys_platform == 'darwin' and platform_machine == 'arm64' and python_version >= '3.13')"
)
EXTRAS = {
    "bag": ["rosbags>=0.11"],
    "collision": ["coal; sys_platform != 'win32'"],
    "meshes": ["trimesh"],
    "view": ["viser", "trimesh", "pillow"],
    "export": ["mujoco>=3.2.5", "trimesh", "pillow"],
    "simulate": ["mujoco>=3.2.5", "coacd", "trimesh", "pillow"],
    "usd": ["urdf-usd-converter>=0.3.4,<0.4; python_version < '3.13' and sys_platform != 'darwin'"],
    "lsp": ["pygls>=2"],
    "cad": ["cadquery-ocp-novtk>=8; python_version >= '3.11' and python_version < '3.15'"],
    "confirm": ["mujoco", "pybullet", "pin; sys_platform != 'win32'", f"drake; {DRAKE_WHEELS}"],
}

setup(
    name=NAME,
    version=from_manifest("<version>(.*)</version>"),
    description=from_manifest("<description>(.*)</description>"),
    long_description=(HERE / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    maintainer=from_manifest("<maintainer .*>(.*)</maintainer>"),
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=[NAME, f"{NAME}.*"]),
    package_data={"": ["py.typed", "*.json", "*.j2", "*.css"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        *map(shared, ["config", "launch", "meshes", "urdf"]),
    ],
    install_requires=[
        "argcomplete",
        "Jinja2",
        "numpy>=1.21",
        "pycollada",
        "PyYAML",
        "rich>=11",
        "scipy",
        "urdfdom-py",
        "xacro>=2.0.8",
    ],
    extras_require={
        **EXTRAS,
        "all": sorted({name for names in EXTRAS.values() for name in names}),
        # colcon runs pytest only if this extra names it.
        "test": ["pytest", "hypothesis", "jsonschema"],
    },
    entry_points={
        "console_scripts": [
            f"urdf-tools = {NAME}.cli.main:command",
            f"description_checker = {NAME}.ros.description_checker:main",
            f"description_reloader = {NAME}.ros.description_reloader:main",
            f"state_checker = {NAME}.ros.state_checker:main",
        ],
        "ros2cli.command": [f"urdf = {NAME}.cli.ros2_command:UrdfCommand"],
        "ros2doctor.checks": [f"DescriptionCheck = {NAME}.cli.ros2_doctor:DescriptionCheck"],
        "ros2doctor.report": [f"DescriptionReport = {NAME}.cli.ros2_doctor:DescriptionReport"],
    },
    zip_safe=False,
)
