"""Feed our readers damaged files. Each must give a result or a RondelleError."""

import io
import json
import random
import re
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import get_args

import openpyxl
import pillow_heif
from PIL import Image, ImageCms, ImageOps

import rondelle
from rondelle import RondelleError
from rondelle.base.blobs import Blob
from rondelle.base.geometry import Box
from rondelle.base.resources import TEMPLATES
from rondelle.deck import build, edits, papers
from rondelle.deck.checks import card_lists, preflight
from rondelle.deck.file import reader
from rondelle.deck.settings.options import Settings
from rondelle.designs import verify
from rondelle.export.checks import report
from rondelle.export.formats.pdf import paint_deck
from rondelle.export.sheets import sheet_grid
from rondelle.symbols import Cutout, picture_files, prepare
from rondelle.symbols.analysis import Mask, Person, PhotoAnalysis
from rondelle.symbols.model import Original, Picture
from rondelle.symbols.pictures.decode import svg_render, svg_sanitise
from rondelle.symbols.pictures.outlines import frame_shapes
from rondelle.symbols.sources import picture_search
from rondelle.symbols.sources.lists import list_parser, table
from rondelle.symbols.treatment import Crop, Stroke, Treatment
from support import ordinary, pictures

DECK = Path(__file__).parent.parent / "deck" / "version-1-every-kind.rondelle"
SPLICES = [
    *(bytes([mark]) for mark in b"\"'<>&\0\n\t,;[{=%#"),
    *(b"\xff\xfe", b"\xed\xa0\x80", b"-1", b"0", b"1e999", b"nan", b"9" * 30, b"../", b"true", b"[[", b"\\ud800"),
    *(b' xmlns=""', b"data:", b"<g>", b"url("),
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
FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "HEIF", "GIF", "TIFF", "BMP", "PDF")


def mutated(content, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, span = rng.randrange(len(content) + 1), rng.choice([0, 1, 1, 4, 40])
        if rng.random() < 0.3 and (numbers := list(re.finditer(rb"[0-9.]+", content))):
            number = rng.choice(numbers)
            at, span = number.start(), len(number[0])
        piece = rng.choice([b"", rng.randbytes(span), rng.choice(SPLICES), content[at : at + 60] * 3])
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


def with_one_value_changed(members, rng, within=lambda document: document):
    node = within(document := json.loads(members["deck.json"]))
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key]) or rng.random() < 0.1:
            break
        node = node[key]
    node[key] = rng.choice([*VALUES, *list(members)[1:9]])
    return members | {"deck.json": json.dumps(document)}


def deck_file(folder, rng):
    content = zipped(with_one_value_changed(members_of(rng.choice(in_each_version(folder))), rng))
    deck = reader.load(written(folder / "a.rondelle", mutated(content, rng) if rng.random() < 0.2 else content))
    deck = build.finish(deck)
    preflight.require_printable(deck)
    paint_deck(deck)


@cache
def surveyed_photo():
    """With masks as the networks might leave them, so that those are not needed."""
    photo = pictures.encoded(pictures.real("astronaut").reduce(2), "JPEG")
    soft = Blob(pictures.encoded(ImageOps.invert(Image.radial_gradient("L")).reduce(4), "PNG"))
    masks = tuple(Mask(target, None, Box(0.1, 0, 0.7, 0.6), soft, 0.1, "drawn", True) for target in ("subject", "head"))
    analysis = PhotoAnalysis((Person(0.44, 0.22, 0.2, 3, 0.5, 0),), masks)
    return Picture(Original(Blob(photo), "JPEG"), Treatment(), analysis=analysis)


@cache
def with_photos(folder):
    deck, stroke = rondelle.load(DECK), Stroke(0.03, ((0.3, 0.3), (0.5, 0.4)), True, True)
    for symbol, treatment in zip(deck.playing, (Treatment("head", strokes=(stroke,)), Treatment("subject"))):
        deck = edits.change_symbols(deck, [symbol.id], recipes=(replace(surveyed_photo(), treatment=treatment),))
    rondelle.save(build.settle_or_raise(deck), folder / "photos.rondelle")
    return members_of((folder / "photos.rondelle").read_bytes())


