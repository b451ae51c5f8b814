"""Feed our readers damaged files. Each must give a result or a RondelleError."""

import io
import json
import random
import re
import zipfile
from functools import cache
from pathlib import Path

import openpyxl

import rondelle
from rondelle import RondelleError
from rondelle.base.resources import TEMPLATES
from rondelle.deck import building, cardlists, papers, preflight
from rondelle.deck.file import loading
from rondelle.deck.settings import Settings
from rondelle.designs import verify
from rondelle.export.formats.pdf import of_deck
from rondelle.export.sheets import fitting
from rondelle.symbols.pictures import svg_cleaning, svg_drawing
from rondelle.symbols.sources import finding
from rondelle.symbols.sources.lists import table, understanding
from support import ordinary, pictures

DECK = Path(__file__).parent.parent / "deck" / "version-1-every-kind.rondelle"
SPLICES = [
    *(
        b'"',
        b"'",
        b"<",
        b">",
        b"&",
        b"\0",
        b"\n",
        b"\t",
        b",",
        b";",
        b"[",
        b"{",
        b"=",
        b"%",
        b"#",
        b"\xff\xfe",
        b"\xed\xa0\x80",
    ),
    *(
        b"-1",
        b"0",
        b"1e999",
        b"nan",
        b"9" * 30,
        b"../",
        b"true",
        b"[[",
        b"\\ud800",
        b' xmlns=""',
        b"data:",
        b"<g>",
        b"url(",
    ),
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    1e-9,
    1e4,
    1e300,
    float("nan"),
    "",
    "x",
    "\ud800",
    "picture",
    "twin",
    [],
    {},
    [[]],
]


def mutated(content, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, span = chance.randrange(len(content) + 1), chance.choice([0, 1, 1, 4, 40])
        if chance.random() < 0.3 and (numbers := list(re.finditer(rb"[0-9.]+", content))):
            number = chance.choice(numbers)
            at, span = number.start(), len(number[0])
        piece = chance.choice([b"", chance.randbytes(span), chance.choice(SPLICES), content[at : at + 60] * 3])
        content = content[:at] + piece + content[at + span :]
    return content


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def written(path, content):
    path.write_bytes(content)
    return path


@cache
def in_each_version(folder):
    rondelle.save(rondelle.load(DECK), folder / "newest.rondelle")
    return [path.read_bytes() for path in (DECK, folder / "newest.rondelle")]


def deck_file(folder, chance):
    members = members_of(chance.choice(in_each_version(folder)))
    document = node = json.loads(members["deck.json"])
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key]) or chance.random() < 0.1:
            break
        node = node[key]
    node[key] = chance.choice([*VALUES, *list(members)[1:9]])
    content = zipped(members | {"deck.json": json.dumps(document)})
    deck = loading.load(written(folder / "a.rondelle", mutated(content, chance) if chance.random() < 0.2 else content))
    deck = building.finish(deck)
    preflight.require_printable(deck)
    of_deck(deck)


def template(folder, chance):
    content = chance.choice(sorted(TEMPLATES.glob("*.toml"))).read_bytes()
    fitting.sheet_for(Settings().changed(paper=papers.from_file(written(folder / "a.toml", mutated(content, chance)))))


def word_list(folder, chance):
    ending = chance.choice(table.ENDINGS)
    text = 'Week 1\nWord;Mot\n"a, b";crème\n6\t9;=1+1\ncat;chat\n'
    content = mutated(text.encode(chance.choice(["utf-8", "utf-16", "cp1252"])), chance)
    if ending == ".xlsx":
        book = openpyxl.Workbook()
        for row in (["Word", "Mot"], ["a", 6], ["=1+1", 0.5]):
            book.active.append(row)
        book.save(file := io.BytesIO())
        members = members_of(file.getvalue())
        name = chance.choice([name for name in members if name.startswith("xl/") and "theme" not in name])
        content = zipped(members | {name: mutated(members[name], chance)})
    understanding.understood(written(folder / f"a{ending}", content)).account()


def document(folder, chance):
    cell = '<w:tc><w:p><w:r><w:rPr><w:position w:val="8"/></w:rPr><w:t>2</w:t><w:br/></w:r></w:p></w:tc>'
    member, text = chance.choice(
        [
            ("word/document.xml", f'<w:document xmlns:w="w"><w:tbl><w:tr>{cell * 2}</w:tr></w:tbl></w:document>'),
            (
                "content.xml",
                '<a><body><spreadsheet><table><table-row number-rows-repeated="3">'
                '<c number-columns-repeated="2"><p>cat</p></c></table-row></table></spreadsheet></body></a>',
            ),
        ]
    )
    understanding.understood(written(folder / "a.docx", zipped({member: mutated(text.encode(), chance)}))).account()


def number_format(folder, chance):
    code = chance.choice([b"# ?/10", b'[>9]"$"#,##0.00;[Red]\\(0\\)', b"0.0E+00", b"[h]:mm:ss.0 AM/PM", b"General"])
    book = openpyxl.Workbook()
    cell = book.active.cell(1, 1, chance.choice([0, -2.5, 1e300, 1e-300, 0.75]))
    cell.number_format = "".join(filter(str.isprintable, mutated(code, chance).decode(errors="ignore")))
    book.save(folder / "a.xlsx")
    understanding.understood(folder / "a.xlsx").account()


def card_list(folder, chance):
    seeds = [
        b'{"game": "twin", "cards": [["a", 1], ["b", 1], ["a", "b"]]}',
        b"Card,S1,S2\n1,a,b\n2,b,c\n3,a,c",
        b"1: [0 1]\n2: [1 2]\n3: [0 2]",
    ]
    cards, _ = cardlists.read(
        written(folder / chance.choice(["a.json", "a.csv"]), mutated(chance.choice(seeds), chance)), []
    )
    list(verify.faults(cards, verify.likeliest_game(cards)))


def svg(folder, chance):
    link = svg_cleaning.data_url(pictures.svg('<circle r="9"/>'))
    first = f'<style>@import "a"; .a{{fill:url(#g)}}</style><image href="{link}"/>'
    first += '<use href="b.svg#c"/><text>a<desc/>b</text><use href="#v" style="--a:color-mix(in srgb, red 9%, blue)"/>'
    first += '<style>@media print{#v{--b:var(--a)}}</style><g id="v" fill="var(--b, light-dark(lab(50 9 9), red))"/>'
    seed = '<!DOCTYPE svg [<!ENTITY e "9">]>' + ordinary.svg('width="&e;mm" height="5%" viewBox="0 0 99 99"', first)
    svg_drawing.size_of(svg_drawing.sized(svg_cleaning.clean(mutated(seed.encode(), chance), lambda name: None, [])))


def zip_file(folder, chance):
    content = zipped({"a/b.png": b"\x89PNG" * 9, "é": pictures.svg(""), "notes.txt": b"x", "../c.jpg": b""})
    for found in finding.in_zip(written(folder / "a.zip", mutated(content, chance))):
        found.read()


READERS = [deck_file, template, word_list, document, number_format, card_list, svg, zip_file]


def survives(reader, folder, seed):
    """True if it gave a result, False if it refused."""
    try:
        reader(folder, random.Random(seed))
    except RondelleError as error:
        assert error.cause.strip()
        return False
    except Exception as error:
        error.add_note(f"in {reader.__name__}, with seed {seed}")
        raise
    return True
