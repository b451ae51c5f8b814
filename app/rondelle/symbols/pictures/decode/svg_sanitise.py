"""Any SVG to plain UTF-8 that has a size, refers to nothing outside itself, and tells nothing of its author."""

import base64
import re
import zlib
from collections.abc import Callable
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

from rondelle.base.errors import RondelleError
from rondelle.base.files import MB
from rondelle.base.text import shortened
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures.decode import raster, svg_styles
from rondelle.symbols.pictures.decode.svg_styles import SVG

XLINK = "{http://www.w3.org/1999/xlink}"
MOST_BYTES = 60 * MB
MOST_DEPTH = 200
MOST_ELEMENTS = 300_000
MOST_EMBEDDINGS = 2
WHOLE_SIDE = 1000
LONGEST_SIDE = 1e12

# Gives the bytes of a file named relative to the SVG, or None if it may not or cannot be read.
Neighbours = Callable[[str], bytes | None]

_UNDRAWN = {"metadata", "title", "desc", "script", "foreignObject", "animate", "set", "handler"}
_PIXELS_PER = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16, "ex": 8}
_OUTSIDE_URL = re.compile(r"@import[^;]*;?|url\((?!\s*['\"]?\s*#)[^)]*\)?", re.IGNORECASE)
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def looks_like_svg(head: bytes) -> bool:
    """From a file's first few thousand bytes."""
    if head.startswith(b"\x1f\x8b"):
        try:
            head = zlib.decompressobj(31).decompress(head, 8192)
        except zlib.error:
            return False
    text = re.sub(rb"(?s)<!--.*?-->", b"", head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n"))
    first = re.search(rb"<(?:!DOCTYPE\s+)?([\w:]+)", text)
    return text.lstrip().startswith(b"<") and first is not None and first[1].split(b":")[-1] == b"svg"


def clean(content: bytes, neighbours: Neighbours, notes: list[Note], embedding: int = 0) -> bytes:
    root = parse(content)
    for element in list(root.iter()):
        if not element.tag.startswith("{"):
            element.tag = SVG + element.tag
        name = element.tag.removeprefix(SVG)
        if name.startswith("{") or name in _UNDRAWN:
            remove(element)
            continue
        for key, value in element.attrib.items():
            if key in ("href", f"{XLINK}href"):
                del element.attrib[key]
                if target := _inlined(name, value.strip(), neighbours, notes, embedding):
                    element.set(f"{XLINK}href", target)
            elif key.startswith(("on", "data-")) or (key.startswith("{") and not key.endswith("}space")):
                del element.attrib[key]
            elif "url(" in value.lower():
                element.set(key, _without_outside_urls(value, notes))
        if name == "style":
            element.text = _without_outside_urls(element.text or "", notes)
    if root.tag != f"{SVG}svg":
        raise RondelleError("It is XML, but not an SVG drawing.", "Save it as SVG or PNG.")
    plain = etree.Element(root.tag, dict(root.attrib), nsmap={None: SVG[1:-1], "xlink": XLINK[1:-1]})
    plain.extend(root)
    svg_styles.resolve(plain, notes)
    _give_size(plain)
    etree.cleanup_namespaces(plain)
    return etree.tostring(plain, encoding="utf-8")


def parse(content: bytes) -> etree._Element:
    too_deep = RondelleError(
        "It is nested deeper than the limit of {limit}.", "Ungroup it, or save it as PNG.", limit=MOST_DEPTH
    )
    try:
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(31).decompress(content, MOST_BYTES + 1)
        if len(content) > MOST_BYTES or content.count(b"<") > 2 * MOST_ELEMENTS:
            raise RondelleError(
                "It is over an SVG's limit of {megabytes} MB or {elements} elements.",
                "Save it as PNG.",
                megabytes=MOST_BYTES // MB,
                elements=MOST_ELEMENTS,
            )
        parser = etree.XMLParser(
            resolve_entities="internal",
            no_network=True,
            huge_tree=True,
            remove_comments=True,
            remove_pis=True,
        )
        root = etree.fromstring(content.lstrip(), parser)
    except (etree.XMLSyntaxError, zlib.error, ValueError) as error:
        if "depth" in str(error) and "entity" not in str(error).lower():
            raise too_deep from error
        raise RondelleError("The SVG file is damaged: {detail}.", "Save it again.", detail=shortened(error)) from error
    level = [root]
    for _ in range(MOST_DEPTH):
        if not (level := [child for element in level for child in element]):
            return root
    raise too_deep


def remove(element: etree._Element) -> None:
    """Take out an element, but not the text that follows it."""
    if (parent := element.getparent()) is not None:
        element.tag = "unwanted"
        etree.strip_elements(parent, "unwanted", with_tail=False)


def _without_outside_urls(text: str, notes: list[Note]) -> str:
    if any("data:" not in found for found in _OUTSIDE_URL.findall(text)):
        notes.append(Note("outside-style"))
    return _OUTSIDE_URL.sub(lambda found: "" if found[0].startswith("@") else "none", text)


def _inlined(element: str, target: str, neighbours: Neighbours, notes: list[Note], embedding: int) -> str:
    if target.startswith("#"):
        return target
    if element == "a":
        return ""
    try:
        if target.startswith("data:"):
            header, _, body = target.partition(",")
            content = base64.b64decode(unquote(body) + "==") if "base64" in header else unquote_to_bytes(body)
        else:
            content = neighbours(unquote(target)) or b""
        if element in ("image", "feImage") and content:
            if looks_like_svg(content[:8192]) and embedding < MOST_EMBEDDINGS:
                return data_url(clean(content, lambda name: None, notes, embedding + 1))
            return data_url(raster.clean_copy(content, raster.decode(content))[0])
    except (ValueError, RondelleError):
        pass
    notes.append(Note("broken-embedding") if target.startswith("data:") else Note("outside-link", target[-60:]))
    return ""


def data_url(content: bytes) -> str:
    kind = (raster.format_of(content[:64]) or "svg+xml").lower()
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _give_size(root: etree._Element) -> None:
    """Width and height in plain pixels, and a viewBox; or none of them, if the file says too little."""

    def pixels(key: str) -> float:
        found = re.fullmatch(rf"\s*({_NUMBER})\s*([a-z]*)\s*", root.attrib.pop(key, ""))
        value = float(found[1]) * _PIXELS_PER.get(found[2], 0) if found else 0
        return value if 0 < value < LONGEST_SIDE else 0

    width, height = pixels("width"), pixels("height")
    view = [float(number) for number in re.findall(_NUMBER, root.attrib.pop("viewBox", ""))]
    if len(view) != 4 or not all(0 < side < LONGEST_SIDE for side in view[2:]):
        view = [0, 0, width, height]
    if view[2] and view[3]:
        width, height = whole_size(*((width, height) if width and height else view[2:]))
        root.attrib.update({"width": str(width), "height": str(height), "viewBox": " ".join(map(str, view))})


def whole_size(width: float, height: float) -> tuple[int, int]:
    """In the same proportion. resvg rounds a size before it scales the drawing, which would crop a small one."""
    zoom = 1 if width % 1 == height % 1 == 0 else WHOLE_SIDE / max(width, height, 1e-9)
    return max(1, round(width * zoom)), max(1, round(height * zoom))
