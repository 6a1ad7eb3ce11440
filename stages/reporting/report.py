"""From an experiment's scores to the files of its result folder."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

from annotated_types import Interval

from sidlab.stages.errors import SidlabError
from sidlab.stages.evaluation.conditions import MEAN, Condition, channel_columns, columns_of, metric_key
from sidlab.stages.evaluation.results import Results
from sidlab.stages.evaluation.statistics import error_reduction
from sidlab.stages.evaluation.tally import Tally
from sidlab.stages.reporting import breakdowns, layouts, plots, published
from sidlab.stages.reporting.document import Block, bullets, latex_files, markdown_files, section
from sidlab.stages.reporting.escaping import to_markdown
from sidlab.stages.reporting.latex import as_label
from sidlab.stages.reporting.open_set import measures, open_set_csv, open_set_plots, open_set_tables
from sidlab.stages.reporting.outside import ScoreFiles, paths_of, with_outside
from sidlab.stages.reporting.stored import stored_tables
from sidlab.stages.reporting.style import Style
from sidlab.stages.reporting.view import View

_OPEN_SET, _RESULTS, _CLOSED_SET = "Open set", "Results", "Closed set, without the strangers' trials"
FIRST_SECTIONS = (_OPEN_SET, _RESULTS, _CLOSED_SET)
SYNTHETIC = {
    "speech": "**The speech is synthetic.** These figures do not measure accuracy on real voices.",
    "noise": "**The noise is synthetic:** generated, not recorded.",
    "channel": "**The rooms and microphones are synthetic:** generated, not measured.",
}
_STATISTICS = (
    "Intervals (a jackknife) and paired tests (sign flips, two-sided) resample speakers, each with all their "
    "trials over every noise and seed. P-values are not corrected for the number of comparisons. "
    "A tie for the best score is an error."
)


@dataclass(frozen=True)
class Report:
    title: str
    layout: Literal["mixtures", "mce", "multiband", "noise", "open_set", "channels"]
    baseline: str | None = None  # the first system, unless this one was run
    paper: bool = False  # show the paper's own figures beside ours
    introduction: str = ""  # Markdown
    ablation_of: tuple[str, ...] = ()  # systems named "<one of these>-..." get a table of their own
    introduction_for: Mapping[str, str] = field(default_factory=dict)  # by a word of the corpus's title
    outside: Mapping[str, ScoreFiles] = field(default_factory=dict)  # other toolkits' systems, by name
    names: Mapping[str, str] = field(default_factory=dict)  # what tables and plots call each system
    captions: Mapping[str, str] = field(default_factory=dict)  # of LaTeX tables, by the table's name
    label: str | None = None  # tables are labelled tab:<this>:<name>; None is from the corpus and title
    width_mm: Annotated[float, Interval(ge=50, le=300)] = 80  # of plots and compact tables
    height_mm: Annotated[float, Interval(ge=25, le=200)] = 40  # of each panel of a plot
    figures: bool = True

    def __post_init__(self) -> None:
        if self.label is not None and self.label != as_label(self.label):
            raise SidlabError(f"label cannot be {self.label!r}: use lower-case letters, digits and hyphens.")

    @property
    def files(self) -> list[Path]:
        """Keyed by their content."""
        return [path for files in self.outside.values() for path in paths_of(files)]

    def style(self, systems: Sequence[str]) -> Style:
        return Style(systems, self.names, self.width_mm, self.height_mm)

    def introductions(self, corpus: str) -> list[str]:
        fitting = (
            text for word, text in self.introduction_for.items() if word.casefold() in corpus.casefold()
        )
        return [text.strip() for text in (self.introduction, *fitting)]

    def latex(self, blocks: Sequence[Block], results: Results) -> dict[str, bytes]:
        label = self.label or as_label(f"{results.corpus.partition(' ')[0]} {self.title}")
        synthetic = " and ".join(results.synthetic)
        source = f"Corpus: {results.corpus}." + (f" Synthetic {synthetic}." if synthetic else "")
        return latex_files(blocks, self.width_mm, label, source, self.captions)

    def __call__(self, results: Results) -> dict[str, bytes]:
        results = with_outside(results, self.outside)
        tally = Tally(results.trials, results.outcomes, verify=self.layout == "open_set")
        baseline = self.baseline if self.baseline and self.baseline in results.systems else results.systems[0]
        columns = (channel_columns if self.layout == "channels" else columns_of)(tally.conditions)
        view = View(tally, results.systems, baseline, columns, self.style(results.systems))
        blocks = self._blocks(results, view)

        files = stored_tables(tally) | markdown_files(blocks) | self.latex(blocks, results)
        files["metrics.json"] = _metrics(view)
        if self.layout == "open_set":
            files["open_set.csv"] = open_set_csv(tally)
        return files

    def _blocks(self, results: Results, whole: View) -> list[Block]:
        tally, style = whole.tally, whole.style
        ablations = {
            system: [name for name in whole.others if name.startswith(f"{system}-")]
            for system in self.ablation_of
            if system in results.systems
        }
        ablated = {name for names in ablations.values() for name in names}
        view = replace(whole, systems=[name for name in results.systems if name not in ablated])
        drawn = self.figures

        main = [
            *self._tables(results, view),
            *layouts.differences(view),
            *layouts.over_seeds(whole),
            *(self._plots(results, view) if drawn else []),
        ]
        open_set: list[Block] = []
        if self.layout == "open_set":
            open_set += [*open_set_tables(view), *(open_set_plots(view) if drawn else [])]
        descriptions = [
            f"{style.name(name)}: {results.descriptions[name]}"
            for name in results.systems
            if name in results.descriptions
        ]
        return [
            f"# {to_markdown(self.title)}",
            _summary(results, tally),
            *(SYNTHETIC[kind] for kind in results.synthetic),
            *self.introductions(results.corpus),
            *section(_OPEN_SET, open_set),
            *section(_RESULTS if tally.enrolled.all() else _CLOSED_SET, main),
            *(
                block
                for system, names in ablations.items()
                if names
                for block in self._ablation(replace(whole, systems=[system, *names], baseline=system))
            ),
            *section("MCE training", plots.learning_curves(results.curves, style) if drawn else []),
            *section(
                "Reliable frames and bands",
                [plots.reliability_mask(results.selection, style)] if drawn and results.selection else [],
            ),
            *section("By noise", breakdowns.by_noise(view)),
            *section("By sex", breakdowns.by_sex(view)),
            *section("Fallbacks", breakdowns.fallbacks(whole)),
            *section(
                "Confusions",
                [
                    *breakdowns.confusions(view),
                    *(plots.cumulative_match(tally, view.baseline_first, style) if drawn else []),
                ],
            ),
            *section("Split", [to_markdown(results.split)]),
            *section("Notes", bullets([*results.notes, _STATISTICS])),
            *section("Systems", bullets(descriptions)),
        ]

    def _tables(self, results: Results, view: View) -> Sequence[Block]:
        conditions = view.tally.conditions
        match self.layout:
            case "mixtures":
                return [
                    layouts.mixtures_table(view, results.mixtures, each, self.paper) for each in conditions
                ]
            case "mce":
                return [layouts.mce_table(view, each, self.paper) for each in conditions]
            case "multiband":
                return [layouts.accuracies(view), *layouts.multiband_tables(view, self.paper)]
            case "channels":
                return [layouts.channels_table(view), *layouts.beyond_the_mean(view)]
            case "noise" | "open_set":
                return [layouts.accuracies(view)]

    def _ablation(self, view: View) -> list[Block]:
        whole = view.style.name(view.baseline)
        name, of = f"ablation_{as_label(view.baseline)}", f" in the ablation of {whole}"
        table = (layouts.channels_table if self.layout == "channels" else layouts.accuracies)(view, name, of)
        return section(f"Ablation of {whole}", [table, *layouts.differences(view, f"{name}_differences", of)])

    def _plots(self, results: Results, view: View) -> Sequence[Block]:
        def measure(system: str, conditions: Sequence[Condition]) -> plots.Point:
            return plots.point(view.tally.counts(system, conditions))

        sizes = sorted((results.mixtures[name], name) for name in view.systems if name in results.mixtures)
        if self.layout == "mixtures" and len({size for size, _ in sizes}) > 1:
            theirs = published.ACCURACY_BY_MIXTURES if self.paper else {}
            return plots.against_mixtures(
                view.tally, {name: size for size, name in sizes}, theirs, view.style
            )
        caption = "Accuracy in each condition, with 95% intervals."
        drawn = view.baseline_first, measure, view.style
        if self.layout == "channels" and len(view.tally.conditions) > 1:
            return plots.against_columns("accuracy_channels", caption, view.columns, *drawn)
        return plots.against_conditions("accuracy_snr", caption, view.tally.conditions, *drawn)


def _summary(results: Results, tally: Tally) -> str:
    strangers = int((~tally.enrolled).sum())
    return (
        f"Corpus: {to_markdown(results.corpus)}. {len(results.trials.speakers)} enrolled speakers and "
        f"{len(tally.enrolled)} test utterances"
        + (f", of which strangers spoke {strangers}." if strangers else ".")
    )


def _metrics(view: View) -> bytes:
    tally, metrics = view.tally, {}
    mean = view.columns.get(MEAN)
    for system in view.systems:
        for name, conditions in (columns_of(tally.conditions) | ({MEAN: mean} if mean else {})).items():
            metrics[metric_key(system, name)] = round(tally.counts(system, conditions).accuracy, 2)
        if mean and system != view.baseline:
            reduction = error_reduction(tally.counts(view.baseline, mean), tally.counts(system, mean))
            metrics[metric_key(system, MEAN, "error_reduction")] = round(reduction, 2)
        for condition in tally.conditions if tally.verification else ():
            for name, value in measures(tally, system, condition).items():
                if not name.endswith(("_low", "_high")):
                    metrics[metric_key(system, str(condition), name)] = round(value, 3)
    known = {key: value for key, value in metrics.items() if not math.isnan(value)}
    return (json.dumps(known, indent=2, ensure_ascii=False) + "\n").encode()
