"""An outline and a picture to lay under the boards of tests."""

from io import BytesIO

from PIL import Image

from trackforge.track.edits.underlay import set_picture
from trackforge.track.underlay import MapPicture

OBLONG_OUTLINE = [(0, 0), (900, 0), (900, 400), (0, 400)]


def jpeg(size=(8, 8)):
    content = BytesIO()
    Image.new("RGB", size).save(content, "JPEG")
    return content.getvalue()


def with_picture(track):
    return set_picture(track, MapPicture(jpeg=jpeg(), centre=(450, 200), width=1200))
