"""What a job tells about itself: progress, step times, curves, a diagnosis and TensorBoard events."""
