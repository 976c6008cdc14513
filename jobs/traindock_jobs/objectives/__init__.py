"""Each module here holds the loss, the probabilities and the metrics for one kind of label."""

import numpy as np
from numpy.typing import NDArray

Logits = NDArray[np.float32]  # a row for each image, and a column for each class
