"""Turn a stored dataset into batches: sampling, decoding, augmentation and cached features."""
