"""Stop training when validation no longer improves."""

from ..models.state import CheckpointState, Tensors


class EarlyStopping:
    """Keeps the best epoch's weights, by validation score and then by loss. It is off if `patience` is None."""

    def __init__(self, patience: int | None) -> None:
        self._patience = patience
        self.best_epoch = 0
        self._best = [-1.0, 0.0]
        self.best_weights: Tensors = {}

    def update(self, epoch: int, score: float, loss: float, weights: Tensors) -> None:
        """Record an epoch's validation result, and copy its weights if it is the best so far."""
        if self._patience and [score, -loss] > self._best:
            self.best_epoch, self._best = epoch, [score, -loss]
            self.best_weights = {name: value.to("cpu", copy=True) for name, value in weights.items()}

    def should_stop(self, epochs_done: int) -> bool:
        """Return whether `patience` epochs have passed since the best one."""
        return self._patience is not None and epochs_done - self.best_epoch >= self._patience

    def save(self, state: CheckpointState) -> None:
        """Put the best epoch, its result and its weights in a checkpoint."""
        state.tensors["best"] = self.best_weights
        state.values["best"] = [self.best_epoch, self._best]

    def restore(self, state: CheckpointState) -> None:
        """Take the best epoch, its result and its weights from a checkpoint."""
        self.best_weights = state.tensors.get("best", {})
        self.best_epoch, self._best = state.values["best"]
