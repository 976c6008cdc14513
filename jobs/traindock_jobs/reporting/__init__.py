"""Report on a job: its progress, step times, curves, a diagnosis and TensorBoard events."""
