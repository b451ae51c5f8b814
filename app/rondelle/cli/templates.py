"""rondelle templates"""

from dataclasses import asdict

from rondelle.cli import output
from rondelle.deck import papers
from rondelle.deck.settings.options import BACKS
from rondelle.symbols.library import sets


def run(as_json: bool) -> None:
    built_in = papers.built_in().values()
    sizes = {name: len(entries) for name, entries in sets.every().items()}
    backs = [name for name in BACKS.designs if name != "none"]
    if as_json:
        listed = [{"kind": p.kind} | {k: v for k, v in asdict(p).items() if v is not None} for p in built_in]
        output.as_json(
            {"papers": listed, "sets": [{"name": n, "symbols": c} for n, c in sizes.items()], "backs": backs}
        )
        return
    headings = {
        "paper": "Papers",
        "labels": "Label sheets",
        "cutter": "Cutting machines",
        "service": "Print services",
    }
    for kind, heading in headings.items():
        print(f"{heading} (--paper NAME)")
        output.table([("", p.name.ljust(18), p.title) for p in built_in if p.kind == kind])
        print("".join(f"  {note}\n" for note in dict.fromkeys(p.note for p in built_in if p.kind == kind) if note))
    print("Built-in sets (as a SOURCE)")
    output.table([("", f"set:{name}".ljust(18), f"{count} symbols") for name, count in sizes.items()])
    print(f"\nBacks (--back NAME)\n  {', '.join(backs)}")
