"""Turn any SVG into plain UTF-8 that has a size, refers to nothing outside itself, and tells nothing of its author."""

import base64
import re
import zlib
from collections.abc import Callable
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

from rondelle.base.errors import RondelleError
from rondelle.base.files import MB
from rondelle.base.text import shorten
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures.decode import raster, svg_styles
from rondelle.symbols.pictures.decode.svg_styles import SVG, SVG_NAMESPACE, XLINK_HREF, XLINK_NAMESPACE

# The limits on a user's file.
MOST_BYTES = 60 * MB
MOST_DEPTH = 200
MOST_ELEMENTS = 300_000
# Cleaning and cropping add to a drawing. One that was within the limits may then be this many times as large.
GROWTH_ALLOWED = 1.25
MOST_TAGS_AN_ELEMENT = 3  # its start, its end, and a comment
MOST_EMBEDDINGS = 2  # SVGs within SVGs
HEAD_BYTES = 8192  # within which the <svg> tag is looked for
MOST_QUOTED_LETTERS = 60  # of a link that is not followed
ENLARGED_SIDE = 1000  # pixels, for a drawing whose size is not in whole pixels
LONGEST_SIDE = 1e12  # pixels; a larger size counts as none

# Gives the bytes of a file named relative to the SVG, or None if it may not or cannot be read.
Neighbours = Callable[[str], bytes | None]

_GZIP_SIGNATURE = b"\x1f\x8b"
_UNDRAWN = {"metadata", "title", "desc", "script", "foreignObject", "animate", "set", "handler"}
_PIXELS_PER = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16, "ex": 8}
_OUTSIDE_URL = re.compile(r"@import[^;]*;?|url\((?!\s*['\"]?\s*#)[^)]*\)?", re.IGNORECASE)
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_LENGTH = re.compile(rf"\s*(?P<number>{_NUMBER})\s*(?P<unit>[a-z]*)\s*")


def looks_like_svg(head: bytes) -> bool:
    """Return whether a file is an SVG, perhaps gzipped or in UTF-16, from its first few thousand bytes."""
    try:
        head = _gunzip(head, HEAD_BYTES)
    except zlib.error:
        return False
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # any byte order mark goes too
    text = re.sub(rb"(?s)<!--.*?-->", b"", text)
    first_tag = re.search(rb"<(?:!DOCTYPE\s+)?([\w:]+)", text)
    if not text.lstrip().startswith(b"<") or not first_tag:
        return False
    local_name = first_tag[1].rpartition(b":")[2]
    return local_name == b"svg"


def clean(content: bytes, neighbours: Neighbours, notes: list[Note], embedding: int = 0) -> bytes:
    """Return a user's SVG file, cleaned. The pictures that it links to are embedded, if `neighbours` gives them.

    What had to be left out is added to `notes`. `embedding` counts the SVGs that this one lies within.
    """
    return _clean_tree(parse(content, growth=1), neighbours, notes, embedding)


def clean_stored(content: bytes) -> bytes:
    """Return a drawing that Rondelle stored, cleaned once more, since it may come from anyone's deck file."""
    return _clean_tree(parse(content), no_neighbours, [], embedding=0)


def no_neighbours(name: str) -> None:
    """Stand in for `Neighbours` where a drawing has no folder."""


def _clean_tree(root: etree._Element, neighbours: Neighbours, notes: list[Note], embedding: int) -> bytes:
    for element in list(root.iter()):
        if not element.tag.startswith("{"):
            element.tag = SVG + element.tag
        is_foreign = not element.tag.startswith(SVG)
        name = element.tag.removeprefix(SVG)
        if is_foreign or name in _UNDRAWN:
            remove(element)
            continue
        _clean_attributes(element, neighbours, notes, embedding)
        if name == "style":
            element.text = _remove_outside_urls(element.text or "", notes)
    if root.tag != f"{SVG}svg":
        raise RondelleError("It is XML, but not an SVG drawing.", "Save it as SVG or PNG.")

    # lxml cannot change an element's namespace prefixes, so the content moves to a new root with the usual ones.
    new_root = etree.Element(root.tag, dict(root.attrib), nsmap={None: SVG_NAMESPACE, "xlink": XLINK_NAMESPACE})
    new_root.extend(root)
    svg_styles.resolve(new_root, notes)
    _normalise_size(new_root)
    etree.cleanup_namespaces(new_root)
    return serialise(new_root)


