"""Rewrite the CSS that the renderers do not know, and would paint black: variables, themes and newer colours."""

import copy
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from lxml import etree
from PIL import ImageColor

from rondelle.base.text import shorten
from rondelle.symbols.notes import Note
from rondelle.symbols.pictures.decode import css_colours

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
XLINK_NAMESPACE = "http://www.w3.org/1999/xlink"
SVG = "{" + SVG_NAMESPACE + "}"  # lxml puts this before each tag's name
XLINK_HREF = "{" + XLINK_NAMESPACE + "}href"
PAINTS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")  # the properties that take a colour

MOST_NESTED_AT_RULES = 4
MOST_NESTED_USES = 4
MOST_COPIED_ELEMENTS = 20_000  # for all the <use> elements of a drawing
MOST_QUOTED_LETTERS = 40

_PAINT_IN_CSS = re.compile(rf"(?<![\w-])(?:{'|'.join(PAINTS)})\s*:([^;}}!]*)")
# The paints that every renderer knows, besides the named colours. The last choice is the empty text.
_PLAIN_PAINT = re.compile(
    r"#(?:[\da-fA-F]{3,4}|[\da-fA-F]{6}|[\da-fA-F]{8})|none|transparent|inherit|currentColor|context-(?:fill|stroke)"
    r"|rgba?\([\d\s.%]+(,[\d\s.%]+){2,3}\)|"
)
# A gradient or a pattern, and perhaps a colour for the case that it is missing.
_LINKED_PAINT = re.compile(r"""url\(\s*['"]?#(?P<id>[^'")]*)['"]?\s*\)\s*(?P<fallback>.*)""")
_MEDIA_THAT_APPLY = re.compile(r"(\s|,|all|only|screen|print|and|\(prefers-color-scheme:\s*light\s*\))*")

_Variables = dict[str, str]
_ElementsById = dict[str, etree._Element]


def resolve(root: etree._Element, notes: list[Note]) -> None:
    """Rewrite a drawing's styles in place, as a browser in its light theme shows them.

    A drawing that needs nothing, as most do, is left as it is.
    """
    by_id = {element.get("id"): element for element in root.iter() if "id" in element.attrib}
    if all(_is_understood(value.strip(), by_id) for value in _values_to_check(root)):
        return
    _inline_style_sheets(root)
    _Resolver(root, by_id, notes).resolve_subtree(root, {})


def _values_to_check(root: etree._Element) -> Iterator[str]:
    """Yield every paint, and anything that uses a variable or a media query."""
    for element in root.iter():
        css = element.get("style", "")
        if element.tag == f"{SVG}style":
            css += element.text or ""
        yield from _PAINT_IN_CSS.findall(css)
        if "var(" in css or "@media" in css:
            yield css
        for key, value in element.items():
            if _may_need_resolving(key, value):
                yield value


def _may_need_resolving(attribute: str, value: str) -> bool:
    return attribute in PAINTS or "var(" in value


def _is_understood(paint: str, by_id: _ElementsById) -> bool:
    """Return whether the renderers know a paint as it stands."""
    link = _LINKED_PAINT.fullmatch(paint)
    if link:
        return link["id"] in by_id and _is_understood(link["fallback"], by_id)
    is_old_colour_name = paint.lower() in ImageColor.colormap and paint != "rebeccapurple"
    return is_old_colour_name or bool(_PLAIN_PAINT.fullmatch(paint))


def _inline_style_sheets(root: etree._Element) -> None:
    """Empty the style sheets, and give each element's `style` every declaration that applies, the strongest last."""
    import cssselect2
    import tinycss2

    matcher = cssselect2.Matcher()
    for sheet in root.iter(f"{SVG}style"):
        for rule in _rules_that_apply(tinycss2.parse_stylesheet(sheet.text or "")):
            with suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, _parse_declarations(rule.content))
        sheet.text = ""

    for wrapper in list(cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()):
        element = wrapper.etree_element
        declarations = []
        for _specificity, _order, pseudo_element, matched in matcher.match(wrapper):
            if not pseudo_element:
                declarations += matched
        declarations += _parse_declarations(element.get("style", ""))
        declarations.sort(key=lambda declaration: declaration.important)
        if declarations:
            texts = [f"{declaration.name}:{tinycss2.serialize(declaration.value)}" for declaration in declarations]
            element.set("style", ";".join(texts))


def _rules_that_apply(nodes: Sequence[Any], depth: int = 0) -> Iterator[Any]:
    """Yield a sheet's rules, also those within @layer, @supports, and an @media that a light screen or paper meets."""
    import tinycss2

    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.content and depth < MOST_NESTED_AT_RULES:
            keyword = node.lower_at_keyword
            condition = tinycss2.serialize(node.prelude).lower()
            if keyword in ("layer", "supports") or (keyword == "media" and _MEDIA_THAT_APPLY.fullmatch(condition)):
                yield from _rules_that_apply(tinycss2.parse_rule_list(node.content), depth + 1)


