"""Rewrite the CSS that the renderers do not know, and would paint black: variables, themes and newer colours."""

import copy
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from lxml import etree
from PIL import ImageColor

from rondelle.base.text import shortened
from rondelle.symbols.notes import Note

SVG = "{http://www.w3.org/2000/svg}"
HREF = "{http://www.w3.org/1999/xlink}href"
PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
MOST_COPIED_ELEMENTS = 20_000
LONGEST_VALUE = 2000  # variables that refer to each other could otherwise fill the memory

_PAINT_IN_CSS = re.compile(rf"(?<![\w-])(?:{'|'.join(PAINTS)})\s*:([^;}}!]*)")
_PLAIN = re.compile(
    r"#(?:[\da-fA-F]{3,4}|[\da-fA-F]{6}|[\da-fA-F]{8})|none|transparent|inherit|currentColor|context-(?:fill|stroke)"
    r"|rgba?\([\d\s.%]+(,[\d\s.%]+){2,3}\)|"
)
_LINK = re.compile(r"""url\(\s*['"]?#([^'")]*)['"]?\s*\)\s*(.*)""")
_KEYWORDS = {
    "currentcolor": "currentColor",
    "unset": "inherit",
    "initial": "black",
    "canvastext": "black",
    "canvas": "white",
}

_Variables = dict[str, str]


def resolve(root: etree._Element, notes: list[Note]) -> None:
    """In place, as a browser in its light theme shows it. A drawing that needs nothing is left as it is."""
    by_id = {element.get("id"): element for element in root.iter() if "id" in element.attrib}
    if all(_is_understood(value.strip(), by_id) for value in _values(root)):
        return
    _inline_sheets(root)
    _Resolver(root, by_id, notes).visit(root, {})


def _values(root: etree._Element) -> Iterator[str]:
    """The paints, and anything that uses a variable."""
    for element in root.iter():
        css = element.get("style", "") + ((element.text or "") if element.tag == f"{SVG}style" else "")
        yield from _PAINT_IN_CSS.findall(css)
        yield from (value for key, value in element.items() if key in PAINTS or "var(" in value)
        if "var(" in css or "@media" in css:
            yield css


def _is_understood(paint: str, by_id: dict[str, etree._Element]) -> bool:
    if link := _LINK.fullmatch(paint):
        return link[1] in by_id and _is_understood(link[2], by_id)
    return bool(_PLAIN.fullmatch(paint)) or (paint.lower() in ImageColor.colormap and paint != "rebeccapurple")


def _inline_sheets(root: etree._Element) -> None:
    """Each element's style gets every declaration that applies to it, the strongest last."""
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for sheet in root.iter(f"{SVG}style"):
        for rule in _rules(tinycss2.parse_stylesheet(sheet.text or "")):
            with suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, _declarations(rule.content))
        sheet.text = ""
    for wrapper in list(cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()):
        element = wrapper.etree_element
        found = [each for *_, pseudo, declarations in matcher.match(wrapper) if not pseudo for each in declarations]
        found = sorted(found + _declarations(element.get("style", "")), key=lambda each: each.important)
        if found:
            element.set("style", ";".join(f"{each.name}:{tinycss2.serialize(each.value)}" for each in found))


def _rules(nodes: Sequence[Any], depth: int = 0) -> Iterator[Any]:
    import tinycss2

    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.content and depth < 4:
            condition = tinycss2.serialize(node.prelude).lower()
            is_ours = re.fullmatch(r"(\s|,|all|only|screen|print|and|\(prefers-color-scheme:\s*light\s*\))*", condition)
            if node.lower_at_keyword in ("layer", "supports") or (node.lower_at_keyword == "media" and is_ours):
                yield from _rules(tinycss2.parse_rule_list(node.content), depth + 1)


def _declarations(css: Any) -> list[Any]:
    import tinycss2

    return [node for node in tinycss2.parse_blocks_contents(css, skip_comments=True) if node.type == "declaration"]


