"""Tell a name that someone gave a picture from one that a camera or a website made up."""

import re

_MADE_UP = re.compile(
    r"""
    (
        # A camera's prefix and a counter: IMG_1234
        (img|image|_?dsc[nf]?|dcim|pxl|mvimg|pano|gopr|dji|sam_|_mg|cimg|imgp|imag|pict|fb_img|wp|win|p|received)
            [\s_-]*e?\d{3}
        # An app's prefix and a date: signal-2024-05-01
      | (photo|foto|signal|snapchat|scan)[\s_-]*\d{4}[\d_-]
      | (whatsapp\ image|screen\ ?shot|bildschirmfoto|capture\ d.écran)[\s_-]*\d.*
        # A date, or a counter
      | \d{4}[-_.]\d\d[-_.]\d\d | 0\d{3} | \d{6}
        # A hash or a UUID
      | (?=.*\d)[\da-f]{8}(-?[\da-f]{4}){2,}[\da-f]*
        # An id of letters and digits mixed
      | (?=(?:[a-z_-]*\d+[a-z]){3})[\da-z_-]{15,}
        # A program's default name: download (2)
      | (images?|img|photo|picture|download|unnamed|untitled|fullsizerender|pasted\ picture|pasted\ drawing)\b
    )
    # Then only more numbers, and the words that cameras and editors add.
    ([\d\s_.~()-] | (?<![a-z])(wa|mp|hdr|portrait|night|burst|cover|pro|edited|copy|original|[a-cnot])(?![a-z]))*
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


def is_made_up(name: str) -> bool:
    """Return whether a file's name, without its ending, says nothing about what the picture shows."""
    return bool(_MADE_UP.fullmatch(name))
