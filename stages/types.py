"""Array types, and the ranges that a part's settings are checked against when config is read."""

from typing import Annotated, Any

import numpy as np
from annotated_types import Ge, Gt, Interval
from numpy.typing import NDArray

Float32 = NDArray[np.float32]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Booleans = NDArray[np.bool_]
Texts = NDArray[np.str_]
Arrays = dict[str, NDArray[Any]]

# Every count has a limit, so that a slip of the keyboard is refused and does not fill the memory.
Count = Annotated[int, Interval(ge=1, le=1_000_000)]
SmallCount = Annotated[int, Interval(ge=1, le=1000)]
Mixtures = Annotated[int, Interval(ge=1, le=8192)]
Natural = Annotated[int, Interval(ge=0, le=1_000_000)]
SmallNatural = Annotated[int, Interval(ge=0, le=1000)]
Seed = Annotated[int, Interval(ge=0, le=2**63 - 1)]
Rate = Annotated[int, Interval(ge=2000, le=96000)]
Positive = Annotated[float, Gt(0)]
NonNegative = Annotated[float, Ge(0)]
Fraction = Annotated[float, Interval(ge=0, le=1)]
