"""Find the pictures that a list's cells name: inside the list's own file, in its folder, or just below that."""

import itertools
import os
import posixpath
import re
from functools import cached_property
from pathlib import Path

from rondelle.base.text import tidy
from rondelle.symbols.sources.office_files import MEDIA_FOLDERS, OFFICE_ENDINGS
from rondelle.symbols.sources.picture_search import (
    MOST_FOLDERS_SEARCHED,
    PICTURE_ENDINGS,
    PictureFile,
    is_hidden,
    names_a_picture,
)

# Folders that are plainly there for a list's pictures, such as "images" and Anki's "collection.media".
_PICTURE_FOLDER = re.compile(
    r"(?i)^(pic(ture)?s?|im(a?g|age|agene|ágene)s?|(ph|f)otos?|bilder|icons?|clip ?art)$|media$"
)


class NearbyPictures:
    """The pictures that the list at a path can name. A typed list has no path, and so has none."""

    def __init__(self, list_path: Path | None) -> None:
        self._list_path = list_path

    def find(self, cell: str) -> PictureFile | None:
        """Return the picture that a cell names, with or without its ending, in any letter case.

        A name with a picture's ending is returned even if there is no such file, so that reading it reports it missing.
        """
        if self._list_path is None:
            return None
        if cell.startswith(MEDIA_FOLDERS) and self._list_path.suffix.lower() in OFFICE_ENDINGS:
            return PictureFile(self._list_path, member=cell)
        list_file = PictureFile(self._list_path)
        exact = list_file.neighbour(cell) if names_a_picture(cell) else None
        if exact and os.path.isfile(exact.path):
            return exact
        relative_path = self._paths_by_name.get(_search_key(cell.replace("\\", "/")))
        if relative_path:
            return list_file.neighbour(relative_path)
        return exact

    @cached_property
    def _paths_by_name(self) -> dict[str, str]:
        """The pictures' paths from the list's folder, by every name that a cell may use. The first found wins."""
        assert self._list_path
        top = self._list_path.absolute().parent
        paths: dict[str, str] = {}
        for folder, subfolders, files in itertools.islice(os.walk(top), MOST_FOLDERS_SEARCHED):
            is_top = folder == str(top)
            subfolders[:] = sorted(name for name in subfolders if is_top and not is_hidden(name))
            # A bare word such as "cat" must not pick up a picture from some unrelated folder.
            allows_bare_word = is_top or bool(_PICTURE_FOLDER.search(Path(folder).name))
            for file in sorted(files):
                if file.lower().endswith(PICTURE_ENDINGS):
                    path = Path(folder, file).relative_to(top).as_posix()
                    for name in _names_for(path, allows_bare_word):
                        paths.setdefault(_search_key(name), path)
        return paths


def _names_for(path: str, allows_bare_word: bool) -> list[str]:
    """Return the ways to name "pets/cat.png": in full, as "pets/cat", as "cat.png", and perhaps as "cat"."""
    without_ending, _ = posixpath.splitext(path)
    names = [path, without_ending, posixpath.basename(path)]
    if allows_bare_word:
        names.append(posixpath.basename(without_ending))
    return names


def _search_key(name: str) -> str:
    return tidy(name).casefold()
