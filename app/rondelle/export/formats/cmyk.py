"""Turn every colour of a PDF into a press's four inks. What has no hue gets black ink alone."""

import io
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import pikepdf
from pikepdf import Array, ContentStreamInstruction, Dictionary, Name, Object, Operator, Pdf, PdfImage, Stream
from PIL import Image, ImageCms

from rondelle.base.errors import RondelleError
from rondelle.base.profiles import Profile
from rondelle.base.progress import Progress

# In levels of 255 between a colour's channels. In pixels, black ink takes over gradually between the two.
HUELESS_BELOW, COLOURED_FROM = 10, 24
SOLID_BELOW = 48  # so dark a grey is meant as black
JPEG_QUALITY = 94
GRADIENT_STEPS = 32
_SETTING = {"rg": "k", "g": "k", "RG": "K", "G": "K"}


class Inks:
    def __init__(self, profile: Profile) -> None:
        self._transform = profile.from_srgb()
        press = ImageCms.getOpenProfile(io.BytesIO(profile.content.read()))
        ramp = Image.fromarray(np.pad(np.arange(256, dtype=np.uint8)[None, :, None], ((0, 0), (0, 0), (3, 0))), "CMYK")
        intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
        seen = ImageCms.profileToProfile(ramp, press, ImageCms.createProfile("sRGB"), intent, "RGB")
        assert seen
        greys = np.minimum.accumulate(np.asarray(seen.convert("L"))[0]).astype(float)
        # For each grey, the black ink that looks as light on this press.
        self._blacks = np.interp(np.arange(256), greys[::-1] - np.arange(256)[::-1] * 1e-3, np.arange(256)[::-1])
        self._blacks[:SOLID_BELOW], self._blacks[-1] = 255, 0
        self.of_colour = cache(self._of_colour)

    def of_pixels(self, image: Image.Image, is_photo: bool) -> Image.Image:
        """A colour photo keeps the profile's rich shadows."""
        image = image.convert("RGB")
        converted = ImageCms.applyTransform(image, self._transform)
        assert converted
        hue = np.ptp(np.asarray(image), axis=2).astype(np.float32)
        if is_photo and hue.max() > COLOURED_FROM:
            return converted
        share = ((COLOURED_FROM - hue) / (COLOURED_FROM - HUELESS_BELOW)).clip(0, 1)
        inks = np.asarray(converted) * (1 - share[..., None])
        inks[..., 3] += share * self._blacks[np.asarray(image.convert("L"))]
        return Image.fromarray(inks.round().astype(np.uint8), "CMYK")

    def _of_colour(self, *shares: float) -> tuple[float, ...]:
        """Of a grey, or of red, green and blue."""
        levels = tuple(round(255 * min(max(share, 0), 1)) for share in shares) * (3 // len(shares))
        inks = np.asarray(self.of_pixels(Image.new("RGB", (1, 1), levels), is_photo=False))[0, 0]
        return tuple(round(level / 255, 4) for level in inks.tolist())


def separate(pdf: Pdf, profile: Profile, progress: Progress) -> None:
    inks, seen = Inks(profile), set[tuple[int, int]]()
    waiting: list[tuple[Object, Object]] = [(page.Contents, page.obj) for page in pdf.pages]
    while waiting:
        progress("writing", len(seen), len(seen) + len(waiting))
        stream, holder = waiting.pop()
        if stream.objgen in seen:
            continue
        seen.add(stream.objgen)
        if stream.get(Name.Subtype) == Name.Image:
            _separate_image(stream, inks)
            continue
        stream.write(pikepdf.unparse_content_stream(list(_separated(stream, inks))))
        if Name.CS in holder.get(Name.Group, Dictionary()):
            holder.Group.CS = Name.DeviceCMYK
        patterns = _resources(holder, Name.Pattern)
        waiting += [(each, each) for each in (*_resources(holder, Name.XObject), *patterns) if isinstance(each, Stream)]
        for shading in (*_resources(holder, Name.Shading), *(p.Shading for p in patterns if Name.Shading in p)):
            _separate_shading(pdf, shading, inks)
        for state in _resources(holder, Name.ExtGState):
            if isinstance(mask := state.get(Name.SMask), Dictionary):
                _calibrate(pdf, mask.G)


def _resources(holder: Object, kind: Name) -> list[Object]:
    return [each for _, each in sorted(holder.get(Name.Resources, Dictionary()).get(kind, Dictionary()).items())]


def _separated(stream: Object, inks: Inks) -> Iterator[Any]:
    for step in pikepdf.parse_content_stream(stream):
        if new := _SETTING.get(str(step.operator)):
            yield ContentStreamInstruction(inks.of_colour(*map(float, step.operands)), Operator(new))
        else:
            yield step


def _separate_image(stream: Object, inks: Inks) -> None:
    if stream.get(Name.ImageMask) or stream.get(Name.ColorSpace) == Name.DeviceCMYK:
        return
    is_photo, mask = stream.get(Name.Filter) == Name.DCTDecode, stream.get(Name.SMask)
    if mask is not None:  # only the colours are wanted
        del stream.SMask
    image = inks.of_pixels(PdfImage(stream).as_pil_image(), is_photo)  # type: ignore[arg-type]
    if is_photo:
        image.save(file := io.BytesIO(), "JPEG", quality=JPEG_QUALITY, subsampling=0)
        stream.write(file.getvalue(), filter=Name.DCTDecode)
    else:
        stream.write(zlib.compress(image.tobytes(), 4), filter=Name.FlateDecode)
    stream.ColorSpace, stream.BitsPerComponent = Name.DeviceCMYK, 8
    stream.Decode = Array([1, 0] * 4 if is_photo else [0, 1] * 4)  # a CMYK JPEG is stored as a negative
    if mask is not None:
        stream.SMask = mask


def _separate_shading(pdf: Pdf, shading: Object, inks: Inks) -> None:
    if shading.ColorSpace != Name.DeviceCMYK:
        shading.ColorSpace, shading.Function = (
            Name.DeviceCMYK,
            _separated_function(pdf, shading.get(Name.Function), inks),
        )


def _separated_function(pdf: Pdf, function: Any, inks: Inks) -> Object:
    """A gradient is sampled, since a straight blend of its ends' inks would pass through other colours."""
    kind = function.get(Name.FunctionType) if isinstance(function, Dictionary) else None
    if kind == 3:
        parts: Sequence[Object] = [_separated_function(pdf, each, inks) for each in function.Functions]
        return Dictionary(dict(function.items()) | {"/Functions": Array(parts)})
    if kind != 2:
        raise RondelleError("A picture has a gradient that cannot be converted for a press.", "Save it again as PNG.")
    ends = np.array([list(map(float, function[end])) for end in ("/C0", "/C1")])
    shares = np.linspace(float(function.Domain[0]), float(function.Domain[1]), GRADIENT_STEPS)[:, None] ** float(
        function.N
    )
    samples = [inks.of_colour(*colour) for colour in (ends[0] + shares * (ends[1] - ends[0])).tolist()]
    table = np.multiply(samples, 255).round().astype(np.uint8).tobytes()
    return pdf.make_stream(
        table, FunctionType=0, Domain=function.Domain, Range=[0, 1] * 4, Size=[GRADIENT_STEPS], BitsPerSample=8
    )


def _calibrate(pdf: Pdf, mask: Object) -> None:
    """A soft mask is not printed, and so stays as it is. But PDF/X allows no RGB that does not say which it is."""
    if mask.get(Name.Group, Dictionary()).get(Name.CS) == Name.DeviceRGB:
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        undated = profile[:24] + bytes((7, 208, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0)) + profile[36:]  # so that files repeat
        mask.Group.CS = Array([Name.ICCBased, pdf.make_stream(undated, N=3)])
        mask.Resources.ColorSpace = Dictionary(DefaultRGB=mask.Group.CS)
