"""From an experiment's scores to the files of its result folder."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sidlab.stages.evaluation.results import Results
from sidlab.stages.evaluation.tally import Tally
from sidlab.stages.reporting import breakdowns, layouts, plots, published
from sidlab.stages.reporting.cells import condition
from sidlab.stages.reporting.document import Block, bullets, document_files, section
from sidlab.stages.reporting.escaping import to_markdown
from sidlab.stages.reporting.open_set import measures, open_set_blocks, open_set_csv
from sidlab.stages.reporting.stored import stored_tables

SYNTHETIC = {
    "speech": "**The speech is synthetic.** These figures do not measure accuracy on real voices.",
    "noise": "**The noise is synthetic:** generated, not recorded.",
}
_STATISTICS = (
    "Intervals (a jackknife) and paired tests (sign flips, two-sided) resample speakers, each with all their "
    "trials over every noise and seed. P-values are not corrected for the number of comparisons. "
    "A tie for the best score is an error."
)


@dataclass(frozen=True)
class Report:
    title: str
    layout: Literal["mixtures", "mce", "multiband", "noise", "open_set"]
    baseline: str | None = None  # the first system, unless this one was run
    paper: bool = False  # show the paper's own figures beside ours
    introduction: str = ""  # Markdown
    ablation_of: str | None = None  # systems named "<this>-..." get a table of their own

    def __call__(self, results: Results) -> dict[str, bytes]:
        tally = Tally(results.trials, results.outcomes, verify=self.layout == "open_set")
        files = stored_tables(tally) | document_files(self._blocks(results, tally))
        files["metrics.json"] = _metrics(tally, results.systems)
        if self.layout == "open_set":
            files["open_set.csv"] = open_set_csv(tally)
        return files

    def _blocks(self, results: Results, tally: Tally) -> list[Block]:
        baseline = self.baseline if self.baseline and self.baseline in results.systems else results.systems[0]
        whole = self.ablation_of if self.ablation_of in results.systems else None
        ablated = [
            name for name in results.systems if whole and name.startswith(f"{whole}-") and name != baseline
        ]
        systems = [name for name in results.systems if name not in ablated]
        plotted = sorted(systems, key=lambda name: name != baseline)

        main = [
            *self._layout(results, tally, systems, baseline),
            *layouts.differences(tally, systems, baseline),
            *layouts.over_seeds(tally, results.systems),
            self._main_plot(results, tally, plotted),
        ]
        ablation: list[Block] = []
        if whole and ablated:
            ablation += [
                layouts.accuracies(tally, [whole, *ablated]),
                *layouts.differences(tally, ablated, whole),
            ]
        descriptions = [
            f"{name}: {results.descriptions[name]}"
            for name in results.systems
            if name in results.descriptions
        ]
        return [
            f"# {to_markdown(self.title)}",
            *_setting(results, tally),
            self.introduction.strip(),
            *section(
                "Open set", open_set_blocks(tally, plotted, baseline) if self.layout == "open_set" else []
            ),
            *section(
                "Results" if tally.enrolled.all() else "Closed set, without the strangers' trials", main
            ),
            *section(f"Ablation of {whole}", ablation),
            *section("MCE training", [plots.learning_curves(results.curves)] if results.curves else []),
            *section(
                "Selected cells", [plots.selected_cells(results.selection)] if results.selection else []
            ),
            *section("By noise", breakdowns.by_noise(tally, systems)),
            *section("By sex", breakdowns.by_sex(tally, systems)),
            *section("Fallbacks", breakdowns.fallbacks(tally, results.systems)),
            *section(
                "Confusions", [*breakdowns.confusions(tally, systems), plots.cumulative_match(tally, plotted)]
            ),
            *section("Split", [to_markdown(results.split)]),
            *section("Notes", bullets([*results.notes, _STATISTICS])),
            *section("Systems", bullets(descriptions)),
        ]

    def _layout(
        self, results: Results, tally: Tally, systems: Sequence[str], baseline: str
    ) -> Sequence[Block]:
        match self.layout:
            case "mixtures":
                return [
                    layouts.mixtures_table(tally, systems, results.mixtures, snr, self.paper)
                    for snr in tally.snrs
                ]
            case "mce":
                return [layouts.mce_table(tally, systems, baseline, snr, self.paper) for snr in tally.snrs]
            case "multiband":
                return [
                    layouts.accuracies(tally, systems),
                    *layouts.multiband_tables(tally, systems, baseline, self.paper),
                ]
            case "noise" | "open_set":
                return [layouts.accuracies(tally, systems)]

    def _main_plot(self, results: Results, tally: Tally, systems: Sequence[str]) -> Block:
        sizes = sorted((results.mixtures[name], name) for name in systems if name in results.mixtures)
        if self.layout == "mixtures" and sizes:
            theirs = published.ACCURACY_BY_MIXTURES if self.paper else {}
            return plots.against_mixtures(tally, {name: size for size, name in sizes}, theirs)
        return plots.against_snr(tally, systems)


def _setting(results: Results, tally: Tally) -> list[Block]:
    strangers = int((~tally.enrolled).sum())
    summary = (
        f"Corpus: {to_markdown(results.corpus)}. {len(results.trials.speakers)} enrolled speakers and "
        f"{len(tally.enrolled)} test utterances"
        + (f", of which strangers spoke {strangers}." if strangers else ".")
    )
    blocks: list[Block] = [summary]
    if results.synthetic_speech:
        blocks.append(SYNTHETIC["speech"])
    if results.synthetic_noise and tally.snrs != [None]:
        blocks.append(SYNTHETIC["noise"])
    return blocks


def _metrics(tally: Tally, systems: Sequence[str]) -> bytes:
    def key(*names: str) -> str:
        return "/".join(names).replace(".", "_").replace(" dB", "dB").replace(" ", "_")  # DVC splits at dots

    metrics = {}
    for system in systems:
        for name, snrs in tally.conditions.items():
            metrics[key(system, name)] = round(tally.counts(system, snrs).accuracy, 2)
        for snr in tally.snrs if tally.verification else ():
            for name, value in measures(tally, system, snr).items():
                if not math.isnan(value) and not name.endswith(("_low", "_high")):
                    metrics[key(system, condition(snr), name)] = round(value, 3)
    return (json.dumps(metrics, indent=2, ensure_ascii=False) + "\n").encode()
