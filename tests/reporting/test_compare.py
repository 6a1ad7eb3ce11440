import csv
import re

import numpy as np
import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting.compare import compare, outside_results

NAMES = ("old", "new")
FORMAT_1 = b"""system,seed,snr,utterances,tests,noises,count,a,b,c,d,e,f
FULL,0,,30,x1,x2,trials,5,5,5,5,5,5
FULL,0,,30,x1,x2,errors,%s
"""


def squeezed(a, b):
    return re.sub(" +", " ", compare(a, b, NAMES))


def test_format_1_opens_and_gives_the_exact_p_value():
    a, b = ({"speakers.csv": FORMAT_1 % errors} for errors in (b"2,2,2,2,2,2", b"1,1,1,1,1,1"))
    assert "| FULL | clean | 60.0 | 80.0 | +20.0 | 0.031 | yes |" in squeezed(a, b)  # 2 of 2⁶ swaps


def test_config_changes_are_flattened(make_files):
    a = make_files() | {"config.yaml": b"ubm: {mixtures: 32, r: 16}\nsnr: [5, 10]\nparts: [{x: 1}]"}
    b = make_files() | {
        "config.yaml": b"ubm: {mixtures: 64, r: 16.0}\nsnr: [5]\nparts: [{x: null}]\nnew: true"
    }
    text = squeezed(a, b)
    for line in (
        "| ubm.mixtures | 32 | 64 |",
        "| snr | [5, 10] | [5] |",
        "| parts.0.x | 1 | null |",
        "| new | – | true |",
    ):
        assert line in text
    assert "ubm.r" not in text
    assert "Not shown: 8 of 8 comparisons" in text


def test_only_real_gains_are_significant(make_files):
    assert "| no |" not in squeezed(make_files(), make_files(skill=4))
    assert "| yes |" not in squeezed(make_files(), make_files(skill=2.51))


def test_other_trials_get_no_test(make_files):
    text = squeezed(make_files(), make_files(tests=5))
    assert "The trials differ" in text
    assert "significant" not in text.lower()


def test_other_differences_are_stated(make_files):
    text = squeezed(make_files(), make_files(systems=("FULL",), snrs=(20.0, 0.0), seeds=(0, 1), grid=True))
    for note in (
        "other noises",
        "[0] in A and [0, 1] in B",
        "Only in A: FRS+RSS; clean; 5 dB.",
        "Only in B: 0 dB.",
    ):
        assert note in text
    assert "no condition in common" in squeezed(make_files(), make_files(snrs=(0.0,)))


def test_without_a_common_system_each_meets_each(make_files):
    text = squeezed(make_files(), make_files(systems=("X", "Y"), snrs=(None,)))
    assert len(re.findall(r"\| (FULL|FRS\+RSS) \| [XY] \| clean", text)) == 4


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("provenance.json", b'{"format": 3}', "format 3.*upgrade sidlab"),
        ("provenance.json", b"[]", "provenance.json of new is damaged"),
        ("config.yaml", b"a: [", "config.yaml of new is damaged"),
        ("speakers.csv", b"", "speakers.csv of new is damaged"),
        ("speakers.csv", FORMAT_1 % b"1,1", "speakers.csv of new is damaged"),
        ("speakers.csv", FORMAT_1 % b"9,1,1,1,1,1", "speakers.csv of new is damaged"),
    ],
)
def test_newer_or_damaged_files_are_refused(make_files, file, content, message):
    good = make_files() | {"config.yaml": b"a: 1"}
    with pytest.raises(SidlabError, match=message):
        compare(good, good | {file: content}, NAMES)


def matrix(results):
    lines = [["utterance", "noise", "snr", *results.trials.speakers]]
    for each in results.outcomes:
        for utterance, noise, scores in zip(
            results.trials.utterances, each.noises, each.scores(), strict=True
        ):
            lines.append([utterance, noise, "" if each.snr is None else str(each.snr), *map(str, scores)])
    return lines


