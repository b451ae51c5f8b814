"""The controls for the colours of the look or the pattern."""

from PySide6.QtCore import QObject

from rondelle.base.messages import Message
from rondelle.gui.session import Session
from rondelle.gui.translation import tr
from rondelle.gui.widgets.swatches import NO_COLOUR, Swatches

OWN_COLOURS = Message("The design's own colours")
MAIN_COLOURS = {
    NO_COLOUR: OWN_COLOURS,
    "#f7a8c4": Message("Pink"),
    "#a4161a": Message("Red"),
    "#f7b32b": Message("Yellow"),
    "#1b5e3b": Message("Green"),
    "#a9d6e5": Message("Light blue"),
    "#14213d": Message("Navy"),
    "#5a189a": Message("Purple"),
}
SECOND_COLOURS = {
    NO_COLOUR: OWN_COLOURS,
    "#ffffff": Message("White"),
    "#f2c14e": Message("Gold"),
    "#ff9e00": Message("Orange"),
    "#e8505b": Message("Red"),
    "#52b788": Message("Green"),
    "#2a6f97": Message("Blue"),
    "#000000": Message("Black"),
}


class ColourControls(QObject):
    """One click gives the main colour, and the design keeps its own second one until that is chosen too."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.main = Swatches(tr("Colour"), MAIN_COLOURS)
        self.second = Swatches(tr("Second colour"), SECOND_COLOURS)
        self.main.picked.connect(self._use_main)
        self.second.picked.connect(self._use_second)
        session.changed.connect(self._refresh)
        self._refresh()

    def _use_main(self, colour: str) -> None:
        second = self._session.deck.settings.back_colours[1:]
        self._use((colour, *second) if colour else ())

    def _use_second(self, colour: str) -> None:
        from rondelle.export.pages import back_style  # late, so that the window opens sooner

        deck = self._session.deck
        main = deck.settings.back_colours[:1]
        if colour and not main:  # the setting cannot hold a second colour alone
            main = (back_style.style_for(deck).background,)
        self._use((*main, colour) if colour else main)

    def _use(self, colours: tuple[str, ...]) -> None:
        self._session.change_settings(Message("Colours"), "back_colours", back_colours=colours)

    def _refresh(self) -> None:
        settings = self._session.deck.settings
        for swatches, colour in zip((self.main, self.second), (*settings.back_colours, NO_COLOUR, NO_COLOUR)):
            swatches.show_value(colour)
            swatches.setEnabled(settings.ink == "colour")
