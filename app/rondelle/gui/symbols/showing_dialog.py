"""The one question about a word deck: what should the cards show?"""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QWidget

from rondelle.base.messages import Counted, Message, join_messages
from rondelle.base.progress import Progress
from rondelle.deck import advice, presets, word_examples
from rondelle.deck.model import Deck
from rondelle.deck.settings.options import Faces
from rondelle.deck.words import showing, word_pictures
from rondelle.deck.words.meanings import Lookup
from rondelle.deck.words.showing import Answer, Shown, Subject
from rondelle.designs import plans
from rondelle.gui.cards import card_drawing
from rondelle.gui.translation import tr
from rondelle.gui.widgets import painting
from rondelle.gui.widgets.builders import STRETCH, Dialog, button, column, configure, container, label, row
from rondelle.gui.widgets.choices import Segment, Segments, Style
from rondelle.gui.widgets.fields import CheckBox
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.symbols.model import Symbol

TITLES: dict[Shown, Message] = {
    "words": Message("Words"),
    "pictures": Message("Pictures"),
    "caption": Message("Pictures with their words"),
    "faces": Message("Words against pictures"),
}
WAYS_TO_DEAL: dict[Faces, Message] = {
    "piles": Message("Two piles"),
    "sides": Message("Two-sided cards"),
    "mixed": Message("Mixed on each card"),
}
ABOUT_WAYS: dict[Subject, dict[Faces, Message]] = {
    "words": {
        "piles": Message("Each card meets one from the other pile, so every match needs reading."),
        "sides": Message("Each front meets a back, so every match needs reading. Print on both sides."),
        "mixed": Message("Any two cards play together, but some matches need no reading."),
    },
    "sums": {
        "piles": Message("Each card meets one from the other pile, so every match needs arithmetic."),
        "sides": Message("Each front meets a back, so every match needs arithmetic. Print on both sides."),
        "mixed": Message("Any two cards play together, but some matches need no arithmetic."),
    },
    "letters": {
        "piles": Message("Each card meets one from the other pile, so every match is between two forms of a letter."),
        "sides": Message(
            "Each front meets a back, so every match is between two forms of a letter. Print on both sides."
        ),
        "mixed": Message("Any two cards play together, but some matches show the same form twice."),
    },
}

MOST_LOSERS_TOLD = 2  # each takes a sentence; any more are only named

# In pixels.
CARD_SIDE = 128
BETWEEN_CARDS = 8
NARROWEST = 620


class Question(NamedTuple):
    """What the dialog needs. It takes a moment to work out."""

    deck: Deck  # with some of the pictures that its words would get
    unpictured: list[Symbol]  # the words that would get none
    losers: dict[int, Symbol]  # for those whose picture goes to another word, by id, that word
    examples: dict[Shown, Deck]  # for each answer that is possible
    mixed_examples: dict[Shown, Deck]  # for those of them that have two forms to mix
    suggested_faces: Faces


def prepare_question(deck: Deck, progress: Progress) -> Question:
    """Find the deck's pictures, and make two cards for each answer. Letters and sums get no pictures."""
    chosen = {}
    unpictured = []
    if showing.subject_of(deck) == "words":
        chosen = showing.pictures_to_add(deck)
        unpictured = [symbol for symbol in word_pictures.words_without_pictures(deck) if symbol.id not in chosen]
    left_bare = {symbol.id: word_pictures.Choice() for symbol in unpictured}
    losers = word_pictures.find_losers(chosen | left_bare, Lookup(deck))
    pictured = word_examples.with_example_pictures(deck, chosen, progress)
    possible: list[Shown] = list(TITLES) if showing.has_pictured_words(pictured) else ["words"]
    examples = {}
    mixed_examples = {}
    for shown in possible:
        examples[shown] = word_examples.example_cards(pictured, shown, progress)
        if showing.has_two_forms(showing.with_settings_for(pictured, Answer(shown))):
            mixed_examples[shown] = word_examples.example_cards(pictured, shown, progress, is_mixed=True)
    faces = advice.suggested_faces(showing.with_settings_for(pictured, Answer(possible[-1])))
    return Question(pictured, unpictured, losers, examples, mixed_examples, faces)


def title_of(shown: Shown, deck: Deck) -> Message:
    """Return what to call an answer for this deck."""
    if shown != "words":
        return TITLES[shown]
    match showing.subject_of(deck):
        case "sums":
            return Message("Sums against answers")
        case "letters" if showing.has_capitals_and_small_letters(deck):
            return Message("Capitals against small letters")
        case "letters":
            return Message("Letters")
        case _:
            return Message("Words against their partners") if showing.has_pairs(deck) else TITLES[shown]


