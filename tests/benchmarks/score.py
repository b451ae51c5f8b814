"""Score Rondelle on photos of your own, and print the tables on photos in docs/benchmarks.md.

python3 run.py score subjects FOLDER    FOLDER has photos/ and masks/; a mask is white on black, named as its photo
python3 run.py score heads FOLDER       each photo is named by how many people are in it, such as one-a.jpg or 12-b.jpg
python3 run.py score copies FOLDER...   no photo in these folders is a copy of another
python3 run.py score alike FOLDER       photos of one person or thing differ only after their last hyphen: mum-1.jpg
"""

import io
import itertools
import os
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the program does, before NumPy loads

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

sys.path.insert(0, str(Path(__file__).parent.parent))

from rondelle.base.errors import RondelleError
from rondelle.base.files import portable_name
from rondelle.symbols.photos import downloads, models
from rondelle.symbols.photos.models.roles import Runtime
from rondelle.symbols.similarity import copies, fingerprints
from support import commands, pictures

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
POOR_BELOW = 0.7  # overlap
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}

# To judge a head, its sticker is laid on a grey page and shown to the face detector.
PAGE_SIDE = 640  # pixels
STICKER_SIDE = 300
# The least height of its face, as a share of the sticker's longer side:
LARGE_FACE_ALONE = 0.4
LARGE_FACE_WITH_SHOULDERS = 0.28
WHOLE_FACE_ABOVE = 0.95  # the share of the face that the sticker keeps

COPY_QUALITY = 80  # of JPEG
ALL_PAIRS_OF = 1000  # photos; generated ones make up the number
TIMED_COUNTS = (57, 570)  # besides that number


def photos_in(folder):
    """Return the paths of the pictures in a folder. Exit if it has none."""
    paths = sorted(path for path in folder.glob("*") if path.suffix.lower() in SUFFIXES)
    if not paths:
        sys.exit(f"{folder.resolve()} has no JPEG, PNG or WebP pictures.\n\n{__doc__}")
    return paths


def cut_out(photos, *options):
    """Run `rondelle symbols`. Return what it says of each symbol, and the pictures that it writes by their names."""
    with tempfile.TemporaryDirectory() as folder:
        symbols = commands.as_json("symbols", *photos, "--to", folder, *options)["symbols"]
        written = {path.stem: Image.open(path).convert("RGBA") for path in Path(folder).iterdir()}
    return symbols, written


def score_subjects(folder):
    """Return how well the subjects' stickers match the masks. A photo that is refused has an overlap of 0."""
    photos = photos_in(folder / "photos")
    mask_paths = {path.stem: path for path in photos_in(folder / "masks")}
    without_mask = [photo.name for photo in photos if photo.stem not in mask_paths]
    if without_mask:
        sys.exit(f"These photos have no mask in {folder / 'masks'}: {', '.join(without_mask)}")

    symbols, written = cut_out(photos, "--cutout", "subject")
    symbol_by_file = {symbol["file"]: symbol for symbol in symbols}
    overlaps = np.zeros(len(photos))
    is_marked = np.zeros(len(photos), bool)
    for index, photo in enumerate(photos):
        symbol = symbol_by_file.get(photo.name)
        if symbol:
            mask = Image.open(mask_paths[photo.stem])
            overlaps[index] = overlap(written[portable_name(photo.name)], symbol["box"], mask)
            is_marked[index] = symbol["doubtful"]

    is_poor_and_unmarked = (overlaps < POOR_BELOW) & ~is_marked
    return {
        "Photos": str(len(photos)),
        "Overlap (intersection over union), mean": f"{overlaps.mean():.3f}",
        "Marked as doubtful": f"{is_marked.mean():.0%}",
        f"Poor (overlap under {POOR_BELOW}), and not marked": f"{is_poor_and_unmarked.mean():.0%}",
    }


