import json
from collections import Counter
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from sidlab.stages.errors import SidlabError
from sidlab.stages.reporting.report import Report
from sidlab.stages.reporting.table import Table

LAYOUTS = ("mixtures", "mce", "multiband", "noise", "open_set", "channels")
FILES = {"accuracy.csv", "speakers.csv", "metrics.json", "report.md", "tables.tex"}


def records(files, name="accuracy.csv"):
    return Table.from_csv(files[name]).records()


def rows(files):
    """Every row of every table in the report."""
    lines = files["report.md"].decode().splitlines()
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]


def with_scores(results, change):
    outcomes = [replace(each, scores=Mock(return_value=change(each.scores()))) for each in results.outcomes]
    return replace(results, outcomes=tuple(outcomes))


@pytest.mark.usefixtures("unsaved_figures")
class TestTables:
    @pytest.mark.parametrize("layout", LAYOUTS)
    @pytest.mark.parametrize(
        "settings",
        [
            {"systems": ("FULL",), "snrs": (None,), "skill": 50},
            {"systems": ("CFR_3", "GMM_2"), "snrs": (-2.5,), "seeds": (0, 1), "mixtures": {"GMM_2": 2}},
            {"channels": ("room", "opus"), "snrs": (None, 10.0), "grid": True, "strangers": ("x",)},
            {"speakers": ("only",), "strangers": ("x",), "tests": 1},
        ],
    )
    def test_every_layout_takes_any_subset(self, make_results, layout, settings):
        results = with_scores(make_results(**settings), np.copy)
        files = Report("Title", layout, "FULL", paper=True, ablation_of=("ROBUST",))(results)
        assert {name for name in files if "/" not in name} == FILES | (
            {"open_set.csv"} if layout == "open_set" else set()
        )
        assert b"nan" not in files["report.md"]
        assert all(
            "." not in key and np.isfinite(value) for key, value in json.loads(files["metrics.json"]).items()
        )
        assert all(outcome.scores.call_count == 1 for outcome in results.outcomes)

    @pytest.mark.parametrize("grid", [False, True])
    def test_accuracy_matches_a_naive_count(self, make_results, grid):
        results = make_results(seeds=(10, 2), strangers=("x", "y"), grid=grid)
        trials, errors, fallbacks = Counter(), Counter(), Counter()
        for each in results.outcomes:
            for scores, speaker, noise, fell_back in zip(
                each.scores(), results.trials.spoken_by, each.noises, each.fallback, strict=True
            ):
                if speaker in results.trials.speakers:
                    key = each.system, each.seed, noise, each.snr or 0
                    trials[key] += 1
                    errors[key] += results.trials.speakers[scores.argmax()] != speaker
                    fallbacks[key] += fell_back
        found = records(Report("Title", "noise")(results))
        keys = [(row["system"], int(row["seed"]), row["noise"], float(row["snr"] or 0)) for row in found]
        assert keys == sorted(trials)
        for key, row in zip(keys, found, strict=True):
            assert [int(row[name]) for name in ("trials", "errors", "fallback")] == [
                trials[key],
                errors[key],
                fallbacks[key],
            ]
            assert float(row["accuracy"]) == pytest.approx(100 - 100 * errors[key] / trials[key], abs=0.0051)
            assert float(row["low"]) <= float(row["accuracy"]) <= float(row["high"])

    def test_a_tie_is_an_error_and_no_speaker_is_taken_for_themselves(self, make_results):
        files = Report("Title", "noise")(with_scores(make_results(), np.zeros_like))
        assert {row["accuracy"] for row in records(files)} == {"0.00"}
        assert ["s00", "s01", "6 of 6"] in rows(files)

    def test_error_reduction_is_the_mean_over_snrs_beside_the_papers(self, make_results):
        results = make_results(snrs=(20.0, 15.0, 10.0, 5.0), grid=True)
        files = Report("Title", "multiband", "FULL", paper=True)(results)
        errors = Counter()
        for row in records(files):
            errors[row["system"], row["snr"]] += int(row["errors"])
        reductions = [
            100 - 100 * errors["FRS+RSS", snr] / errors["FULL", snr] for snr in ("20", "15", "10", "5")
        ]
        table = {row[0]: row[3:] for row in rows(files)}
        assert table["20 dB"] == [f"{reductions[0]:.2f}", "32.33"]
        assert table["mean"] == [f"{np.mean(reductions):.2f}", "27.10"]
        assert b"another corpus" in files["report.md"]
        assert b"paper" not in Report("Title", "multiband")(results)["report.md"]

    def test_seeds_give_mean_and_spread(self, make_results):
        files = Report("Title", "mce", "MAP", paper=True)(
            make_results(("MAP", "MAP+MCE"), (None,), (0, 1, 2))
        )
        errors = [int(row["errors"]) for row in records(files) if row["system"] == "MAP+MCE"]
        row = rows(files)[3]
        assert row[:2] == ["MAP+MCE", f"{np.mean(errors):.1f} ± {np.std(errors, ddof=1):.1f}"]
        assert row[-2:] == ["12", "53.8"]

    def test_ablations_stand_apart(self, make_results):
        results = make_results(("FULL", "ROBUST", "ROBUST-fusion"))
        main, ablation = Report("Title", "noise", ablation_of=("ROBUST",))(results)["report.md"].split(
            b"## Ablation"
        )
        assert b"ROBUST-fusion" not in main
        assert b"ROBUST-fusion" in ablation
        assert b"above ROBUST" in ablation

    def test_twenty_systems_fit_the_plots(self, make_results):
        files = Report("Title", "noise")(make_results(tuple(f"v{index}" for index in range(20)), (5.0,)))
        assert len(json.loads(files["metrics.json"])) == 20

    def test_synthetic_data_is_declared(self, make_results):
        results, report = make_results(), Report("Title", "noise")
        assert report(results)["report.md"].count(b"is synthetic") == 2
        assert b"synthetic" not in report(replace(results, synthetic=()))["report.md"]

    def test_open_set_rates_match_a_naive_count(self, make_results):
        results = with_scores(
            make_results(("A",), (None,), strangers=tuple("vwxyz")), lambda scores: np.round(2 * scores) / 2
        )
        [row] = records(Report("Title", "open_set")(results), "open_set.csv")
        scores, truth = results.outcomes[0].scores(), np.repeat(np.arange(20), 6)
        enrolled, strangers = scores[:120].max(axis=1), scores[120:].max(axis=1)
        named = (scores[:120].argmax(axis=1) == truth) & (
            (scores[:120] == enrolled[:, None]).sum(axis=1) == 1
        )
        own = np.zeros(scores.shape, bool)
        own[np.arange(120), truth] = True

        def eer(targets, impostors):
            return min(max(np.mean(targets < at), np.mean(impostors >= at)) for at in np.unique(scores))

        expected = {
            "false_accepts": np.mean(strangers >= 2.5),
            "identified": np.mean(named & (enrolled >= 2.5)),
            "eer": eer(scores[own], scores[~own]),
            "open_set_eer": eer(enrolled, strangers),
        }
        assert {name: float(row[name]) / 100 for name in expected} == pytest.approx(expected, abs=1e-4)

    def test_strangers_alone_are_refused(self, make_results):
        results = make_results()
        with pytest.raises(SidlabError, match="enrolled"):
            Report("Title", "noise")(replace(results, trials=replace(results.trials, speakers=("nobody",))))


@pytest.mark.filterwarnings("ignore:Glyph")  # where no Korean font is installed
def test_awkward_names_are_drawn_and_every_byte_repeats(make_results, extras, awkward_names):
    systems = ("=1+1", "김화자", "_x", r"$\notmath$")
    results = make_results(systems, (None,), speakers=awkward_names, strangers=("x", "y"), **extras)
    report = Report("Title", "open_set")
    files = report(results)
    assert files == report(replace(results, outcomes=results.outcomes[::-1]))
    assert {row["system"] for row in records(files)} == set(systems)
    assert Table.from_csv(files["speakers.csv"]).header[8:] == sorted([*awkward_names, "x", "y"])
    figures = {"accuracy_snr", "cmc", "det", "identification", "mce_learning", "selection"}
    assert {name for name in files if name.startswith("figures/")} == {
        f"figures/{name}.{kind}" for name in figures for kind in ("png", "pdf")
    }
    assert not any(b"Matplotlib" in content or b"CreationDate" in content for content in files.values())