class ShowingDialog(Dialog):
    """An example for each answer. Below them is what follows from the one that is chosen."""

    chosen = Signal(object)  # an `Answer`

    def __init__(self, parent: QWidget, renders: RenderCache, question: Question, start: Answer) -> None:
        super().__init__(parent, tr("What should the cards show?"))
        self._renders = renders
        self._question = question
        answers = {shown: Segment(tr(title_of(shown, question.deck))) for shown in question.examples}
        self.shown = Segments(self.windowTitle(), answers, columns=2)
        self.shown.show_value(start.shown if start.shown in answers else "words")
        self._about_ways = ABOUT_WAYS[showing.subject_of(question.deck)]
        ways = {faces: Segment(tr(title), tip=tr(self._about_ways[faces])) for faces, title in WAYS_TO_DEAL.items()}
        self.faces = Segments(tr("Two forms"), ways)
        self.faces.show_value(start.faces)
        self.about_faces = label(role="quiet", wrap=True)
        self._faces_part = container(column(self.faces, self.about_faces, spacing=4))
        self.readers = configure(CheckBox(tr("For early readers")), toolTip=tr(presets.READER.remark or ""))
        self.readers.show_value(start.is_for_readers)
        self.outcome = label(wrap=True)
        self.use = button(tr("Make the cards"), self._use, "primary", tip=tr("You can change this at any time."))
        self.use.setDefault(True)
        self._lay_out()

        for control in (self.shown, self.faces, self.readers):
            control.picked.connect(self._refresh)
        self.faces.picked.connect(self._show_examples)
        renders.ready.connect(self._show_examples)
        self._show_examples()
        self.adjustSize()  # with every part shown, so that the examples and the buttons never move
        self._refresh()
        self.use.setFocus()

    def answer(self) -> Answer:
        """Return what the controls say."""
        return Answer(self.shown.value(), self.faces.value(), self.readers.isChecked())

    def examples(self) -> dict[Shown, Deck]:
        """Return the cards to show for each answer, dealt in the way that is chosen."""
        question = self._question
        return question.examples | question.mixed_examples if self.faces.value() == "mixed" else question.examples

    def _lay_out(self) -> None:
        for choice in self.shown.buttons.values():
            size = QSize(2 * CARD_SIDE + BETWEEN_CARDS, CARD_SIDE + BETWEEN_CARDS)
            configure(choice, toolButtonStyle=Style.ToolButtonTextUnderIcon, iconSize=size)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.outcome.setMinimumHeight(2 * self.fontMetrics().lineSpacing())

        about_readers = label(tr(presets.READER.remark or ""), "quiet", wrap=True)
        readers = row(self.readers, about_readers, grow=about_readers)
        cancel = button(tr("Cancel"), self.reject, tip=tr("Close, and leave the deck as it is."))
        later = label(tr("You can change this at any time."), "quiet", wrap=True)
        buttons = row(later, cancel, self.use, grow=later)
        heading = label(self.windowTitle(), "heading")
        parts = (heading, self.shown, self._faces_part, readers, self.outcome, STRETCH, buttons)
        self.setLayout(column(*parts, margin=14, spacing=10))
        self.setMinimumWidth(NARROWEST)

    def _show_examples(self) -> None:
        for shown, example in self.examples().items():
            self.shown.buttons[shown].setIcon(QIcon(self._paint_example(example)))

    def _paint_example(self, example: Deck) -> QPixmap:
        """Return the two cards side by side, as far as their images are ready."""
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap(self.shown.buttons["words"].iconSize() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        view = card_drawing.view_box(example.settings.card)
        with painting.smooth_painter(pixmap) as painter:
            for number, card in enumerate(example.dealt):
                key = card_drawing.cache_key(example, card, 0)
                draw = partial(card_drawing.draw_card, example, card)
                image = self._renders.drawing(key, draw, view, round(CARD_SIDE * ratio))
                if image:
                    left = number * (CARD_SIDE + BETWEEN_CARDS)
                    painter.drawImage(QRectF(left, BETWEEN_CARDS / 2, CARD_SIDE, CARD_SIDE), image)
        return pixmap

    def _refresh(self) -> None:
        answer = self.answer()
        deck = showing.with_settings_for(self._question.deck, answer)
        self._faces_part.setVisible(showing.has_two_forms(deck))
        self.about_faces.setText(tr(self._about_ways[answer.faces]))
        self.outcome.setText(tr(join_messages(_say_who_plays(deck), self._say_who_has_no_picture(answer))))

    def _say_who_has_no_picture(self, answer: Answer) -> Message | None:
        lacking = self._question.unpictured
        if lacking and len(self.shown.buttons) == 1:
            return Message("The library has no pictures for these words. Drop your own on their tiles.")
        if not lacking or answer.shown == "words":
            return None
        losers = dict(list(self._question.losers.items())[:MOST_LOSERS_TOLD])
        others = [symbol for symbol in lacking if symbol.id not in losers]
        about_losers = word_pictures.say_who_lost(losers, self._question.deck)
        return join_messages(word_pictures.say_they_stay_words(others) if others else None, *about_losers)

    def _use(self) -> None:
        self.chosen.emit(self.answer())
        self.accept()


def _say_who_plays(deck: Deck) -> Message:
    """Return how many symbols a card would show, and how many would sit out."""
    settings = deck.settings
    plan = plans.choose_if_possible(settings.game, len(deck.included), settings.order, settings.cards)
    if not plan:
        return Message("There are too few words for a game so far.")
    sitting_out = len(deck.included) - plan.symbols
    if not sitting_out:
        return Message("Each card shows {per_card}, and none sits out.", per_card=plan.per_card)
    return Counted(
        "Each card shows {per_card}. That takes {playing} of them, so {count} sits out.",
        "Each card shows {per_card}. That takes {playing} of them, so {count} sit out.",
        sitting_out,
        per_card=plan.per_card,
        playing=plan.symbols,
    )
