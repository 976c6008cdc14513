"""Keep images that await labels, suggest their labels, and give the labelled ones to a dataset."""
