"""Choosing what each `auto` option of a training job becomes, and forecasting its time and memory."""
