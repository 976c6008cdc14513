"""Finished models: running, checking, quantizing, profiling and packing them. A library, like the trainer."""