def overlap(sticker, box, mask):
    """Return the intersection over union of a mask and a sticker, whose edges `box` gives as shares of the mask."""
    left, top, right, bottom = (round(share * side) for share, side in zip(box, mask.size * 2))
    placed = Image.new("L", mask.size)
    placed.paste(sticker.getchannel("A").resize((max(right - left, 1), max(bottom - top, 1))), (left, top))
    found = np.asarray(placed) > 127
    truth = np.asarray(mask.convert("L")) > 127
    return (found & truth).sum() / max((found | truth).sum(), 1)


def score_heads(folder):
    """Return how many of the people in the photos became a good sticker of their head."""
    people_in = {photo: count_in_name(photo) for photo in photos_in(folder)}
    portraits = [photo for photo, count in people_in.items() if count == 1]
    groups = {photo: count for photo, count in people_in.items() if count > 1}

    good_portraits = 0
    if portraits:
        symbols, written = cut_out(portraits)
        for symbol in symbols:
            least = {"head": LARGE_FACE_ALONE, "bust": LARGE_FACE_WITH_SHOULDERS}.get(symbol["cutout"])
            if least:
                good_portraits += has_large_whole_face(written[portable_name(symbol["file"])], least)

    good_from_groups = 0
    for photo, count in groups.items():
        _, written = cut_out([photo], "--split")
        if len(written) <= count:  # with more heads than people, none counts
            good_from_groups += sum(has_large_whole_face(head, LARGE_FACE_WITH_SHOULDERS) for head in written.values())
    return {
        "Portraits cut out with the face large and whole": f"{good_portraits} of {len(portraits)}",
        "People in groups who became a sticker each with `--split`": f"{good_from_groups} of {sum(groups.values())}",
    }


def count_in_name(photo):
    """Return the number that a photo's name starts with. Exit if there is none."""
    word = photo.stem.split("-")[0].lower()
    if word.isdecimal():
        return int(word)
    if word not in NUMBERS:
        sys.exit(f"{photo.name} does not say how many people are in it. Name it like two-{photo.name}.")
    return NUMBERS[word]


def has_large_whole_face(sticker, least_height):
    """Return whether the largest face in a sticker is whole, and at least that share of its longer side."""
    sticker = ImageOps.contain(sticker, (STICKER_SIDE, STICKER_SIDE))
    margin = (PAGE_SIDE - STICKER_SIDE) // 2
    page = Image.new("RGBA", (PAGE_SIDE, PAGE_SIDE))
    page.paste(sticker, (margin, margin))
    on_grey = Image.alpha_composite(Image.new("RGBA", page.size, "grey"), page).convert("RGB")
    detector = models.FACE_DETECTOR
    faces = detector.detect(on_grey, detector.least_close_score, Runtime(downloads.folder([detector.file])))
    if not faces:
        return False

    face = max(faces, key=lambda each: each.size.imag)  # its centre and size are complex numbers, x + iy
    reach = complex(0.4 * face.size.real, 0.45 * face.size.imag)  # a little inside the detector's box
    top_left = face.centre - reach
    bottom_right = face.centre + reach
    oval = Image.new("1", page.size)
    ImageDraw.Draw(oval).ellipse((top_left.real, top_left.imag, bottom_right.real, bottom_right.imag), 1)
    is_kept = np.asarray(page.getchannel("A")) > 127
    is_whole = is_kept[np.asarray(oval)].mean() > WHOLE_FACE_ABOVE
    return bool(is_whole and face.size.imag >= least_height * STICKER_SIDE)


def crop(photo, left, top, right, bottom):
    """Return the part of a photo between these edges, which are shares of it."""
    return photo.crop((left * photo.width, top * photo.height, right * photo.width, bottom * photo.height))


def straighten(photo):
    return crop(photo.rotate(4, Image.Resampling.BICUBIC), 0.06, 0.06, 0.94, 0.94)


def add_contrast_and_colour(photo):
    return ImageEnhance.Color(ImageEnhance.Contrast(photo).enhance(1.3)).enhance(1.3)