def _parse_declarations(css: Any) -> list[Any]:
    import tinycss2

    return [node for node in tinycss2.parse_blocks_contents(css, skip_comments=True) if node.type == "declaration"]


def _pop_style(element: etree._Element) -> list[tuple[str, str]]:
    """Remove an element's `style`, and return its names and values in order. A name may come more than once."""
    import tinycss2

    declarations = _parse_declarations(element.attrib.pop("style", ""))
    return [(declaration.name, tinycss2.serialize(declaration.value).strip()) for declaration in declarations]


def _is_variable(name: str) -> bool:
    return name.startswith("--")


class _Resolver:
    """Walks a drawing whose style sheets were inlined, handing variables down and making each paint plain."""

    def __init__(self, root: etree._Element, by_id: _ElementsById, notes: list[Note]) -> None:
        self._root = root
        self._by_id = by_id
        self._notes = notes
        self._copied_count = 0
        # What a <use> shows takes its variables from the <use>, so each needs a copy of it as it was at the start.
        self._originals: _ElementsById = {}
        for used_id in {_used_id(use) for use in root.iter(f"{SVG}use")}:
            if used_id in by_id and b"var(" in etree.tostring(by_id[used_id]):
                self._originals[used_id] = copy.deepcopy(by_id[used_id])

    def resolve_subtree(self, element: etree._Element, inherited: _Variables, in_use: tuple[str, ...] = ()) -> None:
        """Resolve an element and all inside it. `in_use` has the ids of the <use> copies that it lies within."""
        style = _pop_style(element)
        variables = inherited | {name: value for name, value in style if _is_variable(name)}

        attributes = [(key, value) for key, value in element.items() if _may_need_resolving(key, value)]
        for key, _ in attributes:
            del element.attrib[key]
        plain_attributes = self._resolve_values(attributes, variables, fallbacks={})
        element.attrib.update(plain_attributes)

        properties = [(name, value) for name, value in style if not _is_variable(name)]
        plain_properties = self._resolve_values(properties, variables, fallbacks=plain_attributes)
        if plain_properties:
            element.set("style", ";".join(f"{name}:{value}" for name, value in plain_properties.items()))

        for child in list(element):
            self.resolve_subtree(child, variables, in_use)
        if element.tag == f"{SVG}use":
            self._point_at_own_copy(element, variables, in_use)

    def _resolve_values(
        self, pairs: list[tuple[str, str]], variables: _Variables, fallbacks: dict[str, str]
    ) -> dict[str, str]:
        """Return the last usable value for each name. Note a paint that is not understood and has no earlier value."""
        resolved: dict[str, str] = {}
        for name, value in pairs:
            plain = self._resolve_value(name, value, variables)
            if plain:
                resolved[name] = plain
            elif name in PAINTS and name not in resolved and name not in fallbacks:
                self._notes.append(Note("unknown-paint", shorten(value, MOST_QUOTED_LETTERS)))
        return resolved

    def _resolve_value(self, name: str, value: str, variables: _Variables) -> str | None:
        """Return a value as the renderers know it, or None if it cannot be understood."""
        substituted = css_colours.substitute_variables(value, variables)
        if not substituted or name not in PAINTS or _is_understood(substituted, self._by_id):
            return substituted
        link = _LINKED_PAINT.fullmatch(substituted)
        if not link:
            return css_colours.to_plain_colour(substituted)
        if link["id"] in self._by_id:
            return f"url(#{link['id']})"
        return css_colours.to_plain_colour(link["fallback"])

    def _point_at_own_copy(self, use: etree._Element, variables: _Variables, in_use: tuple[str, ...]) -> None:
        """If what a <use> shows has variables, make it show a copy in which they have this <use>'s values."""
        used_id = _used_id(use)
        if used_id not in self._originals or used_id in in_use:
            return
        if self._copied_count >= MOST_COPIED_ELEMENTS or len(in_use) >= MOST_NESTED_USES:
            return
        own_copy = copy.deepcopy(self._originals[used_id])
        self._copied_count += sum(1 for _ in own_copy.iter())
        copy_id = f"{used_id}-use-{self._copied_count}"
        etree.strip_attributes(own_copy, "id")
        own_copy.set("id", copy_id)
        use.set(XLINK_HREF, f"#{copy_id}")
        etree.SubElement(self._root, f"{SVG}defs").append(own_copy)
        self.resolve_subtree(own_copy, variables, (*in_use, used_id))


def _used_id(use: etree._Element) -> str:
    return str(use.get(XLINK_HREF, "")).removeprefix("#")