def _clean_attributes(element: etree._Element, neighbours: Neighbours, notes: list[Note], embedding: int) -> None:
    """Embed or drop what an element links to, and remove its scripts and editors' own data."""
    for key, value in element.attrib.items():
        is_foreign = key.startswith("{") and not key.endswith("}space")
        if key in ("href", XLINK_HREF):
            del element.attrib[key]
            target = _safe_link(element.tag.removeprefix(SVG), value.strip(), neighbours, notes, embedding)
            if target:
                element.set(XLINK_HREF, target)
        elif is_foreign or key.startswith(("on", "data-")):
            del element.attrib[key]
        elif "url(" in value.lower():
            element.set(key, _remove_outside_urls(value, notes))


def _remove_outside_urls(css: str, notes: list[Note]) -> str:
    """Return CSS without its imports, and with `none` for each url() that does not point within the drawing."""
    if any("data:" not in reference for reference in _OUTSIDE_URL.findall(css)):
        notes.append(Note("outside-style"))
    return _OUTSIDE_URL.sub(lambda reference: "" if reference[0].startswith("@") else "none", css)


def _safe_link(element_name: str, target: str, neighbours: Neighbours, notes: list[Note], embedding: int) -> str:
    """Return what a link becomes: itself if it points within the drawing, a cleaned picture as a data URL, or ""."""
    if target.startswith("#"):
        return target
    if element_name == "a":  # a hyperlink changes nothing in print, so its loss needs no note
        return ""
    if element_name in ("image", "feImage"):
        try:
            content = _read_link(target, neighbours)
            if content:
                return data_url(_clean_picture(content, notes, embedding))
        except (ValueError, RondelleError):
            pass
    if target.startswith("data:"):
        notes.append(Note("broken-embedding"))
    else:
        notes.append(Note("outside-link", target[-MOST_QUOTED_LETTERS:]))
    return ""


def _read_link(target: str, neighbours: Neighbours) -> bytes | None:
    """Return the content of a data URL, or of a file near the drawing."""
    if not target.startswith("data:"):
        return neighbours(unquote(target))
    header, _, body = target.partition(",")
    if "base64" in header:
        return base64.b64decode(unquote(body) + "==")  # the padding is often missing, and too much does no harm
    return unquote_to_bytes(body)


def _clean_picture(content: bytes, notes: list[Note], embedding: int) -> bytes:
    """Return a picture that lies within a drawing, as a cleaned SVG, PNG or JPEG."""
    if looks_like_svg(content[:HEAD_BYTES]) and embedding < MOST_EMBEDDINGS:
        return clean(content, no_neighbours, notes, embedding + 1)
    copy, _ = raster.clean_copy(content, raster.decode(content))
    return copy


def data_url(content: bytes) -> str:
    """Return the data URL for a raster file or an SVG."""
    subtype = raster.format_of(content) or "svg+xml"
    return f"data:image/{subtype.lower()};base64,{base64.b64encode(content).decode()}"


