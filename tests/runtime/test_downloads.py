import hashlib
import io
import socket
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
import soundfile

from sidlab.stages.corpora.readers.librispeech import LibriSpeech
from sidlab.stages.corpora.readers.speechocean762 import Speechocean762
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.catalogue import catalogue
from sidlab.stages.runtime.downloads import fetch, fetched

SOUND = np.random.default_rng(0).integers(-3000, 3000, 19200, np.int16)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.server.paths.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body)))
        self.end_headers()
        self.wfile.write(self.server.body[: self.server.cut])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def archive():
    """A miniature of the original, with any further entries."""

    def pack(*extras, top="speechocean762"):
        files = {}
        for part, speaker, sex in [("train", "0001", "m"), ("test", "0003", "f")]:
            key, wave = f"0{speaker}0011", io.BytesIO()
            soundfile.write(wave, SOUND, 16000, format="WAV")
            files[f"WAVE/SPEAKER{speaker}/{key}.WAV"] = wave.getvalue()
            files[f"{part}/wav.scp"] = f"{key}\tWAVE/SPEAKER{speaker}/{key}.WAV\n".encode()
            files[f"{part}/utt2spk"] = f"{key} {speaker}\n".encode()
            files[f"{part}/spk2gender"] = f"{speaker}\t{sex}\n".encode()
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=0) as tar:
            for name, content in files.items():
                entry = tarfile.TarInfo(f"{top}/{name}")
                entry.size = len(content)
                tar.addfile(entry, io.BytesIO(content))
            for entry in extras:
                tar.addfile(entry)
        return packed.getvalue()

    return pack


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDLAB_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("sidlab.stages.runtime.downloads.user_folder", lambda: tmp_path / "user")
    return tmp_path / "data"


@pytest.fixture
def server(archive, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.status, server.cut, server.requests = archive(), 200, None, 0
        server.paths = []
        monkeypatch.setenv("SIDLAB_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        server.url = f"http://127.0.0.1:{server.server_port}/speechocean762.tar.gz"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def left_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_runs_that_start_together_download_once(server, data):
    (data / ".speechocean762.partial/speechocean762/stale").mkdir(parents=True)  # as a killed run leaves
    checksum = hashlib.sha256(server.body).hexdigest()
    reader = Speechocean762(server.url, checksum)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: reader(), range(2))
    assert first == second == reader()
    assert server.requests == 1
    assert [(one.speaker, one.sex) for one in first.utterances] == [("0001", "m"), ("0003", "f")]
    assert np.array_equal(first.utterances[0].audio.read(16000), SOUND / 2**15)
    assert len(left_in(data)) == 8
    assert not list(data.rglob("stale"))


def test_a_terminal_shows_a_bar(server, capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    Speechocean762(server.url)()
    assert "100%" in capsys.readouterr().err


def test_a_given_path_is_never_downloaded_into(server, tmp_path):
    with pytest.raises(SidlabError, match="does not exist"):
        Speechocean762(server.url, path=str(tmp_path / "typo"))()
    assert server.requests == 0


def test_offline(data):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, but not listening
        with pytest.raises(SidlabError, match=r"may be offline.*unpack the archive yourself.*corpus\.path"):
            Speechocean762(f"http://127.0.0.1:{closed.getsockname()[1]}/a.tar.gz")()
    assert not left_in(data)


def test_an_interrupted_download_leaves_nothing_and_can_be_repeated(server, data):
    server.cut = len(server.body) // 2
    with pytest.raises(SidlabError, match="interrupted"):
        Speechocean762(server.url)()
    assert not left_in(data)
    server.cut = None
    assert len(Speechocean762(server.url)().utterances) == 2


def test_a_wrong_answer_leaves_nothing(server, data, archive):
    whole = server.body
    for status, body, sha256, fault in [
        (404, b"", None, "404"),
        (200, b"<html>Sign in to use this network</html>", None, "not an archive"),
        (200, whole[:-3000], None, "damaged"),
        (200, whole[:5000] + b"flip" + whole[5004:], None, "damaged"),
        (200, archive(top="other"), None, "no folder speechocean762"),
        (200, whole, "0" * 64, "does not match"),
    ]:
        server.status, server.body = status, body
        with pytest.raises(SidlabError, match=fault):
            Speechocean762(server.url, sha256)()
        assert not left_in(data)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("speechocean762/../../../escaped", tarfile.REGTYPE),
        ("{folder}/escaped", tarfile.REGTYPE),
        ("speechocean762/link", tarfile.SYMTYPE),
        ("speechocean762/link", tarfile.LNKTYPE),
        ("speechocean762/pipe", tarfile.FIFOTYPE),
    ],
)
def test_an_unsafe_entry_is_refused(server, archive, tmp_path, name, kind):
    entry = tarfile.TarInfo(name.format(folder=tmp_path))
    entry.type, entry.linkname = kind, str(tmp_path)
    server.body = archive(entry)
    with pytest.raises(SidlabError, match="unsafe entry"):
        Speechocean762(server.url)()
    assert not left_in(tmp_path)


