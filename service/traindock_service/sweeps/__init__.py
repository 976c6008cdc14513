"""Search for the best training options. A sweep's state is all in records, so any keeper can go on with it.

A sweep's record holds only the request. A trial is a job that succeeds with its standings, and makes no model. The
final is a new job with the best trial's standings and checkpoint, which it finishes.
"""
