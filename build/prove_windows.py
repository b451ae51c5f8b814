"""Install the set-up on this computer, test the app, upgrade it and uninstall it: prove_windows.py SETUP"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import places
import smoke
import windows_setup

from rondelle.base.version import VERSION

if sys.platform == "win32":
    import winreg

# As setup.nsi has them:
ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Rondelle"
ENDING = r"Software\Classes\.rondelle"
DECK_TYPE = r"Software\Classes\Rondelle.Deck"
STILL_RUNNING = 3
UNWRITABLE = 4

DECKS = ("Noël.rondelle", "_internal/models/Noël.rondelle")  # saved where no one should, in the app's folder
STALE_FILE = "_internal/dropped/since.dll"
UNINSTALL_SECONDS = 120


def prove(setup: Path) -> None:
    """Raise unless the set-up installs and upgrades an app that works, and its uninstaller leaves only decks."""
    if _registered(ENTRY, "InstallLocation") or _registered(ENDING):
        sys.exit("Rondelle is installed here, and the proof would remove it. Remove it first, or use another computer.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / "Mes programmes à moi" / "Rondelle"
        assert _install(setup, setup / "no folder can be here") == UNWRITABLE
        assert _install(setup, folder) == 0
        try:
            _check_registered(folder)
            smoke.test(places.program_in(folder))
            decks = _save_decks(folder)
            _check_upgrade(setup, folder)
        finally:
            _uninstall()
        _check_only_decks_are_left(folder, decks)
    print(f"{setup.name} installed, passed the smoke test, upgraded, and uninstalled all but the decks.")


def _install(setup: Path, folder: Path) -> int:
    """Install silently, and return the exit status. NSIS takes the rest of the line for the folder, with no quotes."""
    return subprocess.run(f'"{setup}" /S /D={folder}').returncode


def _check_registered(folder: Path) -> None:
    """It is in Apps & features and in the Start menu, and it opens decks."""
    window = folder / "rondelle-app.exe"
    assert _registered(ENTRY, "InstallLocation") == str(folder)
    assert _registered(ENTRY, "DisplayVersion") == VERSION
    assert _registered(ENDING) == "Rondelle.Deck"
    assert _registered(rf"{DECK_TYPE}\shell\open\command") == f'"{window}" "%1"'
    assert window.name.encode() in _shortcut().read_bytes()


def _save_decks(folder: Path) -> dict[Path, bytes]:
    """Have the app save decks in its own folder, and return their contents by their paths."""
    paths = [folder / name for name in DECKS]
    outputs = " ".join(f'-o "{path.as_posix()}"' for path in paths)
    with smoke.trial_of(places.program_in(folder)) as trial:
        trial.run(f"make --per-card 3 {outputs}")
    return {path: path.read_bytes() for path in paths}


def _check_upgrade(setup: Path, folder: Path) -> None:
    """An upgrade changes nothing while the app runs. After that it finds the folder, and leaves no stale file."""
    fresh = set(folder.rglob("*"))
    _make_it_an_older_release(folder)
    older = set(folder.rglob("*"))
    with smoke.trial_of(places.program_in(folder)) as trial:
        with trial.window("set:animals"):
            assert subprocess.run([setup, "/S"]).returncode == STILL_RUNNING
        assert set(folder.rglob("*")) == older
        print("The set-up changed nothing while the window was open.")

        subprocess.run([setup, "/S"], check=True)
        assert set(folder.rglob("*")) == fresh
        _check_registered(folder)
        assert trial.run(f'check "{(folder / DECKS[0]).as_posix()}"')["valid"]
    print("The upgrade left no stale file.")


def _make_it_an_older_release(folder: Path) -> None:
    """Give the installed app a lower version, and a file and a folder that this release does not have."""
    stale = Path(STALE_FILE)
    (folder / stale.parent).mkdir()
    (folder / stale).touch()
    file_list = folder / windows_setup.FILE_LIST
    first_lines = f"{stale}\r\n{stale.parent}\r\n".encode(windows_setup.FILE_LIST_ENCODING)
    file_list.write_bytes(first_lines + file_list.read_bytes())
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, ENTRY) as key:
        winreg.SetValueEx(key, "DisplayVersion", 0, winreg.REG_SZ, "0.1.0")


def _uninstall() -> None:
    """Run the uninstaller, and wait for its last step. It returns at once, and goes on as a copy of itself."""
    subprocess.run(_registered(ENTRY, "QuietUninstallString"), check=True)
    deadline = time.monotonic() + UNINSTALL_SECONDS
    while _registered(ENTRY, "InstallLocation"):
        assert time.monotonic() < deadline, "the uninstaller did not finish"
        time.sleep(0.5)


def _check_only_decks_are_left(folder: Path, decks: dict[Path, bytes]) -> None:
    """The decks are unchanged, and nothing else is in the folder, the registry or the Start menu."""
    left = set(folder.rglob("*"))
    holding_decks = {parent for deck in decks for parent in deck.parents}
    assert left - holding_decks == set(decks), f"these were left: {left}"
    assert all(path.read_bytes() == content for path, content in decks.items())
    assert not _registered(ENDING) and not _registered(DECK_TYPE)
    assert not _shortcut().exists()


def _shortcut() -> Path:
    return Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Rondelle.lnk")


def _registered(key: str, name: str = "") -> str:
    """Return a value from this user's registry, or an empty string if it is not there."""
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except FileNotFoundError:
        return ""


if __name__ == "__main__":
    prove(Path(sys.argv[1]).absolute())
