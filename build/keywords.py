"""Write app/rondelle/keywords.py from the options' declarations. Run: python3 run.py keywords

Editors and type checkers read source and run nothing, so the API's keywords have to be spelled out for them.
"""

import json
from pathlib import Path

from rondelle.deck.settings.declaration import Declaration
from rondelle.deck.settings.options import INTAKE, OPTIONS

TARGET = Path(__file__).resolve().parent.parent / "app" / "rondelle" / "keywords.py"
HEAD = '''"""The API's keywords. Do not edit: `python3 run.py keywords` writes this from deck/settings/options.py."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Literal, TypedDict

# ruff: noqa: E501
# fmt: off
'''


def keyword(declared: Declaration) -> str:
    accepts = declared.kind.accepts.replace("'", '"')
    return f'    {declared.name}: {accepts} | None\n    ""{json.dumps(declared.about, ensure_ascii=False)}""\n'


def source() -> str:
    for_export = "".join(keyword(each) for name, each in OPTIONS.items() if name not in INTAKE)
    for_making = "".join(map(keyword, INTAKE.values()))
    return (
        f"{HEAD}\n\nclass ExportOptions(TypedDict, total=False):\n{for_export}"
        f"\n\nclass MakeOptions(ExportOptions, total=False):\n{for_making}"
    )


if __name__ == "__main__":
    TARGET.write_text(source(), "utf-8", newline="\n")
