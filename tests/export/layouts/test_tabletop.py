"""The pictures for a virtual tabletop."""

from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

from trackforge import api


@pytest.mark.slow
def test_the_board_and_its_pieces_are_transparent_and_share_one_scale(tmp_path):
    api.export(api.open_track("formule-keyhole"), tmp_path / "game.zip", landscape="plain")
    with ZipFile(tmp_path / "game.zip") as archive:
        pictures = {name: Image.open(archive.open(name)) for name in archive.namelist()}
        board, car, token = (pictures[f"{name}.png"] for name in ("Board", "Car 6", "Lap token 5"))
        ((dpi, _down),) = {picture.info["dpi"] for picture in pictures.values()}
        assert 4000 < max(board.size) <= 4096
        assert car.size == pytest.approx((20 * dpi / 25.4, 10 * dpi / 25.4), abs=1)
        assert token.width == pytest.approx(16 * dpi / 25.4, abs=1)
        assert board.getpixel((2, 2))[3] == 255  # it is a rectangle
        for picture in car, token:
            alpha = np.asarray(picture.getchannel("A"))
            assert (alpha[0, 0], alpha[picture.height // 2, picture.width // 2]) == (0, 255)
        assert board.getchannel("A").getbbox() == pytest.approx((0, 0, *board.size), abs=2)
