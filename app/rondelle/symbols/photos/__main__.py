"""Fetch models ahead of their first use. This is for run.py: `cut-out`, or `all` and perhaps a folder."""

import sys
from pathlib import Path

from rondelle.base.errors import RondelleError
from rondelle.symbols.photos import downloads, models


def fetch_all(place: Path) -> None:
    """Download into a folder each model that it lacks."""
    for file in downloads.missing(models.all_files(), place):
        print(f"Downloading {file.name} ({file.size / 1e6:.1f} MB).", flush=True)
        downloads.fetch([file], place)
    print(f"The models are in {place}.")


def main(which: str, folder: str = "") -> None:
    """Fetch the models that cut out photos, or all of them."""
    if which == "cut-out":
        downloads.provide(models.files_to_cut_out())
    elif folder:
        fetch_all(Path(folder).absolute())
    elif downloads.is_allowed():
        fetch_all(downloads.folder(models.all_files()))
    else:
        downloads.provide(models.all_files())  # it names those that are missing


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except RondelleError as failure:
        sys.exit(str(failure))
