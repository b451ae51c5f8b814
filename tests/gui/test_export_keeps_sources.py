"""The window refuses to export over a file that the deck was made from."""

from PIL import Image
from PySide6.QtWidgets import QMessageBox

from support import driver
from support.driver import answering, click, settle


def test_a_picture_is_kept_even_if_the_user_agrees_to_replace_it(opened, tmp_path):
    source = tmp_path / "anna.pdf"
    Image.new("RGB", (200, 150), "teal").save(source)
    before = source.read_bytes()
    driver.drop(opened, source)
    driver.wait_for(lambda: len(opened.session.deck.symbols) == 14)
    settle(opened)

    with answering(source, QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.Ok) as said:
        click(opened.bar.export)
    assert "is one of the sources" in said[-1]
    assert source.read_bytes() == before
