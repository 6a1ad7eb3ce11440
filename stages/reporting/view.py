"""What every table of a report is made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sidlab.stages.evaluation.conditions import Columns, Condition
from sidlab.stages.evaluation.tally import Tally
from sidlab.stages.reporting.formatting import heading
from sidlab.stages.reporting.style import Style
from sidlab.stages.reporting.table import Cell, Row


@dataclass(frozen=True)
class View:
    """Some systems in some conditions."""

    tally: Tally
    systems: Sequence[str]
    baseline: str
    columns: Columns
    style: Style

    @property
    def others(self) -> list[str]:
        return [system for system in self.systems if system != self.baseline]

    @property
    def baseline_first(self) -> list[str]:
        return [self.baseline, *self.others]

    @property
    def header(self) -> Row:
        return ["system", *map(heading, self.columns)]

    def rows(
        self, systems: Sequence[str], cell: Callable[[str, Sequence[Condition]], Cell | str]
    ) -> list[Row]:
        return [
            [self.style.name(system), *(cell(system, conditions) for conditions in self.columns.values())]
            for system in systems
        ]