def deck_with_masks(folder, rng):
    """One of a photo's values or members is damaged. Then it is checked, cut out again and printed."""
    members = with_photos(folder)

    def photo(document):
        return rng.choice([symbol for symbol in document["symbols"] if '"masks"' in json.dumps(symbol)])

    if rng.random() < 0.6:
        members = with_one_value_changed(members, rng, photo)
    else:
        mentioned = json.dumps(photo(json.loads(members["deck.json"])))
        name = rng.choice([name for name in members if name in mentioned])
        content = mutated(members[name], rng)
        renamed = name.replace(Blob.digest_of(members[name]), Blob.digest_of(content))
        members = members | {renamed: content, "deck.json": members["deck.json"].decode().replace(name, renamed)}
    deck = build.settle_or_raise(reader.load(written(folder / "a.rondelle", zipped(members))))
    report.warnings(deck)
    for picture in (picture for symbol in deck.symbols for picture in symbol.pictures if picture.analysis):
        prepare.picture_form(picture)
    paint_deck(deck)


def marked_picture(folder, rng):
    """Any frame, box, lassos and strokes that the editor allows."""

    def points(most):
        return tuple((rng.choice([0, 1, *[rng.random()] * 4]), rng.random()) for _ in range(rng.randint(1, most)))

    def sometimes(value, otherwise=None):
        return value if rng.random() < 0.35 else otherwise

    left, top = rng.uniform(0, 0.97), rng.uniform(0, 0.97)
    treatment = Treatment(
        cutout=rng.choice(get_args(Cutout)),
        tolerance=rng.choice([0.25, 1, 6]),
        crop=sometimes(frame_shapes.clamp_crop(Crop(rng.random(), rng.random(), rng.uniform(0, 3)))),
        turn=sometimes(rng.randrange(-180, 181, 5), 0),
        border=sometimes("#ff0000"),
        box=sometimes(Box(left, top, rng.uniform(0.02, 1 - left), rng.uniform(0.02, 1 - top))),
        lassos=sometimes(((*points(5), *points(1), *points(1)),), ()),
        strokes=tuple(
            Stroke(rng.choice([0.0005, 0.03, 0.2]), points(4), rng.random() < 0.5, rng.random() < 0.5)
            for _ in range(rng.randrange(4))
        ),
    )
    analysis = surveyed_photo().analysis
    analysis = replace(analysis, masks=tuple(mask._replace(box=treatment.box) for mask in analysis.masks))
    drawing = Original(Blob(pictures.encoded(ordinary.on("white").reduce(3), "PNG")), "PNG")
    picture = rng.choice([*[replace(surveyed_photo(), analysis=analysis)] * 2, Picture(drawing, treatment)])
    prepare.picture_form(picture := replace(picture, treatment=treatment))
    prepare.kept_part(picture)


