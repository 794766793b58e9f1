"""What reading a mesh file gives: a Mesh, or the reason why there is none."""

from __future__ import annotations

from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from urdf_tools.frozen import frozen

if TYPE_CHECKING:
    from urdf_tools.geometry.transforms import Floats, Indices
    from urdf_tools.load.meshes.syntax import Quirk


class Format(Enum):
    STL_BINARY = "binary STL"
    STL_ASCII = "ASCII STL"
    COLLADA = "COLLADA"
    OBJ = "OBJ"
    GLTF = "glTF"
    GLB = "GLB"
    OTHER = "another format"


class Defect(Enum):
    LFS_POINTER = "Git LFS pointer"
    EMPTY = "empty"  # no bytes, or no triangles
    TRUNCATED = "truncated"
    CORRUPT = "corrupt"
    NOT_FINITE = "not finite"
    NOT_OPENED = "not opened"  # not a regular file, or not permitted
    TOO_LARGE = "too large"
    UNSUPPORTED = "unsupported"  # may be valid, but cannot be read here


class Reference(NamedTuple):
    """A file that a mesh names: a colour "texture", another "map", or a "material library"."""

    kind: str
    name: str
    exists: bool


@frozen(eq=False)
class Mesh:
    """Finite, read-only `vertices` (n, 3) and at least one triangle in `faces` (m, 3).

    The file's own unit and node transforms are applied; its up axis is not. Vertices are not
    welded, and each belongs to a face.
    """

    format: Format
    vertices: Floats
    faces: Indices
    references: tuple[Reference, ...] = ()
    trailing_bytes: int = 0  # of a binary STL
    quirks: tuple[Quirk, ...] = ()
    objects: int = 1  # COLLADA's geometries, or OBJ's objects and groups
    has_transforms: bool = False  # a COLLADA file's unit or nodes moved the vertices

    @cached_property
    def extents(self) -> tuple[float, ...]:
        """The sides of its bounding box."""
        low, high = self.vertices.min(axis=0).tolist(), self.vertices.max(axis=0).tolist()
        return tuple(b - a for a, b in zip(low, high, strict=True))


class Unreadable(NamedTuple):
    """`reason` follows the file's name: "is empty". `format` is the best guess."""

    defect: Defect
    reason: str
    format: Format


class MeshError(Exception):
    """Raised by the readers of single formats; `read_mesh` turns it into an Unreadable."""

    def __init__(self, defect: Defect, reason: str, format: Format | None = None) -> None:
        super().__init__(reason)
        self.defect, self.reason, self.format = defect, reason, format
