"""The report on a trial list."""

from dataclasses import dataclass

import numpy as np

from sidlab.pipeline.steps.listed import Listed
from sidlab.pipeline.steps.report import Reported
from sidlab.pipeline.steps.step import Load
from sidlab.stages.evaluation.results import Results
from sidlab.stages.reporting.stored import split_table
from sidlab.stages.reporting.systems import caveats
from sidlab.stages.reporting.verification import verification_files
from sidlab.stages.scoring.trained import exact
from sidlab.stages.system import System
from sidlab.stages.types import Arrays


@dataclass(frozen=True, eq=False, kw_only=True)
class ReportedTrials(Reported):
    listed: Listed

    def compute(self, load: Load) -> Arrays:
        split = self.listed.split
        systems = {run.name: exact(s) if isinstance(s := run.system, System) else s for run in self.runs}
        results = Results(
            self.title,
            self.synthetic,
            self.split,
            self.trials,
            tuple(systems),
            tuple(outcome for run in self.runs for outcome in self._outcomes(run, load)),
            descriptions=self.descriptions,
            notes=(*self.notes, *caveats(systems, split)),
        )
        files = verification_files(self.report, results, split) | {"split.csv": split_table(split).csv()}
        return {name: np.frombuffer(content, np.uint8) for name, content in files.items()}
