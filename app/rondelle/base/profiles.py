"""Read and check the ICC colour profile of a printing press."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.files import MB, read_limited
from rondelle.base.messages import Message
from rondelle.base.text import tidy

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

MOST_BYTES = 20 * MB


class Profile(NamedTuple):
    """The ICC profile of a CMYK press."""

    name: str  # as it describes itself
    content: Blob

    def from_srgb(self) -> "ImageCmsTransform":
        """Return the transform from sRGB to the press's inks.

        It is relative colorimetric with black point compensation, so that white stays bare paper.
        """
        from PIL import ImageCms

        return ImageCms.buildTransform(
            ImageCms.createProfile("sRGB"),
            ImageCms.getOpenProfile(io.BytesIO(self.content.read())),
            "RGB",
            "CMYK",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.HIGHRESPRECALC,
        )


def read(path: Path) -> Profile:
    """Return the profile in a file, or raise if it is not that of a CMYK press."""
    return parse(read_limited(path, MOST_BYTES), path.name)


def parse(content: bytes, file: str) -> Profile:
    """Return the profile in these bytes, or raise an error that calls them `file`."""
    from PIL import ImageCms

    remedy = Message("Ask the print shop for the CMYK profile of its press and paper.")
    try:
        opened = ImageCms.getOpenProfile(io.BytesIO(content)).profile
        if opened.xcolor_space != "CMYK" or opened.device_class != "prtr":
            raise RondelleError("{file} is not the profile of a CMYK press.", remedy, file=file)
        description = tidy(opened.profile_description or "")
        profile = Profile(description or tidy(file), Blob(content))
        profile.from_srgb()  # some profiles open, but cannot convert
    except (OSError, ValueError, ImageCms.PyCMSError) as error:
        raise RondelleError("{file} is not a usable ICC profile.", remedy, file=file) from error
    return profile
