"""The fourth step: the real sheets, and beside them the settings of where they are going."""

from rondelle.deck.settings.declaration import Section
from rondelle.gui.printing.sheets_view import SheetsView
from rondelle.gui.session import Session
from rondelle.gui.settings.fields import SettingFields
from rondelle.gui.translation import tr
from rondelle.gui.widgets.fold import Fold
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.step import Step


class PrintStep(Step):
    """The sheets and their settings."""

    def __init__(self, session: Session, renders: RenderCache, settings: SettingFields) -> None:
        super().__init__()
        self.sheets = SheetsView(session, renders)
        sections = (Section.CLASS, Section.PRINTING, Section.BACKS)
        folds = [Fold(tr(section.value), settings.form(section)) for section in sections]
        self.lay_out(self.sheets, settings.form(Section.PAPER), *folds)

    def zoom_by(self, steps: int) -> None:
        self.sheets.tiles.zoom_by(steps)
