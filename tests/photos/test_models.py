"""Downloads, from a server on this machine."""

import bz2
import hashlib
import os
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import rondelle
from rondelle import RondelleError
from rondelle.base.errors import Cancelled
from rondelle.base.worker_errors import diagnose
from rondelle.cli import output
from rondelle.symbols.photos import downloads, models, service
from rondelle.symbols.photos.models import onnx_session
from rondelle.symbols.photos.models.roles import ModelFile
from support import needs, pictures

CONTENT = bytes(range(256)) * 800
HOP_SECONDS = 0.8


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, dict(self.headers)))
        if self.path == "/silent":
            self.server.closing.wait(20)
        elif self.path == "/together":
            self.server.both.wait(20)
        elif self.path.startswith("/hop"):
            self.server.closing.wait(HOP_SECONDS)
        redirects = {"/moved": "/good", "/hop1": "/hop2", "/hop2": "/hop3", "/hop3": "/good"}
        body = {"/short": CONTENT[:70_000], "/wrong": CONTENT[::-1], "/long": CONTENT * 3}.get(self.path, CONTENT)
        if self.path.endswith(".bz2"):
            body = bz2.compress(CONTENT if self.path == "/good.bz2" else CONTENT * 50)
        self.send_response(302 if self.path in redirects else 404 if self.path == "/gone" else 200)
        self.send_header("Location", redirects.get(self.path, "/good"))
        self.send_header("Content-Length", len(CONTENT) if self.path == "/short" else len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Its `offer` makes the models that Rondelle needs be at these paths."""
    monkeypatch.delenv("RONDELLE_MODELS")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(downloads, "data_folder", lambda: tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:

        def offer(*paths, port=server.server_port):
            addresses = tuple(f"http://127.0.0.1:{port}/{path}" for path in paths)
            model = ModelFile("a.onnx", len(CONTENT), hashlib.sha256(CONTENT).hexdigest(), addresses, "")
            monkeypatch.setattr(models.SEGMENTER, "file", model)
            monkeypatch.setattr(models.FACE_DETECTOR, "file", model._replace(name="faces.onnx"))
            return model

        server.offer, server.asked, server.closing, server.both = offer, [], threading.Event(), threading.Barrier(2)
        server.handle_error = lambda *_: None
        offer("good")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def provide(*progress):
    return downloads.provide([models.SEGMENTER.file], *progress)


def kept(tmp_path):
    return [path.read_bytes() for path in tmp_path.glob("models/*")]


@pytest.mark.parametrize("paths", [["good"], ["moved"], ["short", "wrong", "gone", "good"]])
def test_a_model_is_fetched_once_with_progress(server, tmp_path, paths, capsys):
    server.offer(*paths)
    steps = []
    with output.progress() as announce:
        for _ in range(2):
            provide(lambda *step: (steps.append(step), announce(*step)))
    assert kept(tmp_path) == [CONTENT] and steps[-1] == ("fetching", 204, 204)
    assert [path for path, _ in server.asked].count("/good") == 1
    assert capsys.readouterr().err.count("Downloading") == 1
    assert set(server.asked[0][1]) <= {"Host", "User-Agent", "Accept", "Accept-Encoding", "Connection"}


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("short", "cut short"),
        ("wrong", "another file"),
        ("long", "another file"),
        ("long.bz2", "another file"),
        ("gone", "404 Not Found. Connect"),
        ("silent", "did not answer"),
    ],
)
def test_a_bad_download_keeps_nothing_and_says_how_to_get_the_models(server, tmp_path, monkeypatch, path, reason):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.5 if path == "silent" else 20)
    server.offer(path)
    for _ in range(2):
        with pytest.raises(RondelleError, match=f"could not be downloaded.*{reason}.* put a.onnx in "):
            provide()
    assert kept(tmp_path) == [] and len(server.asked) == 1


def test_a_compressed_model_is_unpacked_and_each_download_states_its_size(server, tmp_path, capsys):
    model = server.offer("good.bz2")
    with output.progress() as announce:
        provide(announce)
        assert kept(tmp_path) == [CONTENT]
        downloads.fetch([model._replace(size=88_000_000)], tmp_path, announce)
    assert re.findall(r"(\d+) MB", capsys.readouterr().err) == ["1", "88"]


def test_a_folder_gives_the_models_that_it_has_also_as_a_browser_saves_them(server, tmp_path):
    server.offer("good.bz2")
    with pytest.raises(RondelleError, match="no sound copy"):
        service.adopt_models(tmp_path)
    (tmp_path / "good.bz2").write_bytes(bz2.compress(CONTENT))
    service.adopt_models(tmp_path)
    assert kept(tmp_path) == [CONTENT] * 2 and not server.asked


def test_the_desktop_app_keeps_the_models_that_it_does_not_hold_in_the_data_folder(server, tmp_path, monkeypatch):
    (tmp_path / "app/models").mkdir(parents=True)
    (tmp_path / "app/models/a.onnx").write_bytes(CONTENT)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "_MEIPASS", tmp_path / "app", raising=False)
    assert provide() == tmp_path / "app/models"
    assert downloads.provide([models.FACE_DETECTOR.file]) == tmp_path / "models"


def test_the_desktop_app_holds_the_models_for_people_and_leaves_the_large_one_to_the_user(tmp_path, monkeypatch):
    (tmp_path / "app/models").mkdir(parents=True)
    for file in models.files_in_desktop_app():
        (tmp_path / "app/models" / file.name).touch()
    monkeypatch.delenv("RONDELLE_MODELS")
    monkeypatch.setattr(downloads, "data_folder", lambda: tmp_path)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "_MEIPASS", tmp_path / "app", raising=False)
    assert downloads.folder(models.files_to_cut_out()) == tmp_path / "app/models"
    assert downloads.folder(models.files_to_compare_people()) == tmp_path / "app/models"
    assert downloads.folder(models.files_to_compare_things()) == tmp_path / "models"


def test_on_windows_onnxruntime_is_offered_the_cpp_runtime_that_pyside_brings(monkeypatch):
    offered = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "add_dll_directory", offered.append, raising=False)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)  # so that importing it fails
    with pytest.raises(ImportError):
        onnx_session.load(Path("absent.onnx"), 320, 1)
    assert [Path(folder).name for folder in offered] == ["shiboken6"]


def test_a_dll_that_does_not_load_has_the_cpp_runtime_for_its_remedy():
    words = "DLL load failed while importing onnxruntime_pybind11_state: Le module spécifié est introuvable."
    assert "Visual C++ runtime from https://" in str(diagnose(ImportError(words, name="onnxruntime")))
    assert "Visual C++" not in str(diagnose(ImportError("No module named 'onnxruntime'", name="onnxruntime")))


def test_a_damaged_copy_is_fetched_again_and_a_download_can_be_cancelled(server, tmp_path):
    def cancel(*_):
        raise Cancelled

    (tmp_path / "models").mkdir()
    (tmp_path / "models/a.onnx").write_bytes(CONTENT[::-1])
    with pytest.raises(Cancelled):
        provide(cancel)
    provide()
    assert kept(tmp_path) == [CONTENT]


def test_the_time_out_is_for_each_answer_and_not_for_a_chain_of_redirects(server, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 2.5 * HOP_SECONDS)
    server.offer("hop1")
    provide()
    assert kept(tmp_path) == [CONTENT] and len(server.asked) == 4


def test_a_download_can_be_cancelled_while_the_server_is_silent(server, tmp_path):
    def cancel_once_asked(*_):
        if server.asked:
            raise Cancelled

    server.offer("silent")
    with pytest.raises(Cancelled):
        provide(cancel_once_asked)
    assert kept(tmp_path) == []


def test_only_the_model_that_a_request_needs_is_fetched(server, tmp_path, monkeypatch, small):
    monkeypatch.setattr(service.pool, "result", lambda *_: ())  # the server's file is no real model
    service.heads_on(small.symbols[0].forms[0])
    assert [path.name for path in tmp_path.glob("models/*")] == ["faces.onnx"]


def test_a_full_disk(server, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RondelleError, match="Free some space"):
        provide()
    assert kept(tmp_path) == []


def test_two_downloads_at_once(server, tmp_path):
    model = server.offer("together")
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(downloads.fetch, [[model]] * 2, [tmp_path / "models"] * 2))
    assert kept(tmp_path) == [CONTENT] and len(server.asked) == 2


def test_a_named_folder_is_checked_and_nothing_is_downloaded_into_it(server, tmp_path, monkeypatch):
    (tmp_path / "a.onnx").write_bytes(CONTENT[::-1])
    monkeypatch.setenv("RONDELLE_MODELS", str(tmp_path))
    with pytest.raises(RondelleError, match=r"RONDELLE_MODELS names .* no sound copy of a\.onnx"):
        provide()
    (tmp_path / "a.onnx").write_bytes(CONTENT)
    assert provide() == tmp_path and server.asked == []


def test_with_no_network_the_deck_has_frames_and_says_so_once(server, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server.offer("good", port=closed.getsockname()[1])
        for seed in range(3):
            pictures.photo(seed, (200, 150)).save(tmp_path / f"{seed}.jpg")
        deck = rondelle.make_deck(tmp_path, effort="quick")
    assert [symbol.forms[0].cutout for symbol in deck.playing] == ["circle"] * 3
    assert sum("could not be downloaded" in warning for warning in deck.warnings) == 1


NO_PHOTOS = """
import re, sys, psutil, rondelle
from rondelle.symbols.photos import downloads
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
downloads.provide = print
rondelle.export_pdf(rondelle.make_deck(sys.argv[1], cutout=sys.argv[2], effort="quick"), sys.argv[1] + "/a.pdf")
everyone = psutil.Process(), *psutil.Process().children()
print([each.path for process in everyone for each in process.memory_maps() if re.search("onnx|_dlib", each.path)])
"""


@pytest.mark.skipif(sys.platform == "darwin", reason="psutil cannot list libraries there")
@pytest.mark.parametrize("cutout", ["auto", "circle"])
def test_a_deck_with_no_photos_loads_no_model_and_opens_no_connection(shapes, tmp_path, cutout):
    for n in range(1, 5):
        art = pictures.on_white(shapes / f"shape {n}.png")
        (pictures.photographed(art) if n > 2 else art).save(tmp_path / f"{n}.jpg")
    assert subprocess.check_output([sys.executable, "-c", NO_PHOTOS, tmp_path, cutout]) == b"[]\n".replace(
        b"\n", os.linesep.encode()
    )


TELEMETRY = """
import os, sys
from pathlib import Path
from PIL import Image
from rondelle.symbols.photos.models import FACE_DETECTOR, roles

def check(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), end="")

sys.addaudithook(check)
FACE_DETECTOR.detect(Image.new("RGB", (64, 64)), 0.8, roles.Runtime(Path(sys.argv[1])))
"""


@needs.networks
def test_telemetry_is_off_before_the_runtime_loads(tmp_path):
    outside = {name: value for name, value in os.environ.items() if name not in ("ORT_DISABLE_TELEMETRY", "CI")}
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path))
    assert subprocess.check_output([sys.executable, "-c", TELEMETRY, needs.MODELS], env=outside | homes) == b"1"
    assert not list(tmp_path.iterdir())  # where it would keep its device id
