"""Turn every colour of a finished PDF into a press's four inks. What has no hue gets black ink alone."""

import io
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import pikepdf
from pikepdf import Array, ContentStreamInstruction, Dictionary, Name, Object, Operator, Pdf, PdfImage, Stream
from PIL import Image, ImageCms

from rondelle.base.errors import RondelleError
from rondelle.base.profiles import Profile
from rondelle.base.progress import Progress

# A colour's chroma is the difference between its highest and lowest channel, of 255. Between these two, black ink
# gradually gives way to the profile's own mixture.
GREY_BELOW_CHROMA = 10
COLOURED_FROM_CHROMA = 24
# A flat colour that is this pale keeps even a faint hue, or cream and blush would print as grey.
PALE_FROM = 190
TINTED_FROM_CHROMA = 6
SOLID_BLACK_BELOW = 48  # so dark a grey is meant as black
JPEG_QUALITY = 94
GRADIENT_SAMPLES = 32

# PDF's operators that set an RGB or grey colour, each with the one that sets the same in CMYK.
_CMYK_OPERATORS = {"rg": "k", "g": "k", "RG": "K", "G": "K"}
# PDF's types of function.
_SAMPLED, _EXPONENTIAL, _STITCHING = 0, 2, 3
# An ICC profile has its date in these bytes. It is set to 2000-01-01, so that the same deck gives the same file.
_ICC_DATE = slice(24, 36)
_FIXED_ICC_DATE = bytes((7, 208, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0))


class InkConverter:
    """Converts sRGB images and colours into the inks of one press."""

    def __init__(self, profile: Profile) -> None:
        self._transform = profile.from_srgb()
        self._black_for_grey = _black_ink_for_each_grey(profile)
        self.convert_colour = cache(self._convert_colour)

    def convert_image(self, image: Image.Image, is_photo: bool) -> Image.Image:
        """Return the image in CMYK. Its greys get black ink alone, but a colour photo keeps its rich shadows."""
        image = image.convert("RGB")
        converted = ImageCms.applyTransform(image, self._transform)
        assert converted
        chroma = np.ptp(np.asarray(image), axis=2).astype(np.float32)
        if is_photo and chroma.max() > COLOURED_FROM_CHROMA:
            return converted

        black_share = ((COLOURED_FROM_CHROMA - chroma) / (COLOURED_FROM_CHROMA - GREY_BELOW_CHROMA)).clip(0, 1)
        inks = np.asarray(converted) * (1 - black_share[..., None])
        inks[..., 3] += black_share * self._black_for_grey[np.asarray(image.convert("L"))]
        return Image.fromarray(inks.round().astype(np.uint8), "CMYK")

    def _convert_colour(self, *channels: float) -> tuple[float, ...]:
        """Return the four inks for one grey, or for red, green and blue. All values run from 0 to 1."""
        if len(channels) == 1:
            channels *= 3
        levels = tuple(round(255 * min(max(channel, 0), 1)) for channel in channels)
        pixel = Image.new("RGB", (1, 1), levels)
        is_pale_tint = min(levels) >= PALE_FROM and max(levels) - min(levels) >= TINTED_FROM_CHROMA
        inks = ImageCms.applyTransform(pixel, self._transform) if is_pale_tint else self.convert_image(pixel, False)
        return tuple(round(level / 255, 4) for level in np.asarray(inks)[0, 0].tolist())


def _black_ink_for_each_grey(profile: Profile) -> np.ndarray:
    """Return, for each of the 256 greys, the amount of black ink that looks as light on this press."""
    levels = np.arange(256)
    ramp = np.zeros((1, 256, 4), np.uint8)
    ramp[0, :, 3] = levels
    press = ImageCms.getOpenProfile(io.BytesIO(profile.content.read()))
    intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
    as_seen = ImageCms.profileToProfile(
        Image.fromarray(ramp, "CMYK"), press, ImageCms.createProfile("sRGB"), intent, "RGB"
    )
    assert as_seen

    # To be inverted, the curve must fall strictly: more ink is never lighter, and a slight slope breaks ties.
    grey_for_black = np.minimum.accumulate(np.asarray(as_seen.convert("L"))[0]) - levels * 1e-3
    black_for_grey = np.interp(levels, grey_for_black[::-1], levels[::-1])
    black_for_grey[:SOLID_BLACK_BELOW] = 255
    black_for_grey[-1] = 0
    return black_for_grey


def convert_document(pdf: Pdf, profile: Profile, progress: Progress) -> None:
    """Convert the pages in place, with all the forms, images and gradients that they use."""
    converter = InkConverter(profile)
    done: set[tuple[int, int]] = set()
    # Each stream comes with the object that lists its resources: its page, or the stream itself.
    waiting: list[tuple[Object, Object]] = [(page.Contents, page.obj) for page in pdf.pages]
    while waiting:
        progress("writing", len(done), len(done) + len(waiting))
        stream, owner = waiting.pop()
        if stream.objgen in done:
            continue
        done.add(stream.objgen)
        if stream.get(Name.Subtype) == Name.Image:
            _convert_image(stream, converter)
            continue

        stream.write(pikepdf.unparse_content_stream(list(_convert_instructions(stream, converter))))
        _convert_resources(pdf, owner, converter)
        for used in (*_resources(owner, Name.XObject), *_resources(owner, Name.Pattern)):
            if isinstance(used, Stream):
                waiting.append((used, used))


