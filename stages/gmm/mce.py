"""Minimum classification error training, by generalised probabilistic descent."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sidlab.stages.features.frames import UtteranceFeatures
from sidlab.stages.gmm.bank import Bank
from sidlab.stages.gmm.model import Gmm
from sidlab.stages.gmm.statistics import Collector
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.runtime.progress import progress
from sidlab.stages.runtime.seeding import generator
from sidlab.stages.types import Arrays, Count, Floats, NonNegative, Positive, SmallCount

Token = tuple[int, Floats]  # a speaker's index, and frames

_VARIANCE_FLOOR = 0.1  # of a mixture's starting variance
_NEGLIGIBLE = 1e-3  # a smaller step is not worth a pass over the frames


@dataclass(frozen=True)
class Mce:
    epochs: SmallCount = 8
    patience: SmallCount = 3  # stop after this many epochs without fewer validation errors
    step: Positive = 10  # the first step; it falls linearly to 0
    gamma: Positive = 1
    eta: NonNegative = 8  # 0 takes the competitors' plain average
    competitors: Count | None = 3  # the best few, or everyone
    margin: NonNegative = 0
    crop_frames: Count | None = None  # train on random stretches of this length, not on whole utterances
    batch: Count = 1  # tokens that share one update
    # Factors on the step: for variances and weights against means, and for competitors against the speaker.
    variance_step: NonNegative = 1
    weight_step: NonNegative = 1
    competitor_step: NonNegative = 1

    def __call__(
        self,
        start: Arrays,
        speakers: Sequence[str],
        train: Sequence[UtteranceFeatures],
        validate: Sequence[UtteranceFeatures],
        seed: int,
    ) -> tuple[Arrays, Arrays]:
        """The models of the epoch with the fewest validation errors, and the learning curve."""
        models, rng = Gmm.of(start).unshared(), generator("mce", seed)
        bank, floor = Bank(models), _VARIANCE_FLOOR * models.variances
        tokens, held_out = _tokens(train, speakers), _tokens(validate, speakers)
        losses, errors = [self._losses(bank, self._crops(tokens, rng))[0].mean()], [_errors(bank, held_out)]
        best, kept = models.unshared(), 0
        with progress("MCE", self.epochs) as advance:
            for epoch in range(self.epochs):
                crops, total = self._crops(tokens, rng), 0.0
                shuffled = [crops[index] for index in rng.permutation(len(crops))]
                for done in range(0, len(crops), self.batch):
                    step = self.step * (1 - (epoch + done / len(crops)) / self.epochs)
                    total += self._descend(models, bank, floor, shuffled[done : done + self.batch], step)
                losses.append(total / len(crops))
                errors.append(_errors(bank, held_out))
                if errors[-1] <= errors[kept]:
                    best, kept = models.unshared(), epoch + 1
                if held_out and epoch + 1 - np.argmin(errors) >= self.patience:
                    break
                advance(1)
        curve = {"loss": losses, "errors": errors, "trials": len(held_out), "kept": kept}
        return best.arrays(), {name: np.array(values) for name, values in curve.items()}

    def loss(self, scores: Floats, speaker: int) -> tuple[float, Floats]:
        """The smoothed error of one token, and its derivative by each speaker's score."""
        order = np.argsort(-scores, kind="stable")
        rivals = order[order != speaker][: self.competitors]
        shares = np.exp(self.eta * (scores[rivals] - scores[rivals[0]]))
        rival = scores[rivals[0]] + np.log(shares.mean()) / self.eta if self.eta else scores[rivals].mean()
        loss = 0.5 + 0.5 * np.tanh(0.5 * self.gamma * (rival - scores[speaker] + self.margin))
        slopes = np.zeros_like(scores)
        slopes[rivals], slopes[speaker] = shares / shares.sum(), -1
        return float(loss), self.gamma * loss * (1 - loss) * slopes

    def _losses(self, bank: Bank, tokens: Sequence[Token]) -> tuple[Floats, Floats]:
        """Each token's loss, and their slopes as tokens × speakers."""
        each = thread_map(lambda token: self.loss(bank.mean_scores(token[1]), token[0]), tokens)
        return np.array([loss for loss, _ in each]), np.array([slopes for _, slopes in each])

    def _descend(self, models: Gmm, bank: Bank, floor: Floats, tokens: Sequence[Token], step: float) -> float:
        losses, slopes = self._losses(bank, tokens)
        sizes = -step * slopes * np.where(slopes > 0, self.competitor_step, 1)
        lengths = np.array([len(frames) for _, frames in tokens])
        for index, size in enumerate(sizes.T):
            if not len(used := np.flatnonzero(np.abs(size) > _NEGLIGIBLE)):
                continue
            model = models[index]  # views, so these updates are in place
            frames = np.concatenate([tokens[token][1] for token in used.tolist()])
            means, log_variances, log_weights = ascent(
                model, frames, (size / lengths)[used].repeat(lengths[used])
            )
            model.means[:] += means
            # The clip only guards against a wild step on an outlying frame.
            model.variances[:] *= np.exp(np.clip(self.variance_step * log_variances, -2, 2))
            np.maximum(model.variances, floor[index], out=model.variances)
            model.weights[:] *= np.exp(np.clip(self.weight_step * log_weights, -2, 2))
            model.weights[:] /= model.weights.sum()
            bank.replace(index, model)
        return float(losses.sum())

    def _crops(self, tokens: Sequence[Token], rng: np.random.Generator) -> Sequence[Token]:
        """An epoch's tokens: as many crops as would cover each utterance once."""
        if (length := self.crop_frames) is None:
            return tokens
        return [
            (speaker, frames[start : start + length])
            for speaker, frames in tokens
            for start in rng.integers(max(0, len(frames) - length) + 1, size=max(1, len(frames) // length))
        ]


def ascent(model: Gmm, frames: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """The gradient of the weighted log-likelihood by means, log variances and log weights, preconditioned.

    The means' part is multiplied by the variances, and the log variances' part is halved.
    """
    statistics = Collector(model)(frames, weights)
    excess = statistics.second / model.variances - statistics.counts[:, None]
    return statistics.first, excess / 4, statistics.counts - model.weights * weights.sum()


def _tokens(utterances: Sequence[UtteranceFeatures], speakers: Sequence[str]) -> list[Token]:
    index = {speaker: number for number, speaker in enumerate(speakers)}
    known = [one for one in utterances if one.speaker in index]
    return [(index[one.speaker], copy.values) for one in known for copy in one.copies()]


def _errors(bank: Bank, tokens: Sequence[Token]) -> int:
    return sum(thread_map(lambda token: int(bank.mean_scores(token[1]).argmax() != token[0]), tokens))
