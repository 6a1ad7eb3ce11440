"""Scoring a gallery's cohort as strangers, after every change to its speakers."""

from dataclasses import replace

import numpy as np

from sidlab.stages.gallery.cohort import CONDITIONS, Cohort
from sidlab.stages.gallery.gallery import Gallery
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.scoring.calibration import ImpostorTrials, Normalisation, fit_to_impostors
from sidlab.stages.types import Booleans, Floats

_FOLDS = 5


def calibrated(gallery: Gallery) -> Gallery:
    """A model of format 1 has no impostors, and keeps the threshold that it came with."""
    found, offsets = _trials_and_offsets(gallery)
    if not found and not gallery.normalisation:
        return gallery
    if not found or not len((trials := ImpostorTrials.joined(found)).voices):  # all their speakers have left
        return replace(gallery, normalisation=None, strangers=None)
    normalisation, strangers = fit_to_impostors(trials, offsets)
    return replace(gallery, normalisation=normalisation, strangers=strangers)


def impostor_trials(gallery: Gallery, cohort: Cohort, columns: Booleans) -> ImpostorTrials:
    """The cohort's scores, where the gallery's speakers are these columns of a larger gallery's."""
    inputs = [
        [each for one in cohort for each in one.inputs[member]] for member in range(len(gallery.members))
    ]
    scores = np.full((len(cohort) * CONDITIONS, len(columns)), np.nan, np.float32)
    scores[:, columns] = gallery.raw_scores(inputs)
    return ImpostorTrials(
        scores.reshape(len(cohort), 2, 2, -1),
        np.unique([one.speaker for one in cohort], return_inverse=True)[1],
        np.array([one.bandwidths for one in cohort]),
        np.array([one.seconds for one in cohort]),
    )


def _trials_and_offsets(gallery: Gallery) -> tuple[list[ImpostorTrials], Floats | float]:
    """Voices that trained a small background model are no fair strangers, so their trials were stored.

    Those lack the speakers enrolled later. The whole cohort still shows which of them attract other voices.
    """
    if not gallery.impostors:
        return _of_the_cohort(gallery), 0
    later = np.isnan(gallery.impostors.scores).all(axis=(0, 1, 2))
    names = set(np.array(list(gallery.recordings))[later])
    if not (strangers := [one for one in gallery.cohort if one.speaker in names]):
        return [gallery.impostors], 0
    offsets = Normalisation.fit(ImpostorTrials.joined(_of_the_cohort(gallery))).offsets
    return [*_of_the_cohort(replace(gallery, cohort=strangers)), gallery.impostors], offsets * later


def _of_the_cohort(gallery: Gallery) -> list[ImpostorTrials]:
    """Each fold of the speakers leaves in turn, so that no back end has learnt from the voice it scores."""
    present = list(dict.fromkeys(sorted(one.speaker for one in gallery.cohort)))

    def of_fold(fold: int) -> ImpostorTrials:
        leaving = set(present[fold::_FOLDS])
        kept = np.array([name not in leaving for name in gallery.recordings])
        cohort = [one for one in gallery.cohort if one.speaker in leaving]
        if kept.sum() > 1:
            return impostor_trials(gallery.only(kept), cohort, kept)
        trials = impostor_trials(
            gallery, cohort, np.ones_like(kept)
        )  # a back end need not work for one speaker
        return replace(trials, scores=np.where(kept, trials.scores, np.nan))

    return thread_map(of_fold, range(min(_FOLDS, len(present))), "calibration")