@cache
def encoded_drawing(format):
    pillow_heif.register_heif_opener()
    image = ordinary.on("white") if format in ("JPEG", "BMP", "PDF") else ordinary.drawing()
    (exif := Image.Exif())[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return pictures.encoded(image.reduce(8), format, exif=exif.tobytes(), icc_profile=profile)


def picture_file(folder, rng):
    picture_files.read_picture(mutated(encoded_drawing(rng.choice(FORMATS)), rng), Treatment(), folder)


def flashcards(folder, rng):
    text = rng.choice(
        [
            '#separator:tab\n#html:true\n#tags column:3\n<b>a</b>&#9;<sup>2</sup>\t<img src="b%20.png">[sound:c]\tt\n',
            "#separator:Pipe\n#columns:Front|Back\n{{c1::le chat::hint}}|<ruby>猫<rt>ねこ</rt></ruby><br>cat\n",
            "Unit 2: animals\n1. der Hund, -e (m.) - dog\n2. die Katze = cat\n• 猫 (māo): cat\n",
            "Word,Picture,Colour,Pinyin\n猫,cat.png,#ff0000,māo\n狗,🐕,blue,gǒu\n{1/2},,,\n",
        ]
    )
    path = written(folder / rng.choice(["a.txt", "a.csv"]), mutated(text.encode(), rng))
    list_parser.parse_list(path).summary()


def template(folder, rng):
    content = rng.choice(sorted(TEMPLATES.glob("*.toml"))).read_bytes()
    sheet_grid.sheet_for(Settings().changed(paper=papers.from_file(written(folder / "a.toml", mutated(content, rng)))))


def word_list(folder, rng):
    ending = rng.choice(table.ENDINGS)
    text = 'Week 1\nWord;Mot\n"a, b";crème\n6\t9;=1+1\ncat;chat\n'
    content = mutated(text.encode(rng.choice(["utf-8", "utf-16", "cp1252"])), rng)
    if ending == ".xlsx":
        book = openpyxl.Workbook()
        for row in (["Word", "Mot"], ["a", 6], ["=1+1", 0.5]):
            book.active.append(row)
        book.save(file := io.BytesIO())
        members = members_of(file.getvalue())
        name = rng.choice([name for name in members if name.startswith("xl/") and "theme" not in name])
        content = zipped(members | {name: mutated(members[name], rng)})
    list_parser.parse_list(written(folder / f"a{ending}", content)).summary()


def document(folder, rng):
    cell = '<w:tc><w:p><w:r><w:rPr><w:position w:val="8"/></w:rPr><w:t>2</w:t><w:br/></w:r></w:p></w:tc>'
    member, text = rng.choice(
        [
            ("word/document.xml", f'<w:document xmlns:w="w"><w:tbl><w:tr>{cell * 2}</w:tr></w:tbl></w:document>'),
            (
                "content.xml",
                '<a><body><spreadsheet><table><table-row number-rows-repeated="3">'
                '<c number-columns-repeated="2"><p>cat</p></c></table-row></table></spreadsheet></body></a>',
            ),
        ]
    )
    list_parser.parse_list(written(folder / "a.docx", zipped({member: mutated(text.encode(), rng)}))).summary()


def number_format(folder, rng):
    code = rng.choice([b"# ?/10", b'[>9]"$"#,##0.00;[Red]\\(0\\)', b"0.0E+00", b"[h]:mm:ss.0 AM/PM", b"General"])
    book = openpyxl.Workbook()
    cell = book.active.cell(1, 1, rng.choice([0, -2.5, 1e300, 1e-300, 0.75]))
    cell.number_format = "".join(filter(str.isprintable, mutated(code, rng).decode(errors="ignore")))
    book.save(folder / "a.xlsx")
    list_parser.parse_list(folder / "a.xlsx").summary()


def card_list(folder, rng):
    seeds = [
        b'{"game": "twin", "cards": [["a", 1], ["b", 1], ["a", "b"]]}',
        b"Card,S1,S2\n1,a,b\n2,b,c\n3,a,c",
        b"1: [0 1]\n2: [1 2]\n3: [0 2]",
    ]
    cards, _ = card_lists.read(written(folder / rng.choice(["a.json", "a.csv"]), mutated(rng.choice(seeds), rng)), [])
    list(verify.faults(cards, verify.likeliest_game(cards)))


def svg(folder, rng):
    link = svg_sanitise.data_url(pictures.svg('<circle r="9"/>'))
    first = f'<style>@import "a"; .a{{fill:url(#g)}}</style><image href="{link}"/>'
    first += '<use href="b.svg#c"/><text>a<desc/>b</text><use href="#v" style="--a:color-mix(in srgb, red 9%, blue)"/>'
    first += '<style>@media print{#v{--b:var(--a)}}</style><g id="v" fill="var(--b, light-dark(lab(50 9 9), red))"/>'
    seed = '<!DOCTYPE svg [<!ENTITY e "9">]>' + ordinary.svg('width="&e;mm" height="5%" viewBox="0 0 99 99"', first)
    svg_render.size_of(svg_render.ensure_size(svg_sanitise.clean(mutated(seed.encode(), rng), lambda name: None, [])))


def zip_file(folder, rng):
    content = zipped({"a/b.png": b"\x89PNG" * 9, "é": pictures.svg(""), "notes.txt": b"x", "../c.jpg": b""})
    for found in picture_search.find_in_zip(written(folder / "a.zip", mutated(content, rng))):
        found.read()


SLOW_READERS = [deck_file, deck_with_masks, marked_picture, picture_file]
READERS = [*SLOW_READERS, template, word_list, flashcards, document, number_format, card_list, svg, zip_file]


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
