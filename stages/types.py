"""Array types, and the ranges that a part's settings are checked against when config is read."""

from typing import Annotated, Any

import numpy as np
from annotated_types import Ge, Gt, Interval
from numpy.typing import NDArray

Float32 = NDArray[np.float32]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Booleans = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]

Count = Annotated[int, Ge(1)]
Mixtures = Annotated[int, Interval(ge=1, le=8192)]
Natural = Annotated[int, Ge(0)]
Positive = Annotated[float, Gt(0)]
NonNegative = Annotated[float, Ge(0)]
Fraction = Annotated[float, Interval(ge=0, le=1)]
