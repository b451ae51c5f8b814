"""The third step: the back of the cards, and the box."""

from rondelle.deck.settings.declaration import Section
from rondelle.gui.session import Session
from rondelle.gui.settings.fields import SettingFields
from rondelle.gui.translation import tr
from rondelle.gui.widgets.builders import TableBackdrop
from rondelle.gui.widgets.render_cache import RenderCache
from rondelle.gui.widgets.step import Step


class BackStep(Step):
    """The back's settings."""

    def __init__(self, session: Session, renders: RenderCache, settings: SettingFields) -> None:
        super().__init__()
        self.lay_out(TableBackdrop(), settings.form(Section.BACK), settings.form(Section.EXTRAS), next_step=tr("Print"))
