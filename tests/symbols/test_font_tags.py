"""A font's weight can be set on every PySide6 that Rondelle allows."""

from rondelle.symbols.words import fonts
from support import needs

pytestmark = needs.qt


def test_a_tag_is_made_where_qt_takes_no_name_for_one(monkeypatch):
    from PySide6 import QtGui

    real = QtGui.QFont

    class EarlyFont:
        @staticmethod
        def Tag():
            return real.Tag()

    monkeypatch.setattr(QtGui, "QFont", EarlyFont)
    assert fonts.tag("wght").toString().data() == b"wght"