@pytest.fixture
def mirror(server, monkeypatch):
    """The server gives one body for every download, and the catalogue expects it."""

    def serve(body):
        server.body, sha256 = body, hashlib.sha256(body).hexdigest()
        for name, downloads in catalogue().items():
            monkeypatch.setitem(catalogue(), name, tuple(replace(each, sha256=sha256) for each in downloads))
        return server

    return serve


def test_the_catalogue_pins_every_download():
    assert {name: len(downloads) for name, downloads in catalogue().items()} == {
        "ambient": 8, "rooms": 10, "microphones": 11, "campplus": 1, "librispeech": 1, "speechocean762": 1
    }  # fmt: skip
    for downloads in catalogue().values():
        assert all(len(each.sha256) == 64 and each.url.startswith("https://") for each in downloads)


@pytest.mark.parametrize("name", catalogue())
def test_other_bytes_than_the_catalogue_lists_are_refused(server, tmp_path, name):
    with pytest.raises(SidlabError, match="does not match") as refusal:
        fetched(name)
    assert all(each.url in str(refusal.value) for each in catalogue()[name])
    assert str(tmp_path) in str(refusal.value)
    assert not left_in(tmp_path)


def test_a_half_filled_folder_is_completed_and_what_is_there_is_kept(mirror, data):
    server = mirror(b"noise")
    (data / "ambient").mkdir(parents=True)
    (data / "ambient/car.mp3").write_bytes(b"mine")
    assert fetch(["ambient"]) == fetch(["ambient"]) == [data / "ambient"]
    assert sorted(path.read_bytes() for path in (data / "ambient").iterdir()) == [b"mine"] + [b"noise"] * 7
    assert (server.requests, server.paths[0]) == (7, "/ambient/aircraft.mp3")


def test_the_network_is_downloaded_for_the_user_unless_the_data_folder_has_it(mirror, data, tmp_path):
    mirror(b"weights")
    assert fetched("campplus") == tmp_path / "user/models/campplus.onnx"
    assert not data.exists()
    (data / "models").mkdir(parents=True)
    (data / "models/campplus.onnx").touch()
    assert fetched("campplus") == data / "models/campplus.onnx"


def test_librispeech_comes_with_its_table_of_speakers(mirror, data):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name in "test-clean/61/7/61-7-0000.flac", "SPEAKERS.TXT", "README.TXT":
            entry = tarfile.TarInfo(f"LibriSpeech/{name}")
            entry.size = 6
            tar.addfile(entry, io.BytesIO(b"61 | M"))
    server = mirror(packed.getvalue())
    (data / "LibriSpeech").mkdir(parents=True)
    (data / "LibriSpeech/README.TXT").write_text("mine")
    assert [(one.id, one.sex) for one in LibriSpeech()().utterances] == [("61-7-0000", "m")]
    assert fetched("librispeech") == data / "LibriSpeech/test-clean"
    assert server.paths == ["/LibriSpeech/test-clean.tar.gz"]
    assert (data / "LibriSpeech/README.TXT").read_text() == "mine"


def test_a_misspelt_name_is_refused_before_any_download(server):
    with pytest.raises(SidlabError, match=r"'room'.*rooms"):
        fetch(["ambient", "room"])
    assert server.requests == 0
