"""Keep images that await labels, suggest their labels, and give the labelled ones to a dataset.

The contents are a log of changes. A change that is large, or has files, is a pack: a folder in the bucket that the
change's record names. `traindock_core.store.inbox_contents` replays the log.
"""