class _Resolver:
    def __init__(self, root: etree._Element, by_id: dict[str, etree._Element], notes: list[Note]) -> None:
        self._root, self._by_id, self._notes = root, by_id, notes
        used = {(use.get(HREF) or "")[1:] for use in root.iter(f"{SVG}use")} & by_id.keys()
        # What is used elsewhere takes its variables from there, so each use needs a copy of it as it was.
        self._reusable = {id: copy.deepcopy(by_id[id]) for id in used if b"var(" in etree.tostring(by_id[id])}
        self._copied = 0

    def visit(self, element: etree._Element, variables: _Variables, using: tuple[str, ...] = ()) -> None:
        import tinycss2

        style = _declarations(element.attrib.pop("style", ""))
        declared = [(each.name, tinycss2.serialize(each.value).strip()) for each in style]
        variables = variables | {name: value for name, value in declared if name.startswith("--")}
        given = [(key, element.attrib.pop(key)) for key, value in element.items() if key in PAINTS or "var(" in value]
        attributes, properties = dict[str, str](), dict[str, str]()
        for target, pairs in ((attributes, given), (properties, declared)):
            for name, value in pairs:
                if name.startswith("--"):
                    continue
                if plain := self._plain(name, value, variables):
                    target[name] = plain
                elif name in PAINTS and name not in attributes | properties:  # or it has a fallback
                    self._notes.append(Note("unknown-paint", shortened(value, 40)))
        element.attrib.update(attributes)
        if properties:
            element.set("style", ";".join(f"{name}:{value}" for name, value in properties.items()))
        for child in list(element):
            self.visit(child, variables, using)
        if element.tag == f"{SVG}use" and (id := element.get(HREF, "")[1:]) in self._reusable and id not in using:
            self._give_a_copy(element, id, variables, using)

    def _give_a_copy(self, use: etree._Element, id: str, variables: _Variables, using: tuple[str, ...]) -> None:
        if self._copied < MOST_COPIED_ELEMENTS and len(using) < 4:
            own = copy.deepcopy(self._reusable[id])
            self._copied += sum(1 for _ in own.iter())
            etree.strip_attributes(own, "id")
            own.set("id", f"{id}-use-{self._copied}")
            use.set(HREF, f"#{own.get('id')}")
            etree.SubElement(self._root, f"{SVG}defs").append(own)
            self.visit(own, variables, (*using, id))

    def _plain(self, name: str, value: str, variables: _Variables) -> str | None:
        resolved = _substituted(value, variables)
        if not resolved or name not in PAINTS or _is_understood(resolved, self._by_id):
            return resolved
        if link := _LINK.fullmatch(resolved):
            return f"url(#{link[1]})" if link[1] in self._by_id else _in_srgb(link[2])
        return _in_srgb(resolved)


def _substituted(value: str, variables: _Variables) -> str | None:
    """With its variables, and the light one of two colours. None if a variable is unknown, or its own."""
    for _ in range(50):
        if not (call := re.search(r"(?i)\b(var|light-dark)\(", value)):
            return value.strip()
        (first, *others), end = _arguments(value, call.end())
        chosen = variables.get(first, ",".join(others)) if call[1].lower() == "var" else first
        if not chosen or len(value) > LONGEST_VALUE:
            return None
        value = value[: call.start()] + chosen + value[end:]
    return None


def _arguments(text: str, start: int) -> tuple[list[str], int]:
    """Of the function whose bracket opens just before `start`; and where it ends."""
    found, depth = [], 0
    for mark in re.compile("[(),]|$").finditer(text, start):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if depth < 0 or not mark[0] or (mark[0] == "," and not depth):
            found.append(text[start : mark.start()].strip())
            start = mark.end()
            if mark[0] != ",":
                break
    return found, start


def _in_srgb(paint: str) -> str | None:
    if keyword := _KEYWORDS.get(paint.lower()):
        return keyword
    with suppress(ValueError, LookupError, RecursionError):
        colour = _colour(re.sub(r"\s*(icc-color|device-\w+)\(.*", "", paint))
        return str(colour.convert("srgb").clip().to_string(hex=True))
    return None


def _colour(text: str) -> Any:
    from coloraide import Color

    if not text.lower().startswith("color-mix("):
        return Color(text)
    (space, *parts), _ = _arguments(text, len("color-mix("))
    shares = [float(found[1]) / 100 if (found := re.search(r"\s([\d.]+)%$", part)) else None for part in parts]
    one, other = (_colour(re.sub(r"\s[\d.]+%$", "", part)) for part in parts)
    share = shares[1] if shares[1] is not None else 0.5 if shares[0] is None else 1 - shares[0]
    return one.mix(other, share, space=space.split()[1])