def paste_over_middle(photo):
    side = round(0.15 * min(photo.size))
    changed = photo.copy()
    changed.paste(
        pictures.real("astronaut").resize((side, side)), ((photo.width - side) // 2, (photo.height - side) // 2)
    )
    return changed


EDITS = {
    "Halved": lambda photo: photo.reduce(2),
    "Turned by a right angle": lambda photo: photo.rotate(90, expand=True),
    "Mirrored": ImageOps.mirror,
    "Made grey": ImageOps.grayscale,
    "Straightened by 4°": straighten,
    "Cropped to 64% of its area": lambda photo: crop(photo, 0.15, 0.05, 0.95, 0.85),
    "Cropped to 39% of its area": lambda photo: crop(photo, 0.2, 0.15, 0.8, 0.8),
    "With 30% more contrast and colour": add_contrast_and_colour,
    "Brightened by a quarter": lambda photo: ImageEnhance.Brightness(photo).enhance(1.25),
    "With something else pasted over a square of 15% of its shorter side (no copy)": paste_over_middle,
}


def score_copies(*folders, all_pairs_of=ALL_PAIRS_OF):
    """Return how many of the photos are taken for copies after each edit, and how many pairs of different ones."""
    paths = [path for folder in folders for path in photos_in(folder)]
    originals = []
    found = dict.fromkeys(EDITS, 0)
    for path in paths:
        photo = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
        original = fingerprints.fingerprint_of(photo, is_photo=True)
        originals.append(original)
        for name, edit in EDITS.items():
            saved = pictures.encoded(edit(photo), "JPEG", quality=COPY_QUALITY)
            edited = fingerprints.fingerprint_of(Image.open(io.BytesIO(saved)).convert("RGB"), is_photo=True)
            found[name] += len(list(copies.find_copies([original, edited])))
    table = {name: f"{count} of {len(paths)}" for name, count in found.items()}

    seeds = range(all_pairs_of - len(originals))
    different = originals + [fingerprints.fingerprint_of(pictures.photo(seed), is_photo=True) for seed in seeds]
    false_pairs, seconds = compare_all(different)
    table[f"All pairs of those photos and {len(seeds)} generated ones (no copies)"] = str(false_pairs)
    times = {count: compare_all(different[:count])[1] for count in TIMED_COUNTS if count < len(different)}
    times[len(different)] = seconds
    for count, seconds in times.items():
        table[f"Processor time to compare {count} photos"] = f"{seconds:.1f} s"
    return table


def compare_all(prints):
    """Return how many pairs of these fingerprints are taken for copies, and the processor's seconds for that."""
    started = time.process_time()
    pairs = list(copies.find_copies(prints))
    return len(pairs), time.process_time() - started


def score_alike(folder):
    """Return how many pairs of photos of one subject are found, and how many other pairs."""
    answer = commands.as_json("symbols", *photos_in(folder))
    subjects = {symbol["name"]: Path(symbol["file"]).stem.rsplit("-", 1)[0] for symbol in answer["symbols"]}
    pairs = set(itertools.combinations(sorted(subjects), 2))
    same = {(one, other) for one, other in pairs if subjects[one] == subjects[other]}
    found = {pair for group in answer["alike"] for pair in itertools.combinations(sorted(group), 2)}
    return {
        "Pairs of one subject that are found": f"{len(found & same)} of {len(same)}",
        "Other pairs that are found": f"{len(found - same)} of {len(pairs - same)}",
    }


def score(arguments):
    """Return the table that these arguments ask for."""
    match arguments:
        case ["subjects", folder]:
            downloads.provide(models.files_to_cut_out())  # without them, frames would be scored in place of stickers
            return score_subjects(Path(folder))
        case ["heads", folder]:
            downloads.provide(models.files_to_cut_out())
            return score_heads(Path(folder))
        case ["alike", folder]:
            downloads.provide(models.all_files())
            return score_alike(Path(folder))
        case ["copies", *folders] if folders:
            return score_copies(*map(Path, folders))
    sys.exit(__doc__)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["RONDELLE_CACHE"] = cache  # so that no result of earlier code is scored
        try:
            rows = score(sys.argv[1:])
        except RondelleError as error:
            sys.exit(str(error))
    for label, figure in rows.items():
        print(f"| {label} | {figure} |")
