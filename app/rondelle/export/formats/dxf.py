"""Circles and runs of straight lines as a DXF drawing, in mm from the paper's bottom left corner.

Release 2000 is the oldest that states its units. Strict readers want all of its tables, however empty.
"""

import itertools
from collections.abc import Iterator, Sequence

from rondelle.base.geometry import Curve, flattened

Tags = list[tuple[int, object]]  # each a group code and its value

MILLIMETRES = 4
PIECES_A_CURVE = 8
SPACES = ("*Model_Space", "*Paper_Space")
_PLAIN_LINE: Tags = [(3, ""), (72, 65), (73, 0), (40, 0.0)]
# Each table with the class of its records, and those that must be there.
_TABLES: dict[str, tuple[str, dict[str, Tags]]] = {
    "VPORT": ("Viewport", {}),
    "LTYPE": ("Linetype", dict.fromkeys(("ByBlock", "ByLayer", "Continuous"), _PLAIN_LINE)),
    "LAYER": ("Layer", {"0": [(62, 7), (6, "Continuous")]}),
    "STYLE": ("TextStyle", {"Standard": [(40, 0.0), (41, 1.0), (50, 0.0), (71, 0), (42, 2.5), (3, "txt"), (4, "")]}),
    "VIEW": ("View", {}),
    "UCS": ("UCS", {}),
    "APPID": ("RegApp", {"ACAD": []}),
    "DIMSTYLE": ("DimStyle", {"Standard": []}),
    "BLOCK_RECORD": ("Block", {space: [] for space in SPACES}),
}


def drawing(size: tuple[float, float], paths: Sequence[Curve], circles: Sequence[tuple[complex, float]] = ()) -> bytes:
    handles = (f"{number:X}" for number in itertools.count(1))
    tables, records = _tables(handles)

    def entity(kind: str, subclass: str, space: str = SPACES[0]) -> Tags:
        return [(0, kind), (5, next(handles)), (330, records[space]), (100, "AcDbEntity"), (8, "0"), (100, subclass)]

    def at(point: complex) -> Tags:
        return [(10, f"{point.real:.6f}"), (20, f"{size[1] - point.imag:.6f}")]

    blocks: Tags = []
    for space in SPACES:
        blocks += [*entity("BLOCK", "AcDbBlockBegin", space), (2, space), (70, 0), (10, 0.0), (20, 0.0), (30, 0.0)]
        blocks += [(3, space), (1, ""), *entity("ENDBLK", "AcDbBlockEnd", space)]
    entities: Tags = []
    for centre, radius in circles:
        entities += [*entity("CIRCLE", "AcDbCircle"), *at(centre), (30, 0.0), (40, f"{radius:.6f}")]
    for path in paths:
        for run in flattened(path, PIECES_A_CURVE):
            entities += [*entity("LWPOLYLINE", "AcDbPolyline"), (90, len(run)), (70, int(path[-1] == ("Z",)))]
            entities += [tag for point in run for tag in at(point)]
    root, groups = next(handles), next(handles)
    objects: Tags = [(0, "DICTIONARY"), (5, root), (330, 0), (100, "AcDbDictionary"), (3, "ACAD_GROUP"), (350, groups)]
    objects += [(0, "DICTIONARY"), (5, groups), (330, root), (100, "AcDbDictionary")]
    header: Tags = [(9, "$ACADVER"), (1, "AC1015"), (9, "$HANDSEED"), (5, next(handles))]
    header += [(9, "$INSUNITS"), (70, MILLIMETRES), (9, "$MEASUREMENT"), (70, 1)]
    header += [(9, "$LIMMIN"), *at(size[1] * 1j), (9, "$LIMMAX"), *at(size[0])]

    names = ("HEADER", "CLASSES", "TABLES", "BLOCKS", "ENTITIES", "OBJECTS")
    tags: Tags = []
    for name, section in zip(names, (header, [], tables, blocks, entities, objects)):
        tags += [(0, "SECTION"), (2, name), *section, (0, "ENDSEC")]
    return "".join(f"{code:3}\n{value}\n" for code, value in [*tags, (0, "EOF")]).encode("ascii")


def _tables(handles: Iterator[str]) -> tuple[Tags, dict[str, str]]:
    """With the handle of each record, by its name."""
    tags: Tags = []
    given = {}
    for kind, (subclass, records) in _TABLES.items():
        table = next(handles)
        tags += [(0, "TABLE"), (2, kind), (5, table), (330, 0), (100, "AcDbSymbolTable"), (70, len(records))]
        tags += [(100, "AcDbDimStyleTable")] if kind == "DIMSTYLE" else []
        for name, more in records.items():
            given[name] = next(handles)
            tags += [(0, kind), (105 if kind == "DIMSTYLE" else 5, given[name]), (330, table)]
            tags += [(100, "AcDbSymbolTableRecord"), (100, f"AcDb{subclass}TableRecord"), (2, name), (70, 0), *more]
        tags.append((0, "ENDTAB"))
    return tags, given
