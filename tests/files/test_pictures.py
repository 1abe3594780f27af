"""Pictures of maps as people have them, and what a track keeps of them."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from trackforge.base.errors import InputError
from trackforge.files import pictures
from trackforge.files.documents import MAX_TRACK_MB
from trackforge.files.pictures import MAX_KEPT_SIDE, read_picture
from trackforge.track.artwork import MAX_PICTURES_MB

ORIENTATION, CAMERA = 0x0112, 0x0110


def kept(image, path, **options):
    image.save(path, **options)
    return Image.open(BytesIO(read_picture(path)))


def test_a_photograph_is_turned_upright_and_loses_its_metadata(tmp_path):
    photograph, exif = Image.new("RGB", (60, 40), "white"), Image.Exif()
    photograph.paste("black", (0, 0, 20, 20))
    exif[ORIENTATION], exif[CAMERA] = 6, "Secret camera"  # 6 asks for a turn to the right
    picture = kept(photograph, tmp_path / "map.JPG", exif=exif, comment="Secret place")
    assert picture.size == (40, 60)
    assert picture.getpixel((32, 8)) == pytest.approx((0, 0, 0), abs=8)
    assert b"Secret" not in read_picture(tmp_path / "map.JPG")


@pytest.mark.parametrize(
    ("mode", "colour", "grey"),
    [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("LA", (60, 255), 60), ("1", 0, 0)],
)
def test_any_kind_of_png_keeps_its_look(tmp_path, mode, colour, grey):
    picture = kept(Image.new(mode, (16, 16), colour), tmp_path / "map.png")
    assert picture.getpixel((8, 8)) == pytest.approx((grey,) * 3, abs=2)


@pytest.mark.slow
def test_even_noise_leaves_half_of_a_track_file_free(tmp_path):
    side = MAX_KEPT_SIDE
    noise = np.random.default_rng(1).integers(0, 2, (side, side, 3), np.uint8) * 255
    Image.fromarray(noise).save(tmp_path / "map.png", compress_level=0)
    assert len(read_picture(tmp_path / "map.png")) * 4 / 3 < 0.6 * (
        (MAX_TRACK_MB - MAX_PICTURES_MB * 4 // 3) << 20
    )


def test_a_large_picture_is_scaled_down(tmp_path):
    picture = kept(Image.new("L", (2 * MAX_KEPT_SIDE, 100)), tmp_path / "map.png")
    assert picture.size == (MAX_KEPT_SIDE, 50)


def test_a_picture_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_MEGAPIXELS", 1)
    with pytest.raises(InputError, match=r"map\.png.*limit of 1 megapixels"):
        kept(Image.new("1", (1001, 1000)), tmp_path / "map.png")


@pytest.mark.parametrize("name", ["map.png", "map.jpg"])
@pytest.mark.parametrize("share", [0.02, 0.6])
def test_a_picture_that_is_cut_short_is_refused(tmp_path, name, share):
    path = tmp_path / name
    Image.effect_noise((64, 64), 80).save(path)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match="not a PNG or JPEG picture, or it is damaged"):
        read_picture(path)
