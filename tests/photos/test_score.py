"""The command that scores a folder of photos, on a few whose right scores are known."""

import pytest
from PIL import Image

from benchmarks import score
from support import needs, pictures
from support.drawn_photos import RED, disc, draw_mask

SIZE = (400, 300)


@needs.networks
@pytest.mark.usefixtures("with_models")
def test_subjects_are_scored_against_their_masks(tmp_path):
    for name in ("photos", "masks"):
        (tmp_path / name).mkdir()
    ball = draw_mask([disc(140, 150, 80)], SIZE)
    photo = Image.blend(Image.new("RGB", SIZE, "green"), pictures.photo(1, SIZE), 0.15)
    photo.paste(RED, mask=ball)
    for name, mask in (("right", ball), ("wrong", draw_mask([disc(330, 150, 50)], SIZE))):
        photo.save(tmp_path / "photos" / f"{name}.jpg")
        mask.save(tmp_path / "masks" / f"{name}.png")
    count, overlap, marked, poor_and_unmarked = score.score(["subjects", tmp_path]).values()
    assert (count, marked, poor_and_unmarked) == ("2", "0%", "50%")
    assert float(overlap) == pytest.approx(0.5, abs=0.03)


@needs.networks
@pytest.mark.usefixtures("with_models")
def test_heads_are_counted_against_the_names(tmp_path):
    pictures.real("astronaut").save(tmp_path / "one-astronaut.jpg")
    pictures.photo(1, SIZE).save(tmp_path / "one-nobody.jpg")
    pictures.group().save(tmp_path / "3-one is missing.jpg")
    assert list(score.score(["heads", tmp_path]).values()) == ["1 of 2", "2 of 3"]


@needs.networks
@needs.people_models
@pytest.mark.usefixtures("with_models")
def test_look_alikes_are_counted_against_the_names(tmp_path):
    (tmp_path / "album").mkdir()
    album = pictures.write_album(tmp_path / "album")
    for name, new_name in (("Eileen", "mum-1"), ("pilot", "mum-2"), ("cup", "cup-1")):
        (album / f"{name}.jpg").rename(tmp_path / f"{new_name}.jpg")
    assert list(score.score_alike(tmp_path).values()) == ["1 of 1", "0 of 2"]


def test_copies_are_counted_for_each_edit(tmp_path):
    pictures.real("coffee").save(tmp_path / "coffee.jpg")
    table = score.score_copies(tmp_path, all_pairs_of=3)
    *_, pasted_over = score.EDITS
    assert (table["Halved"], table["Mirrored"], table[pasted_over]) == ("1 of 1", "1 of 1", "0 of 1")
    assert table["All pairs of those photos and 2 generated ones (no copies)"] == "0"


def test_a_folder_that_cannot_be_scored_is_refused_with_the_reason(tmp_path):
    with pytest.raises(SystemExit, match="has no JPEG"):
        score.score_subjects(tmp_path)
    for name in ("photos/anna.png", "masks/ben.png"):
        (tmp_path / name).parent.mkdir()
        Image.new("L", (8, 8)).save(tmp_path / name)
    with pytest.raises(SystemExit, match=r"no mask .* anna\.png"):
        score.score_subjects(tmp_path)
    with pytest.raises(SystemExit, match="how many people"):
        score.score_heads(tmp_path / "photos")
