"""A step is a frozen dataclass. Its fields are all that it depends on, so they make its key."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Self

from sidlab.pipeline.config.fingerprint import Keyed, description, fingerprint
from sidlab.stages.types import Arrays

Load = Callable[["Step"], Arrays]


@dataclass(frozen=True, eq=False)
class Step(Keyed):
    stage: ClassVar[str]

    @cached_property
    def key(self) -> str:
        return f"{self.stage}-{fingerprint(description(self))}"

    @cached_property
    def needs(self) -> list["Step"]:
        return list(_steps_among(getattr(self, field.name) for field in fields(self)))

    @property
    def batch(self) -> Hashable:
        """Steps with equal values are computed together."""
        return self.key

    def compute(self, load: Load) -> Arrays:
        raise NotImplementedError

    @classmethod
    def compute_together(cls, steps: Sequence[Self], load: Load) -> Iterable[Arrays]:
        return (step.compute(load) for step in steps)


@dataclass(frozen=True, eq=False)
class Inputs:
    """Steps that go together, with no entry of their own."""


def _steps_among(values: Iterable[Any]) -> Iterator[Step]:
    for value in values:
        if isinstance(value, Step):
            yield value
        elif isinstance(value, tuple):
            yield from _steps_among(value)
        elif isinstance(value, Inputs):
            yield from _steps_among(getattr(value, field.name) for field in fields(value))


def with_needs(steps: Iterable[Step], wanted: Callable[[Step], bool] = lambda _: True) -> list[Step]:
    """Each wanted step once, after the wanted steps that it needs."""
    seen, ordered = set(), []

    def visit(step: Step) -> None:
        if step.key not in seen:
            seen.add(step.key)
            if wanted(step):
                for need in step.needs:
                    visit(need)
                ordered.append(step)

    for step in steps:
        visit(step)
    return ordered
