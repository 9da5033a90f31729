"""Names for the array types that the mathematics passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Labels = NDArray[np.uint8]
Numbers = float | Floats | Ints  # of a function that works elementwise
