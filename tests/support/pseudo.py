"""A pseudo-language: each message that a translator would be given, with every letter accented."""

import gettext
import re
from functools import cache

import messages

ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áþçðéğğĥíĵķĺññóþĝřšţúŵŵžýžÁÞÇÐÉĞĞĤÍĴĶĹÑÑÓÞĜŘŠŢÚŴŴŽÝŽ"
)
UNITS = {"mm", "cm", "in", "dpi"}


class Catalogue(gettext.NullTranslations):
    def __init__(self):
        super().__init__()
        self._known = {entry.msgid for entry in messages.template()}

    def gettext(self, message):
        return self._accented(message) if message in self._known else message

    def ngettext(self, singular, plural, count):
        return self._accented(plural) if singular in self._known else plural

    def _accented(self, template):
        return re.sub(r"\{[^{}]*\}|([^{}]+)", lambda found: (found[1] or "").translate(ACCENTED) or found[0], template)


@cache
def catalogue(code):
    return Catalogue()


def untranslated(text, but=()):
    """The plain words in it."""
    for own in sorted(but, key=len, reverse=True):
        text = text.replace(own, " ")
    return set(re.findall("[A-Za-z]{2,}", text)) - UNITS
