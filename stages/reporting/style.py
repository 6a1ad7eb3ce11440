"""How a report names, colours and sizes what it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

# These keep their colours and markers from one experiment to the next, as a paper draws on several.
_SHIPPED = (
    *("FULL", "CFR_2", "CFR_3", "CFR_4", "FRS_3", "LR_3", "FULL+RFS", "CFR+RFS", "FRS+RSS", "FRS+JOINT"),
    *("GMM", "ROBUST", "NEURAL", "CAMPP", "SVM", "IVECTOR", "MAP", "MAP+MCE", "MAP_2X"),
)


@dataclass(frozen=True)
class Style:
    systems: Sequence[str] = ()  # all that the report shows
    names: Mapping[str, str] = field(default_factory=dict)  # to show in place of the config's
    width_mm: float = 80
    height_mm: float = 40  # of each panel of a plot

    def name(self, system: str) -> str:
        return self.names.get(system, system)

    def number(self, system: str) -> int:
        """Which colour, marker and dash the system has in every figure."""
        if system in _SHIPPED:
            return _SHIPPED.index(system)
        taken = {_SHIPPED.index(name) for name in self.systems if name in _SHIPPED}
        free = (number for number in count() if number not in taken)
        return dict(zip((name for name in self.systems if name not in _SHIPPED), free, strict=False))[system]
