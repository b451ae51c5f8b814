"""File dialogs that start in the folder where the user last was."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from rondelle.base.files import portable_name
from rondelle.gui.translation import tr
from rondelle.gui.window.preferences import Preferences
from rondelle.symbols.sources import picture_search
from rondelle.symbols.sources.lists import table


class FileDialogs(QObject):
    """Asks for files and folders. Each method returns None, or an empty list, if the user cancels."""

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window
        self._preferences = preferences

    def folder(self, title: str) -> Path | None:
        """Ask for a folder."""
        return self._ask_for_one(self._new_dialog(title, QFileDialog.FileMode.Directory))

    def sources(self) -> list[Path]:
        """Ask for any number of pictures, zips and word lists."""
        dialog = self._new_dialog(tr("Add pictures or word lists"), QFileDialog.FileMode.ExistingFiles)
        endings = (*picture_search.PICTURE_ENDINGS, *table.ENDINGS, ".zip")
        dialog.setNameFilters(_name_filters(tr("Pictures, zips and word lists"), endings))
        return self._ask(dialog)

    def picture(self) -> Path | None:
        """Ask for one picture."""
        return self.existing_file(tr("Pictures"), picture_search.PICTURE_ENDINGS)

    def existing_file(self, kind: str, endings: tuple[str, ...]) -> Path | None:
        """Ask for one file of this kind, such as "Decks"."""
        dialog = self._new_dialog(kind, QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters(_name_filters(kind, endings))
        return self._ask_for_one(dialog)

    def save_target(self, title: str, name: str, ending: str, folder: Path | None = None) -> Path | None:
        """Ask where to write a file with this ending, and suggest `name`. Replacing a file needs the user's consent."""
        suffix = ending.removeprefix(".")
        dialog = self._new_dialog(title, QFileDialog.FileMode.AnyFile, folder)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.setNameFilter(f"{suffix.upper()} (*{ending})")
        dialog.selectFile(portable_name(name) + ending)
        path = self._ask_for_one(dialog)
        if path is None or path.suffix.lower() == ending:
            return path
        # Qt adds no ending to a name with a dot in it, so it has not checked the name that will really be written.
        full_path = path.with_name(path.name + ending)
        if full_path.exists():
            return self.save_target(title, path.name, ending)
        return full_path

    def _new_dialog(self, title: str, mode: QFileDialog.FileMode, folder: Path | None = None) -> QFileDialog:
        start = str(folder) if folder else self._preferences.get("folder", str(Path.home()))
        dialog = QFileDialog(self._window, title, start)
        dialog.setFileMode(mode)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        return dialog

    def _ask(self, dialog: QFileDialog) -> list[Path]:
        paths = []
        if dialog.exec():
            paths = [Path(name) for name in dialog.selectedFiles()]
        dialog.deleteLater()
        if paths:
            self._preferences.set("folder", str(paths[0].parent))
        return paths

    def _ask_for_one(self, dialog: QFileDialog) -> Path | None:
        paths = self._ask(dialog)
        return paths[0] if paths else None


def _name_filters(kind: str, endings: tuple[str, ...]) -> list[str]:
    patterns = " ".join(f"*{ending} *{ending.upper()}" for ending in endings)
    return [f"{kind} ({patterns})", f"{tr('All files')} (*)"]
