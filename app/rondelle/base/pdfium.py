"""Render and measure the pages of a PDF, with pdfium."""

import threading

from PIL import Image

POINTS_PER_INCH = 72

_lock = threading.Lock()  # pdfium is not thread-safe, even across documents


def render(
    pdf: bytes, page: int = 0, *, dpi: float = 72, size: tuple[int, int] | None = None, clear: bool = False
) -> Image.Image:
    """Return a page as RGBA, at `dpi` or stretched to `size` pixels. It is on white, or transparent if `clear`."""
    import pypdfium2
    from pypdfium2 import raw

    with _lock, pypdfium2.PdfDocument(pdf) as document:
        sheet = document[page]
        width, height = size or _size_in_pixels(sheet.get_size(), dpi)
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRA, rev_byteorder=True)
        background_opacity = 0 if clear else 255
        bitmap.fill_rect((255, 255, 255, background_opacity), 0, 0, width, height)
        # pypdfium2's own `render` cannot stretch a page to a given size.
        raw.FPDF_RenderPageBitmap(bitmap, sheet, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
        image = bitmap.to_pil().copy()
        bitmap.close()
        sheet.close()
    return image


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """Return the width and height of each page, in points."""
    import pypdfium2

    with _lock, pypdfium2.PdfDocument(pdf) as document:
        return [document.get_page_size(number) for number in range(len(document))]


def _size_in_pixels(points: tuple[float, float], dpi: float) -> list[int]:
    return [max(1, round(side * dpi / POINTS_PER_INCH)) for side in points]
