"""Measurements of speed and memory, each beside its baseline. Run them with `./run bench NAME`."""
