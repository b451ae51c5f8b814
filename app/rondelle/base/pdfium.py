"""Draw a page of a PDF."""

import threading

from PIL import Image

_lock = threading.Lock()  # pdfium is not thread-safe, even across documents


def render(
    pdf: bytes, page: int = 0, *, dpi: float = 72, size: tuple[int, int] | None = None, clear: bool = False
) -> Image.Image:
    """The page as RGBA, at `dpi` or stretched to `size` pixels; on white unless `clear`."""
    import pypdfium2
    from pypdfium2 import raw

    with _lock, pypdfium2.PdfDocument(pdf) as document:
        sheet = document[page]
        width, height = size or (max(1, round(side * dpi / 72)) for side in sheet.get_size())
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRA, rev_byteorder=True)
        bitmap.fill_rect((255, 255, 255, 0 if clear else 255), 0, 0, width, height)
        raw.FPDF_RenderPageBitmap(bitmap, sheet, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER)
        image = bitmap.to_pil().copy()
        bitmap.close()
        sheet.close()
    return image


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """In points."""
    import pypdfium2

    with _lock, pypdfium2.PdfDocument(pdf) as document:
        return [document.get_page_size(number) for number in range(len(document))]