def _resources(owner: Object, kind: Name) -> list[Object]:
    """Return the owner's resources of one kind, in the order of their names."""
    by_name = owner.get(Name.Resources, Dictionary()).get(kind, Dictionary())
    return [resource for _, resource in sorted(by_name.items())]


def _convert_instructions(stream: Object, converter: InkConverter) -> Iterator[Any]:
    """Yield the instructions of a content stream, with those that set a colour converted."""
    for instruction in pikepdf.parse_content_stream(stream):
        cmyk_operator = _CMYK_OPERATORS.get(str(instruction.operator))
        if cmyk_operator:
            inks = converter.convert_colour(*map(float, instruction.operands))
            yield ContentStreamInstruction(inks, Operator(cmyk_operator))
        else:
            yield instruction


def _convert_resources(pdf: Pdf, owner: Object, converter: InkConverter) -> None:
    """Convert the blending space, the gradients and the soft masks of a page or a form."""
    if Name.CS in owner.get(Name.Group, Dictionary()):
        owner.Group.CS = Name.DeviceCMYK

    shadings = _resources(owner, Name.Shading)
    shadings += [pattern.Shading for pattern in _resources(owner, Name.Pattern) if Name.Shading in pattern]
    for shading in shadings:
        if shading.ColorSpace != Name.DeviceCMYK:
            shading.Function = _convert_gradient(pdf, shading.get(Name.Function), converter)
            shading.ColorSpace = Name.DeviceCMYK

    for state in _resources(owner, Name.ExtGState):
        soft_mask = state.get(Name.SMask)
        if isinstance(soft_mask, Dictionary):
            _tag_as_srgb(pdf, soft_mask.G)


def _convert_image(stream: Object, converter: InkConverter) -> None:
    """Convert an image in place. A JPEG stays one, and is taken for a photo."""
    if stream.get(Name.ImageMask) or stream.get(Name.ColorSpace) == Name.DeviceCMYK:
        return
    is_jpeg = stream.get(Name.Filter) == Name.DCTDecode
    soft_mask = stream.get(Name.SMask)
    if soft_mask is not None:  # it is put back below; only the colours are to be decoded
        del stream.SMask
    image = converter.convert_image(PdfImage(stream).as_pil_image(), is_photo=is_jpeg)  # type: ignore[arg-type]

    if is_jpeg:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0)
        stream.write(file.getvalue(), filter=Name.DCTDecode)
        stream.Decode = Array([1, 0] * 4)  # a CMYK JPEG is stored as a negative
    else:
        stream.write(zlib.compress(image.tobytes(), 4), filter=Name.FlateDecode)
        stream.Decode = Array([0, 1] * 4)
    stream.ColorSpace = Name.DeviceCMYK
    stream.BitsPerComponent = 8
    if soft_mask is not None:
        stream.SMask = soft_mask


def _convert_gradient(pdf: Pdf, function: Any, converter: InkConverter) -> Object:
    """Return a gradient's function in CMYK.

    It is sampled, since a straight blend of its ends' inks would pass through other colours.
    """
    kind = function.get(Name.FunctionType) if isinstance(function, Dictionary) else None
    if kind == _STITCHING:
        parts = [_convert_gradient(pdf, part, converter) for part in function.Functions]
        return Dictionary(dict(function.items()) | {"/Functions": Array(parts)})
    if kind != _EXPONENTIAL:
        raise RondelleError("A picture has a gradient that cannot be converted for a press.", "Save it again as PNG.")

    start_colour = np.array([float(channel) for channel in function.C0])
    end_colour = np.array([float(channel) for channel in function.C1])
    positions = np.linspace(float(function.Domain[0]), float(function.Domain[1]), GRADIENT_SAMPLES)
    shares = positions[:, None] ** float(function.N)
    colours = start_colour + shares * (end_colour - start_colour)
    inks = [converter.convert_colour(*colour) for colour in colours.tolist()]
    samples = np.multiply(inks, 255).round().astype(np.uint8).tobytes()
    return pdf.make_stream(
        samples,
        FunctionType=_SAMPLED,
        Domain=function.Domain,
        Range=[0, 1] * 4,
        Size=[GRADIENT_SAMPLES],
        BitsPerSample=8,
    )


def _tag_as_srgb(pdf: Pdf, soft_mask: Object) -> None:
    """Say that a soft mask's RGB is sRGB. It is not printed and so stays RGB, but PDF/X allows no untagged RGB."""
    if soft_mask.get(Name.Group, Dictionary()).get(Name.CS) != Name.DeviceRGB:
        return
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    profile[_ICC_DATE] = _FIXED_ICC_DATE
    soft_mask.Group.CS = Array([Name.ICCBased, pdf.make_stream(bytes(profile), N=3)])
    soft_mask.Resources.ColorSpace = Dictionary(DefaultRGB=soft_mask.Group.CS)
