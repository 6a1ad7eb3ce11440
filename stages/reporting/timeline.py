"""Who speaks when, as NIST's RTTM and as a picture."""

from collections.abc import Sequence
from pathlib import PurePath

from sidlab.stages.gallery.gallery import UNKNOWN
from sidlab.stages.gallery.timeline import Turn
from sidlab.stages.reporting.drawing import canvas, picture
from sidlab.stages.reporting.kaldi import field
from sidlab.stages.runtime.progress import printable

Timelines = Sequence[tuple[str, Sequence[Turn]]]  # by the recording's path

_WIDTH_MM, _ROW_MM, _MARGINS_MM = 170, 5, 20


def rttm(timelines: Timelines) -> str:
    """A recording goes by its file's stem, unless two would then share a name."""
    stems = [PurePath(path).stem for path, _ in timelines]
    names = stems if len(set(stems)) == len(stems) else [path for path, _ in timelines]
    return "".join(
        f"SPEAKER {field(name)} 1 {turn.start:.3f} {turn.end - turn.start:.3f} <NA> <NA> "
        f"{field(turn.speaker)} <NA> <NA>\n"
        for name, (_, turns) in zip(names, timelines, strict=True)
        for turn in turns
    )


def drawn(timelines: Timelines, extension: str) -> bytes:
    """A panel for each recording, with a row for each speaker in it."""
    speakers = [list(dict.fromkeys(turn.speaker for turn in turns)) for _, turns in timelines]
    heights = [_MARGINS_MM + _ROW_MM * len(own) for own in speakers]
    with canvas(_WIDTH_MM, sum(heights)) as figure:
        figure.set_layout_engine("constrained")
        panels = figure.subplots(len(timelines), squeeze=False, height_ratios=heights)[:, 0]
        for axes, (path, turns), names in zip(panels, timelines, speakers, strict=True):
            for row, name in enumerate(names):
                spans = [(turn.start, turn.end - turn.start) for turn in turns if turn.speaker == name]
                axes.broken_barh(spans, (row - 0.35, 0.7), color="0.6" if name == UNKNOWN else f"C{row}")
            axes.set_yticks(range(len(names)), list(map(printable, names)))
            axes.set(
                title=printable(path),
                xlabel="Time (s)",
                xlim=(0, None),
                ylim=(max(1, len(names)) - 0.5, -0.5),
            )
        return picture(figure, "timeline", "").formats[extension]
