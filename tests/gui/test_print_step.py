"""The Print step: where the deck is going, only the settings for that, and how to print what was exported."""

from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QInputDialog, QLabel

import rondelle
from rondelle.base.messages import Message
from rondelle.deck import edits
from rondelle.deck.destinations import Destination
from rondelle.deck.settings.options import SETTINGS
from rondelle.export.formats.table import PDF
from rondelle.gui.printing import instructions
from support import driver
from support.driver import act, answering, click, click_step, pick, settle, tick
from support.measuring import texts_on

HOME, LABELS, CUTTER, SHOP = Destination


def go(window, destination):
    click(window.printing.destinations.buttons[destination])
    return window.session.deck.settings


def change(window, **settings):
    window.session.change_settings(Message("Paper"), **settings)


def shown(window):
    controls = {name: window.settings.control_of(name) for name in SETTINGS}
    return {name for name, control in controls.items() if control and control.isVisible()}


def said_in(view):
    return " ".join(label.text() for label in view.findChildren(QLabel) if label.isVisible())


def test_each_destination_shows_its_own_settings_and_is_one_undo_step(opened):
    step = opened.printing
    click_step(opened, 3)
    assert shown(opened) == {"paper", "ink", "sets"} and step.main.text() == "Print…"
    click(step.options.more)
    assert shown(opened) >= {"cut", "bleed", "only", "back_offset"} and step.options.calibration.isVisible()
    assert shown(opened).isdisjoint({"press", "spot_name", "duplex"})
    assert opened.settings.fields["cut"].findText("Spot colour") == -1

    assert go(opened, LABELS).paper.name == "lp6-85r" and "test print" in step.options.note.text()
    assert step.options.paper.findText("A3") == -1 and shown(opened) == {"paper", "ink", "sets", "cut"}
    pick(step.options.paper, "Avery L7670")
    assert "63.5 mm" in step.options.note.text()
    assert go(opened, SHOP).diameter == 85 and shown(opened) == {"paper", "cut", "bleed", "press"}
    act(opened, "undo")
    assert step.destinations.value() is LABELS and opened.session.deck.settings.diameter == 63.5


def test_an_own_size_stays_with_the_destination_and_a_template_leads_to_its_own(opened, tmp_path, monkeypatch):
    step = opened.printing
    click_step(opened, 3)
    go(opened, CUTTER)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("300x300", True))
    pick(step.options.paper, "Another size")
    assert step.destinations.value() is CUTTER and opened.session.deck.settings.paper.size == (300, 300)

    go(opened, LABELS)
    pick(step.options.paper, "Avery L7670")
    (tmp_path / "mine.toml").write_text('width = 200\nheight = 250\nnote = "From the attic."')
    with answering(tmp_path / "mine.toml"):
        pick(step.options.paper, "Your own template")
    assert step.destinations.value() is HOME and opened.session.deck.settings.diameter == 85
    assert step.options.note.text() == "From the attic."


def test_another_language_does_not_forget_what_a_destination_had(opened):
    change(opened, paper="letter", cut="marks", shape="square")
    at_home = opened.session.deck.settings
    click_step(opened, 3)
    go(opened, LABELS)
    earlier = opened.session
    opened.use_language("de")
    driver.wait_for(lambda: opened.session is not earlier and opened.printing.isVisible())
    assert go(opened, HOME) == at_home


def test_a_setting_that_changes_the_print_is_never_hidden(opened):
    click_step(opened, 3)
    change(opened, back="dots", bleed=2, copies=2, back_offset=(1, 0), extras="key,calibration")
    assert shown(opened) == {"paper", "duplex", "ink", "sets", "bleed", "copies", "back_offset"}
    tick(opened.printing.options.calibration)
    assert opened.session.deck.settings.extras == ("key",)
    assert opened.printing.options.calibration.isVisible()  # it does not vanish under the pointer


def test_a_cutter_with_plain_paper_is_told_its_sizes_and_is_remembered(opened, tmp_path):
    step = opened.printing
    click_step(opened, 3)
    change(opened, dpi=30, only="1")
    go(opened, CUTTER)
    pick(step.options.paper, "A5")
    settle(opened)
    with answering(tmp_path):
        click(step.main)
    with driver.refusing_questions():
        settle(opened)
    assert "sheet-01.png: 85.0 mm" in said_in(step.instructions) and (step.instructions.path / "sizes.txt").exists()

    rondelle.save(opened.session.deck, tmp_path / "cutter.rondelle")
    go(opened, SHOP)
    opened.session.reset(rondelle.load(tmp_path / "cutter.rondelle"))
    assert step.destinations.value() is CUTTER and step.options.paper.currentText() == "A5"
    assert step.instructions.isHidden()


def test_an_export_from_any_step_is_explained_until_the_deck_changes(opened, tmp_path, monkeypatch):
    box, targets = opened.printing.instructions, []
    monkeypatch.setattr(instructions, "open_externally", targets.append)
    for problem in opened.tracker.to_check:
        opened.tracker.accept(problem)
    settle(opened)
    with answering(tmp_path / "a.pdf"):
        click(opened.bar.export)
    settle(opened)
    assert "Print the cards, pages 1–3, one-sided." in said_in(box) and "to check" not in said_in(box)
    click(box.open)
    click(box.show_in_folder)
    assert targets == [tmp_path / "a.pdf", tmp_path]

    opened.session.edit(Message("Shuffle"), lambda deck: edits.shuffle_cards(deck, [0]))
    assert not box.isVisible()
    settle(opened)
    assert opened.printing.reprint.text() == "Print what changed (1 card)…"
    change(opened, dedication="For Ada")  # but there are no rules to print it on
    settle(opened)
    with answering(tmp_path / "b.pdf"):
        click(opened.printing.reprint)
    settle(opened)
    assert len(texts_on((tmp_path / "b.pdf").read_bytes())) == 1 and "the cards, page 1," in said_in(box)
    assert "1 thing to check" in said_in(box)
    click(box.check)
    assert opened.problems.isVisible()


def test_a_file_of_an_earlier_deck_is_not_explained(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(opened.dialogs, "save_target", lambda *_: tmp_path / "a.pdf")
    opened.exporter.export(PDF)
    change(opened, copies=2)
    settle(opened)
    assert opened.printing.instructions.isHidden() and "without the changes" in opened.status.currentMessage()


def test_printing_by_hand_is_explained_while_the_print_dialog_is_open(opened, monkeypatch):
    def wait_and_cancel(dialog):
        driver.wait_for(lambda: "Print the backs, pages 4–6" in said_in(opened.printing.instructions), 30)
        return 0

    monkeypatch.setattr(QPrintDialog, "exec", wait_and_cancel)
    change(opened, back="dots", duplex="manual")
    opened.exporter.print()
    assert not opened.printing.instructions.open.isVisible()


def test_the_middle_says_why_it_has_no_sheets(opened, shapes):
    view = opened.printing.sheets
    click_step(opened, 3)
    assert "Drawing the sheets…" in said_in(view)
    opened.session.cancel()
    settle(opened)
    click(view.retry)
    settle(opened)
    assert view.tiles.isVisible() and view.tiles.names[2] == "Page 3 · Fronts" and not view.tiles.is_stale

    change(opened, printer_margin=50, paper="a5")
    assert view.tiles.is_stale and "Drawing the sheets…" in said_in(view)
    settle(opened)
    assert "does not fit on A5" in said_in(view) and not view.tiles.isVisible() and not opened.printing.main.isEnabled()
    opened.files.take([shapes])
    assert "Reading…" in said_in(view) and "A5" not in said_in(view)
