"""What MPS and DirectML have in common: they tell the memory in use, and keep no peak."""

from abc import abstractmethod

from .interface import Device


class SampledDevice(Device):
    _peak = 0

    @abstractmethod
    def memory_once_idle(self) -> int:
        """Wait for all that is queued, and give the bytes in use."""

    def synchronize(self) -> None:
        self._peak = max(self._peak, self.memory_once_idle())  # the clock comes here after each part of a step

    def take_peak_memory(self) -> int:
        self.synchronize()
        peak, self._peak = self._peak, 0
        return peak
