"""Nothing lost, nothing stale."""

import os
import resource
import shutil
import signal
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import soundfile

from sidlab.pipeline.runs.plan import Plan
from sidlab.pipeline.store import digests
from sidlab.pipeline.store.entries import Store
from sidlab.stages.errors import SidlabError

ENTRIES = Path(".sidlab/store/entries")
FOLDER = ["corpus=folder", "systems=FULL", "ubm.mixtures=4", "noise.snr=[]"]


@pytest.mark.parametrize(
    ("change", "stages"),
    [
        ("map.relevance=16.0", ""),
        ("mce.epochs=1", ""),
        ("report.title=Other", "report"),
        ("noise.snr=5", "scoring report"),
        ("noise.level=whole", "corruption scoring report"),
        ("map.relevance=4", "map scoring report"),
        ("seed=1", "corruption ubm map scoring report"),
        ("front_end.c0=true", "features ubm map scoring report"),
    ],
)
def test_a_change_recomputes_just_what_it_affects(sidlab, small, change, stages):
    sidlab("run", *small)
    assert list(sidlab("run", *small, change).computed) == stages.split()


def test_changed_audio_is_noticed_and_a_moved_corpus_is_not(sidlab, record, monkeypatch):
    monkeypatch.setattr(digests, "_SETTLING_NS", 0)
    record("here", "abc")
    sidlab("run", *FOLDER, "corpus.path=here")
    shutil.copytree("here", "there/here")
    assert not sidlab("run", *FOLDER, "corpus.path=there/here").computed

    path = Path("here/a/5.wav")
    before = path.stat()
    soundfile.write(path, soundfile.read(path)[0][::-1], 8000)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size, time and inode
    assert list(sidlab("run", *FOLDER, "corpus.path=here").computed) == [
        "corpus",
        "features",
        "scoring",
        "report",
    ]


def test_audio_that_changes_during_a_run_is_not_stored(record):
    record("corpus", "abc")
    plan = Plan.of([*FOLDER, "corpus.path=corpus"])
    before = Store().names()  # planning searched the audio for leaks
    soundfile.write("corpus/a/0.wav", soundfile.read("corpus/a/0.wav")[0][::-1], 8000)
    with pytest.raises(SidlabError, match=r"0\.wav changed during the run"):
        plan.make([plan.report])
    assert Store().names() == before


def test_an_edit_to_a_helper_of_a_users_part_is_noticed(sidlab, small):
    Path("own_parts").mkdir()
    Path("own_parts/helper.py").write_text("WIDTH = 4\n")
    Path("own_parts/front.py").write_text(
        "from sidlab.stages.features.mfcc import Mfcc\n"
        "class Narrow:\n"
        "    def __init__(self, filters: int): self.inner = Mfcc(filters)\n"
        "    def __call__(self, samples, rate):\n"
        "        from .helper import WIDTH\n"
        "        return self.inner(samples, rate).values[:, :WIDTH]\n"
    )
    Path("conf/front_end").mkdir(parents=True)
    Path("conf/front_end/narrow.yaml").write_text("_target_: own_parts.front.Narrow\nfilters: 20\n")
    sidlab("run", *small, "front_end=narrow")
    assert not sidlab("run", *small, "front_end=narrow").computed
    Path("own_parts/helper.py").write_text("WIDTH = 5\n")
    assert "corruption" not in sidlab("run", *small, "front_end=narrow").computed
    assert {np.load(path)["values"].shape[1] for path in ENTRIES.glob("features*")} == {4, 5}


@pytest.mark.parametrize("damage", ["flip", "cut", "swap"])
def test_damaged_entries_are_rebuilt(sidlab, small, tables, damage):
    sidlab("run", *small, "output=first")
    expected, paths = tables("first"), sorted(ENTRIES.iterdir())
    contents = [bytearray(path.read_bytes()) for path in paths]
    for number, (path, content) in enumerate(zip(paths, contents, strict=True)):
        content[200] ^= damage == "flip"
        path.unlink()
        path.write_bytes({"flip": content, "cut": content[:-30], "swap": contents[number - 1]}[damage])
    assert "rebuilding a damaged entry" in sidlab("run", *small, "output=second").err
    assert tables("second") == expected
    assert "Removed the damaged corpus-" in sidlab("cache", "verify").out
    assert sidlab("cache", "verify").out == "0 damaged\n"


def test_scores_saved_over_a_linked_file_do_not_reach_the_store(sidlab, small, tables):
    sidlab("run", *small, "output=first")
    expected, path = tables("first"), Path("first/scores/FULL/seed0_clean.npz")
    stored = dict(np.load(path))
    path.chmod(0o644)
    np.savez(path, **stored | {"scores": -stored["scores"]})
    sidlab("run", *small, "output=second")
    assert tables("second") == expected


