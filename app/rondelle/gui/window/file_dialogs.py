"""File dialogs that start where the user last was."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from rondelle.base.files import portable_name
from rondelle.gui.translation import tr
from rondelle.gui.window.preferences import Preferences
from rondelle.symbols.sources import picture_search
from rondelle.symbols.sources.lists import table


def _patterns(endings: tuple[str, ...]) -> str:
    return " ".join(f"*{ending} *{ending.upper()}" for ending in endings)


class FileDialogs(QObject):
    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences

    def folder(self, title: str) -> Path | None:
        dialog = self._dialog(title, QFileDialog.FileMode.Directory)
        return next(iter(self._run(dialog)), None)

    def sources(self) -> list[Path]:
        dialog = self._dialog(tr("Add pictures or word lists"), QFileDialog.FileMode.ExistingFiles)
        usable = _patterns((*picture_search.PICTURE_ENDINGS, *table.ENDINGS, ".zip"))
        dialog.setNameFilters([f"{tr('Pictures, zips and word lists')} ({usable})", f"{tr('All files')} (*)"])
        return self._run(dialog)

    def picture(self) -> Path | None:
        return self.existing(tr("Pictures"), picture_search.PICTURE_ENDINGS)

    def existing(self, kind: str, endings: tuple[str, ...]) -> Path | None:
        dialog = self._dialog(kind, QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters([f"{kind} ({_patterns(endings)})", f"{tr('All files')} (*)"])
        return next(iter(self._run(dialog)), None)

    def target(self, title: str, name: str, ending: str) -> Path | None:
        dialog = self._dialog(title, QFileDialog.FileMode.AnyFile)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(ending[1:])
        dialog.setNameFilter(f"{ending[1:].upper()} (*{ending})")
        dialog.selectFile(portable_name(name) + ending)
        for path in self._run(dialog):
            if path.suffix.lower() == ending:
                return path
            # A name with a dot in it: the dialog has not checked the name that will really be written.
            whole = path.with_name(path.name + ending)
            return self.target(title, path.name, ending) if whole.exists() else whole
        return None

    def _dialog(self, title: str, mode: QFileDialog.FileMode) -> QFileDialog:
        dialog = QFileDialog(self._window, title, self._preferences.get("folder", str(Path.home())))
        dialog.setFileMode(mode)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        return dialog

    def _run(self, dialog: QFileDialog) -> list[Path]:
        paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
        dialog.deleteLater()
        if paths:
            self._preferences.set("folder", str(paths[0].parent))
        return paths