def parse(content: bytes, growth: float = GROWTH_ALLOWED) -> etree._Element:
    """Return the root of an SVG or SVGZ file. Raise if it is damaged, or more than `growth` times over a limit."""
    most_bytes = int(growth * MOST_BYTES)
    most_elements = int(growth * MOST_ELEMENTS)
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        content = _gunzip(content, most_bytes + 1)
        # Counting the tags spares the memory for the tree of a file that is far over the limit.
        if len(content) > most_bytes or content.count(b"<") > MOST_TAGS_AN_ELEMENT * most_elements:
            raise _too_large()
        root = etree.fromstring(content.lstrip(), parser)
    except (etree.XMLSyntaxError, zlib.error, ValueError) as error:
        is_libxmls_depth_limit = "depth" in str(error) and "entity" not in str(error).lower()
        if is_libxmls_depth_limit:
            raise _too_deep() from error
        raise RondelleError("The SVG file is damaged: {detail}.", "Save it again.", detail=shorten(error)) from error
    _check_tree(root, most_elements, most_depth=int(growth * MOST_DEPTH))
    return root


def _check_tree(root: etree._Element, most_elements: int, most_depth: int) -> None:
    """Raise if a tree has too many elements, or too many levels. The root counts as one of each."""
    level = [root]
    element_count = 0
    for _ in range(most_depth):
        element_count += len(level)
        if element_count > most_elements:
            raise _too_large()
        level = [child for element in level for child in element]
        if not level:
            return
    raise _too_deep()


def _too_large() -> RondelleError:
    return RondelleError(
        "It is over an SVG's limit of {megabytes} MB or {elements} elements.",
        "Save it as PNG.",
        megabytes=MOST_BYTES // MB,
        elements=MOST_ELEMENTS,
    )


def _too_deep() -> RondelleError:
    return RondelleError(
        "It is nested deeper than the limit of {limit}.", "Ungroup it, or save it as PNG.", limit=MOST_DEPTH
    )


def _gunzip(content: bytes, most_bytes: int) -> bytes:
    """Return the start of gzipped content, unpacked; and other content as it is."""
    if not content.startswith(_GZIP_SIGNATURE):
        return content
    gzip_format = zlib.MAX_WBITS + 16
    return zlib.decompressobj(gzip_format).decompress(content, most_bytes)


def serialise(root: etree._Element) -> bytes:
    """Return a tree as an SVG file."""
    return bytes(etree.tostring(root, encoding="utf-8"))


def remove(element: etree._Element) -> None:
    """Take out an element, but not the text that follows it, which lxml's own `remove` would take too."""
    parent = element.getparent()
    if parent is not None:
        element.tag = "unwanted"
        etree.strip_elements(parent, "unwanted", with_tail=False)


def _normalise_size(root: etree._Element) -> None:
    """Give a drawing a width and height in whole pixels, and a viewBox; or none of them, if it says too little."""
    width = _length_in_pixels(root.attrib.pop("width", ""))
    height = _length_in_pixels(root.attrib.pop("height", ""))
    view_box = [float(number) for number in re.findall(_NUMBER, root.attrib.pop("viewBox", ""))]
    has_size = width > 0 and height > 0
    has_view_box = len(view_box) == 4 and all(0 < side < LONGEST_SIDE for side in view_box[2:])
    if not has_size and not has_view_box:
        return
    if not has_view_box:
        view_box = [0, 0, width, height]
    if not has_size:
        width, height = view_box[2:]
    width, height = whole_size(width, height)
    root.attrib.update({"width": str(width), "height": str(height), "viewBox": " ".join(map(str, view_box))})


def _length_in_pixels(text: str) -> float:
    """Return a length such as "12mm" in pixels; or 0 if it is missing, a percentage, or absurd."""
    length = _LENGTH.fullmatch(text)
    if not length:
        return 0
    pixels = float(length["number"]) * _PIXELS_PER.get(length["unit"], 0)
    return pixels if 0 < pixels < LONGEST_SIDE else 0


def whole_size(width: float, height: float) -> tuple[int, int]:
    """Return a size in whole pixels, in the same proportion.

    resvg rounds a drawing's size before it scales the drawing, which would crop a small one.
    """
    is_whole = width % 1 == 0 and height % 1 == 0
    zoom = 1 if is_whole else ENLARGED_SIDE / max(width, height, 1e-9)
    return max(1, round(width * zoom)), max(1, round(height * zoom))