def test_a_full_disk_gives_a_clear_error_and_spoils_nothing(sidlab, shell, small):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    sidlab("run", *small, "seed=1", "front_end.c0=true")  # compiled code is now on disk
    error = shell("sidlab", "run", *small, status=1, preexec_fn=fill_the_disk).err
    assert "Cannot write" in error
    assert "Free some space" in error
    assert "Traceback" not in error
    assert not list(ENTRIES.glob(".*"))
    assert "rebuilding" not in sidlab("run", *small).err


# The command line, held up in the middle of writing a stage's first entry until a signal comes.
HELD_UP = """
import pathlib, sys, time
from sidlab.pipeline.cli import main
rename = pathlib.Path.replace
def held_up(path, target):
    if path.name.startswith(f".{sys.argv[1]}-"):
        print("held up", flush=True)
        time.sleep(60)
    return rename(path, target)
pathlib.Path.replace = held_up
sys.exit(main(sys.argv[2:]))
"""


def test_a_run_stopped_at_every_stage_ends_with_the_same_tables(
    sidlab, start, finish, small, tables, monkeypatch
):
    def as_on_a_terminal():
        for each in signal.SIGINT, signal.SIGHUP:
            signal.signal(each, signal.SIG_DFL)

    overrides = [*small, "protocol=mce", "systems=[MAP+MCE]", "mce.epochs=2"]
    stages = "corpus", "corruption", "features", "ubm", "map", "mce", "scoring", "report"
    for stage, stop in zip(
        stages, [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL] * 2, strict=True
    ):
        command = sys.executable, "-c", HELD_UP, stage, "run", *overrides, "output=stopped"
        process = start(*command, preexec_fn=as_on_a_terminal)
        assert process.stdout.readline() == "held up\n"
        process.send_signal(stop)
        killed = stop == signal.SIGKILL
        error = finish(process, -stop if killed else 128 + stop).err
        assert "Traceback" not in error
        assert ("interrupted" in error) != killed
        assert bool(list(ENTRIES.glob(f".{stage}-*"))) == killed
        assert not list(ENTRIES.glob(f"{stage}-*"))
    sidlab("run", *overrides, "output=stopped")
    monkeypatch.setenv("SIDLAB_CACHE", "other")
    sidlab("run", *overrides, "output=whole")
    assert tables("stopped") == tables("whole")


def test_pruning_takes_only_the_stores_own_unused_entries(sidlab, small, tables):
    sidlab("run", *small, "output=out")
    results, names = tables("out"), Store().names()
    assert sidlab("cache", "list").out.split()[-3:-1] == ["total", str(len(names))]
    others = [ENTRIES / "mine.npz", ENTRIES / ".mine.npz.unfinished", ENTRIES.parent / "notes.txt"]
    for path in (*others, ENTRIES / f".ubm-{'0' * 64}.npz.unfinished"):
        path.touch()
    os.utime(Store().path(names[0]), (time.time() - 10 * 86400,) * 2)
    assert "Removed 1 entries" in sidlab("cache", "prune", "--days", "5").out
    with Store().locked([names[1]]):
        sidlab("cache", "prune")
    assert set(ENTRIES.iterdir()) == {*others[:2], ENTRIES / f"{names[1]}.npz"}
    assert others[2].exists()
    assert tables("out") == results


def test_closures_and_a_packages_own_code_have_their_own_keys(small):
    def key(name):
        return Plan.of([*small, f"front_end._target_=made.front.{name}"]).report.key

    Path("made").mkdir()
    Path("made/__init__.py").write_text("WIDTH = 1\n")
    Path("made/front.py").write_text(
        "from functools import partial\n"
        "def make(width): return lambda samples, rate, **settings: samples[:, None].repeat(width, 1)\n"
        "one, two, bound = make(1), make(2), partial(make(3), unused=1)\n"
    )
    keys = {key("one"), key("two"), key("bound")}
    Path("made/__init__.py").write_text("WIDTH = 2\n")
    assert len(keys | {key("one")}) == 4


def test_read_only_entries_are_deleted_where_the_system_refuses_to(sidlab, small, monkeypatch):
    unlink = os.unlink

    def as_on_windows(path, *, dir_fd=None):
        if not os.stat(path, dir_fd=dir_fd).st_mode & 0o200:
            raise PermissionError(13, "Access is denied")
        unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(os, "unlink", as_on_windows)
    sidlab("run", *small, "output=out")
    sidlab("run", *small, "noise.snr=[]", "output=out")
    assert len(list(Path("out/scores/FULL").iterdir())) == 1
    sidlab("cache", "prune")
    assert not Store().names()
