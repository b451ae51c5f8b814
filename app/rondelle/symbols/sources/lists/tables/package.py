"""Find and parse the XML inside an office file.

Elements and attributes are matched by their local names ("{*}p" is a paragraph in any namespace), since the strict
and the transitional kinds of Office file differ only in their namespaces.
"""

import posixpath
import zipfile
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple, TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element
USUAL_MAIN_PARTS = ("word/document.xml", "xl/workbook.xml")


class Link(NamedTuple):
    """A relationship from one part of a Word or Excel file to another."""

    kind: str  # such as "styles"
    target: str  # the other part's name in the archive


def parse(archive: zipfile.ZipFile, member: str) -> Element:
    """Return the root of an XML file in the archive."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(archive.read(member), parser)


def main_part(archive: zipfile.ZipFile) -> str:
    """Return the name of the document or workbook in a Word or Excel file. Raise KeyError if it has none."""
    stated = [link.target for link in links_of(archive, "").values() if link.kind == "officeDocument"]
    for part in (*stated, *USUAL_MAIN_PARTS):
        if part in archive.NameToInfo:
            return part
    raise KeyError("no main part")


def links_of(archive: zipfile.ZipFile, part: str) -> dict[str, Link]:
    """Return a part's relationships by their ids; or the whole file's, if `part` is empty."""
    folder, file = posixpath.split(part)
    member = posixpath.join(folder, "_rels", f"{file}.rels")
    if member not in archive.NameToInfo:
        return {}
    links = {}
    for link in parse(archive, member):
        kind = posixpath.basename(link.get("Type", ""))
        target = posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
        links[link.get("Id")] = Link(kind, target.lstrip("/"))
    return links


def local_name(element: Element) -> str:
    """Return an element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """Return the value of the attribute with this local name, or `default` if it or the element is missing."""
    if element is not None:
        for key, value in element.items():
            if key.rpartition("}")[2] == name:
                return str(value)
    return default


def find(element: Element, path: str) -> Element | None:
    """Return the first element on a path of local names, such as "pPr/pStyle"."""
    return element.find("/".join(f"{{*}}{name}" for name in path.split("/")))


def outermost(container: Element, kinds: Collection[str], is_seen: Callable[[Element], bool]) -> Iterator[Element]:
    """Yield the outermost elements of these kinds, also from within visible wrappers such as content controls."""
    for child in container:
        if local_name(child) in kinds:
            yield child
        elif is_seen(child):
            yield from outermost(child, kinds, is_seen)


def value_at(element: Element, path: str, default: str = "") -> str:
    """Return the `val` of the element on a path, which is how Word states most properties."""
    return attribute(find(element, path), "val", default)


def is_on(switch: Element | None) -> bool:
    """Return whether one of Word's switches, such as <b/>, is there and is not turned off."""
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")
