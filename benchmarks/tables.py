"""Markdown tables, printed a row at a time."""

from collections.abc import Iterable

import numpy as np

from benchmarks.timing import Timing


def show(title: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    names = list(header)
    print(f"\n### {title}\n\n| {' | '.join(names)} |\n|{' --- |' * len(names)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def race(title: str, ours: Timing, others: Iterable[tuple[str, Timing]], tolerance: float) -> None:
    """Each toolkit's time, once its result is shown to be ours. A result of None cannot be compared."""

    def rows() -> Iterable[Iterable[object]]:
        yield "**sidlab**", ours.setting, f"{ours.seconds:.3f}", "1", ""
        for name, theirs in others:
            difference = "not comparable"
            if theirs.result is not None:
                np.testing.assert_allclose(theirs.result, ours.result, rtol=0, atol=tolerance, err_msg=name)
                difference = f"{np.abs(theirs.result - ours.result).max():.0e}"
            ratio = theirs.seconds / ours.seconds
            yield name, theirs.setting, f"{theirs.seconds:.3f}", f"{ratio:.1f}", difference

    show(title, ["", "setting", "seconds", "× sidlab's time", "largest difference"], rows())
