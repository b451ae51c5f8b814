"""Write circles and runs of straight lines as a DXF drawing, in mm from the paper's bottom left corner.

A DXF file is a list of tags, each a group code and a value. Release 2000 is the oldest that states its units. Strict
readers want all of its tables, however empty.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from rondelle.base.geometry import Curve, flatten_curve

Tags = list[tuple[int, object]]

# Group codes. The meaning of FLAGS depends on what it is in; a table uses it for its number of records.
TYPE = 0
TEXT = 1
NAME = 2
OTHER_NAME = 3
HANDLE = 5
LAYER = 8
VARIABLE = 9
X, Y, Z = 10, 20, 30
RADIUS = 40
FLAGS = 70
VERTEX_COUNT = 90
SUBCLASS = 100
DIMSTYLE_HANDLE = 105
OWNER = 330
OWNED = 350

RELEASE_2000 = "AC1015"
MILLIMETRES = 4
METRIC = 1
LINES_PER_CURVE = 8
MODEL_SPACE = "*Model_Space"
PAPER_SPACE = "*Paper_Space"


class _Table(NamedTuple):
    """A table that every drawing must have."""

    name: str
    record_class: str
    records: dict[str, Tags]  # those that must be there, with the usual values of their further tags


_SOLID_LINE: Tags = [(3, ""), (72, 65), (73, 0), (40, 0.0)]
_USUAL_LAYER: Tags = [(62, 7), (6, "Continuous")]
_USUAL_TEXT: Tags = [(40, 0.0), (41, 1.0), (50, 0.0), (71, 0), (42, 2.5), (3, "txt"), (4, "")]
_TABLES = (
    _Table("VPORT", "Viewport", {}),
    _Table("LTYPE", "Linetype", {"ByBlock": _SOLID_LINE, "ByLayer": _SOLID_LINE, "Continuous": _SOLID_LINE}),
    _Table("LAYER", "Layer", {"0": _USUAL_LAYER}),
    _Table("STYLE", "TextStyle", {"Standard": _USUAL_TEXT}),
    _Table("VIEW", "View", {}),
    _Table("UCS", "UCS", {}),
    _Table("APPID", "RegApp", {"ACAD": []}),
    _Table("DIMSTYLE", "DimStyle", {"Standard": []}),
    _Table("BLOCK_RECORD", "Block", {MODEL_SPACE: [], PAPER_SPACE: []}),
)


def encode(
    size: tuple[float, float], paths: Sequence[Curve] = (), circles: Sequence[tuple[complex, float]] = ()
) -> bytes:
    """Return the DXF file for a page of this size. Each circle is a centre and a radius."""
    builder = _SectionBuilder(*size)
    tables = builder.tables()
    blocks = builder.blocks()
    entities = builder.circles(circles) + builder.polylines(paths)
    objects = builder.objects()
    header = builder.header()  # last, since it gives the first handle that is not used
    sections = {
        "HEADER": header,
        "CLASSES": [],
        "TABLES": tables,
        "BLOCKS": blocks,
        "ENTITIES": entities,
        "OBJECTS": objects,
    }

    tags: Tags = []
    for name, section in sections.items():
        tags += [(TYPE, "SECTION"), (NAME, name), *section, (TYPE, "ENDSEC")]
    tags.append((TYPE, "EOF"))
    return "".join(f"{code:3}\n{value}\n" for code, value in tags).encode("ascii")


class _SectionBuilder:
    """Builds the tags of each section, and gives every object a handle of its own. The tables must come first."""

    def __init__(self, width: float, height: float) -> None:
        self._width = width
        self._height = height
        self._numbers = itertools.count(1)
        self._record_handles: dict[str, str] = {}

    def tables(self) -> Tags:
        """Return the tables, with only the records that must be there."""
        tags: Tags = []
        for table in _TABLES:
            table_handle = self._new_handle()
            tags += [(TYPE, "TABLE"), (NAME, table.name), (HANDLE, table_handle), (OWNER, 0)]
            tags += [(SUBCLASS, "AcDbSymbolTable"), (FLAGS, len(table.records))]
            handle_code = HANDLE
            if table.name == "DIMSTYLE":
                tags.append((SUBCLASS, "AcDbDimStyleTable"))
                handle_code = DIMSTYLE_HANDLE
            for name, further_tags in table.records.items():
                self._record_handles[name] = self._new_handle()
                tags += [(TYPE, table.name), (handle_code, self._record_handles[name]), (OWNER, table_handle)]
                tags += [(SUBCLASS, "AcDbSymbolTableRecord"), (SUBCLASS, f"AcDb{table.record_class}TableRecord")]
                tags += [(NAME, name), (FLAGS, 0), *further_tags]
            tags.append((TYPE, "ENDTAB"))
        return tags

    def blocks(self) -> Tags:
        """Return the two empty blocks that stand for the model and the paper."""
        tags: Tags = []
        for space in (MODEL_SPACE, PAPER_SPACE):
            tags += self._start_entity("BLOCK", "AcDbBlockBegin", space)
            tags += [(NAME, space), (FLAGS, 0), (X, 0.0), (Y, 0.0), (Z, 0.0), (OTHER_NAME, space), (TEXT, "")]
            tags += self._start_entity("ENDBLK", "AcDbBlockEnd", space)
        return tags

    def circles(self, circles: Sequence[tuple[complex, float]]) -> Tags:
        """Return an entity for each circle."""
        tags: Tags = []
        for centre, radius in circles:
            tags += self._start_entity("CIRCLE", "AcDbCircle")
            tags += [*self._point(centre), (Z, 0.0), (RADIUS, f"{radius:.6f}")]
        return tags

    def polylines(self, paths: Sequence[Curve]) -> Tags:
        """Return an entity for each subpath, with its curves as short straight lines."""
        tags: Tags = []
        for path in paths:
            is_closed = path[-1] == ("Z",)
            for points in flatten_curve(path, LINES_PER_CURVE):
                tags += self._start_entity("LWPOLYLINE", "AcDbPolyline")
                tags += [(VERTEX_COUNT, len(points)), (FLAGS, int(is_closed))]
                for point in points:
                    tags += self._point(point)
        return tags

    def objects(self) -> Tags:
        """Return the root dictionary, and the empty one of groups that it must hold."""
        root = self._new_handle()
        groups = self._new_handle()
        tags: Tags = [(TYPE, "DICTIONARY"), (HANDLE, root), (OWNER, 0), (SUBCLASS, "AcDbDictionary")]
        tags += [(OTHER_NAME, "ACAD_GROUP"), (OWNED, groups)]
        tags += [(TYPE, "DICTIONARY"), (HANDLE, groups), (OWNER, root), (SUBCLASS, "AcDbDictionary")]
        return tags

    def header(self) -> Tags:
        """Return the release, the next free handle, the units, and the corners of the paper."""
        tags: Tags = [(VARIABLE, "$ACADVER"), (TEXT, RELEASE_2000)]
        tags += [(VARIABLE, "$HANDSEED"), (HANDLE, self._new_handle())]
        tags += [(VARIABLE, "$INSUNITS"), (FLAGS, MILLIMETRES)]
        tags += [(VARIABLE, "$MEASUREMENT"), (FLAGS, METRIC)]
        tags += [(VARIABLE, "$LIMMIN"), *self._point(complex(0, self._height))]
        tags += [(VARIABLE, "$LIMMAX"), *self._point(complex(self._width, 0))]
        return tags

    def _new_handle(self) -> str:
        return f"{next(self._numbers):X}"

    def _start_entity(self, kind: str, subclass: str, space: str = MODEL_SPACE) -> Tags:
        """Return the tags with which every entity begins."""
        identity: Tags = [(TYPE, kind), (HANDLE, self._new_handle()), (OWNER, self._record_handles[space])]
        return [*identity, (SUBCLASS, "AcDbEntity"), (LAYER, "0"), (SUBCLASS, subclass)]

    def _point(self, point: complex) -> Tags:
        """Return a point of the page in DXF's coordinates, whose y points up."""
        return [(X, f"{point.real:.6f}"), (Y, f"{self._height - point.imag:.6f}")]
