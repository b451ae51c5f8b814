"""Print a deck to the mock printer, as the window does after its dialog: print_trial.py DECK

It is frozen beside the app for the smoke test under Wine, and never packed.
"""

import sys

from mock_printer import NAME
from PySide6.QtWidgets import QApplication

import rondelle
from rondelle.export.formats import pdf
from rondelle.gui.window import printing

application = QApplication([])
deck = rondelle.load(sys.argv[1])
printer = printing.printer_for(deck)
if printer.printerName() != NAME:
    sys.exit(f"The default printer is “{printer.printerName()}”, so nothing was printed.")
printing.send(printing.render_pages(pdf.paint_deck(deck), printer), printer)
