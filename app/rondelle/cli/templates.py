"""`rondelle templates`: list the built-in papers, sets, looks and backs."""

from dataclasses import asdict
from typing import Any

from rondelle.cli import output
from rondelle.deck import papers
from rondelle.deck.papers.model import Paper
from rondelle.deck.settings.options import LOOKS, PLAIN_PATTERNS
from rondelle.symbols.library import sets

NAME_WIDTH = 18  # letters, so that all the tables line up
PAPER_HEADINGS = {
    "paper": "Papers",
    "labels": "Label sheets",
    "cutter": "Cutting machines",
    "service": "Print services",
}


def run(as_json: bool) -> None:
    """Print the lists, each under the flag that takes its names."""
    all_papers = list(papers.built_in().values())
    set_sizes = {name: len(entries) for name, entries in sets.every().items()}
    looks = [name for name in LOOKS.labels if name != "none"]
    if as_json:
        output.print_json(
            {
                "papers": [_for_json(paper) for paper in all_papers],
                "sets": [{"name": name, "symbols": size} for name, size in set_sizes.items()],
                "backs": PLAIN_PATTERNS,
                "looks": looks,
            }
        )
        return

    for kind, heading in PAPER_HEADINGS.items():
        _print_papers(heading, [paper for paper in all_papers if paper.kind == kind])
    print("Built-in sets (as a SOURCE)")
    output.print_table([("", f"set:{name}".ljust(NAME_WIDTH), f"{size} symbols") for name, size in set_sizes.items()])
    print("  Choose tables as in set:times-tables:6-9 or :2,5,10, and letters as in set:alphabet:capital,small,joined.")
    print()
    print("Looks (--look NAME)")
    print("  " + ", ".join(looks))
    print()
    print("Backs (--back NAME)")
    print("  " + ", ".join(PLAIN_PATTERNS))


def _for_json(paper: Paper) -> dict[str, Any]:
    given = {key: value for key, value in asdict(paper).items() if value is not None}
    return {"kind": paper.kind} | given


def _print_papers(heading: str, of_one_kind: list[Paper]) -> None:
    """Print a table of papers, and then each of their notes once."""
    print(f"{heading} (--paper NAME)")
    output.print_table([("", paper.name.ljust(NAME_WIDTH), paper.title) for paper in of_one_kind])
    for note in dict.fromkeys(paper.note for paper in of_one_kind if paper.note):
        print(f"  {note}")
    print()
