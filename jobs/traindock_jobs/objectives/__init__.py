"""One module for each kind of label. Each has its loss, its probabilities and its metrics."""

import numpy as np
from numpy.typing import NDArray

Logits = NDArray[np.float32]  # a row for each image, and a column for each class
