"""Under Wine: add a default printer that writes PostScript to C:\\printed.ps. It holds Letter, and needs margins."""

import ctypes
from ctypes import wintypes
from pathlib import Path

NAME = "Mock printer"
OUTPUT = r"C:\printed.ps"
DRIVERS = Path(r"C:\windows\system32\spool\drivers\x64")
COPY_ALL_FILES = 4
PAPERS = {"Letter": (612, 792), "A4": (595, 842), "A3": (842, 1191)}  # in points
MARGIN = 12


def description() -> str:
    """In Adobe's PPD format."""
    lines = [
        *('*PPD-Adobe: "4.3"', f'*NickName: "{NAME}"', '*LanguageLevel: "2"', "*ColorDevice: True"),
        *("*DefaultResolution: 300dpi", "*LandscapeOrientation: Plus90", "*DefaultPageSize: Letter"),
        *("*DefaultFont: Courier", '*Font Courier: Standard "(002.004S)" Standard ROM'),
    ]
    for paper, (width, height) in PAPERS.items():
        lines += [
            f'*PageSize {paper}/{paper}: "<</PageSize [{width} {height}]>> setpagedevice"',
            f'*ImageableArea {paper}/{paper}: "{MARGIN} {MARGIN} {width - MARGIN} {height - MARGIN}"',
            f'*PaperDimension {paper}/{paper}: "{width} {height}"',
        ]
    return "\n".join(lines) + "\n"


def record(*values: int | str | None) -> object:
    """A pointer to a structure of numbers and strings, in this order."""
    types = [wintypes.DWORD if isinstance(value, int) else wintypes.LPCWSTR for value in values]
    structure = type("Record", (ctypes.Structure,), {"_fields_": [(f"f{n}", kind) for n, kind in enumerate(types)]})
    return ctypes.pointer(structure(*values))


def require(result: int) -> None:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())


if __name__ == "__main__":
    spooler = ctypes.WinDLL("winspool.drv", use_last_error=True)
    DRIVERS.mkdir(parents=True, exist_ok=True)
    (ppd := DRIVERS / "mock.ppd").write_text(description())
    driver_info_3 = record(3, NAME, None, "wineps.drv", str(ppd), "wineps.drv", None, None, None, "RAW")
    require(spooler.AddPrinterDriverExW(None, 3, driver_info_3, COPY_ALL_FILES))
    printer_info_2 = record(None, NAME, None, OUTPUT, NAME, "", "", None, "", "WinPrint", "RAW", "", None, *[0] * 8)
    require(spooler.AddPrinterW(None, 2, printer_info_2))
    require(spooler.SetDefaultPrinterW(NAME))