def save(lines, folder, encoding="utf-8", **dialect):
    with (folder / "theirs.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(lines)
    return folder / "theirs.csv"


@pytest.mark.parametrize("grid", [False, True])
def test_an_outside_matrix_in_any_order_gives_our_tables(
    make_results, make_files, awkward_names, tmp_path, grid
):
    settings = {"systems": ("theirs",), "speakers": awkward_names, "strangers": ("x",), "grid": grid}
    results, random = make_results(**settings), np.random.default_rng(0)
    lines = np.array(matrix(results))
    lines[lines == "=1+1"] = "'=1+1"
    lines[1:] = random.permutation(lines[1:])
    with_index = np.column_stack([["", *range(len(lines) - 1)], random.permutation(lines, axis=1)])
    assert outside_results(save(with_index, tmp_path), results.trials) == make_files(**settings)


def test_a_spreadsheets_matrix_with_tiny_scores(make_results, make_files, tmp_path):
    settings = {"systems": ("theirs",), "speakers": ("001", "002", "010"), "snrs": (None,)}
    results = make_results(**settings)
    lines = [
        [line[0], *(f"{float(cell) * 1e-200}".replace(".", ",") for cell in line[3:])]
        for line in matrix(results)[1:]
    ]
    path = save([["Utterance", "1", "2", "10"], *lines, [""] * 4], tmp_path, "utf-8-sig", delimiter=";")
    assert outside_results(path, results.trials) == make_files(**settings)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda lines: lines[:-1], r"missing rows: s19-5 \(street 5 dB\)"),
        (lambda lines: [*lines, lines[1]], r"repeated rows: s00-0 \(clean\)"),
        (lambda lines: [line[:-1] for line in lines], "missing columns: s19"),
        (lambda lines: [[*line, "extra"] for line in lines], "unknown columns: extra"),
        (lambda lines: [*lines[:-1], [*lines[-1][:-1], "inf"]], "not finite numbers: s19-5 .* against s19"),
        (lambda lines: [*lines[:-1], lines[-1][:-2]], "not finite numbers: s19-5 .* against s18"),
        (lambda lines: [*lines[:-1], [*lines[-1], "1"]], "longer than the header: s19-5"),
        (lambda lines: [*lines, ["other", *lines[1][1:]]], "not tests: other"),
        (lambda lines: [*lines, ["s00-0", "car", "", *lines[1][3:]]], "does not suit.*s00-0"),
        (lambda lines: lines[:1], "has no scores"),
        (lambda lines: [], "no header that names utterance"),
    ],
)
def test_a_bad_matrix_is_refused_by_name(make_results, tmp_path, spoil, message):
    results = make_results(("theirs",), grid=True)
    with pytest.raises(SidlabError, match=f"(?s)theirs.csv.*{message}"):
        outside_results(save(spoil(matrix(results)), tmp_path), results.trials)


def test_an_unreadable_matrix_is_refused(make_results, tmp_path):
    for path in tmp_path / "absent.csv", save([["utterance"]], tmp_path, "utf-16"):
        with pytest.raises(SidlabError, match=r"Cannot read.*UTF-8"):
            outside_results(path, make_results().trials)


def test_a_system_on_one_side_takes_one_row_and_the_list_of_files_none(make_files):
    a, b = make_files(), make_files()
    a |= {
        "config.yaml": b"system: {X: {k: 1}, Y: {k: 1, m: 2}}",
        "provenance.json": b'{"format": 2, "files": ["p"]}',
    }
    b |= {"config.yaml": b"system: {X: {k: 2}}", "provenance.json": b'{"format": 2, "files": ["q"]}'}
    rows = re.findall(r"^\| (?:system\.|files).*", squeezed(a, b), re.MULTILINE)
    assert rows == ["| system.X.k | 1 | 2 |", "| system.Y | defined | – |"]
