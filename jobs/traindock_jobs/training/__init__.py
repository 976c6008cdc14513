"""The trainer is a library: it takes a spec, a dataset on disk and a device, and produces events and files.

Frozen layers run in torch, in floating point, so they need no preparation. INT8 would need calibration first, and ONNX
Runtime an export. A new head is not fitted first, as the last stage trains to a lower accuracy from a fitted head.
"""
