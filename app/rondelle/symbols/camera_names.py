"""Tell a name that someone gave a picture from one that a camera or a website made up."""

import re

_MADE_UP = re.compile(
    r"""
    (
        (img|image|_?dsc[nf]?|dcim|pxl|mvimg|pano|gopr|dji|sam_|_mg|cimg|imgp|imag|pict|fb_img|wp|win|p|received)
            [\s_-]*e?\d{3}
      | (photo|foto|signal|snapchat|scan)[\s_-]*\d{4}[\d_-]
      | (whatsapp\ image|screen\ ?shot|bildschirmfoto|capture\ d.écran)[\s_-]*\d.*
      | \d{4}[-_.]\d\d[-_.]\d\d | 0\d{3} | \d{6}                      # a date, or a counter
      | (?=.*\d)[\da-f]{8}(-?[\da-f]{4}){2,}[\da-f]*                  # a hash or a UUID
      | (?=(?:[a-z_-]*\d+[a-z]){3})[\da-z_-]{15,}                     # an id of letters and digits mixed
      | (images?|img|photo|picture|download|unnamed|untitled|fullsizerender|pasted\ picture|pasted\ drawing)\b
    )
    # Then only more numbers, and the words that cameras and editors add.
    ([\d\s_.~()-] | (?<![a-z])(wa|mp|hdr|portrait|night|burst|cover|pro|edited|copy|original|[a-cnot])(?![a-z]))*
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


def is_made_up(name: str) -> bool:
    return bool(_MADE_UP.fullmatch(name))
