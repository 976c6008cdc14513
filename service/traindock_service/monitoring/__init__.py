"""Watch what endpoints answer: counts, drift, captured photos, feedback, shadows and retraining.

In a request: `serving` and `prediction_ids`. In a thread each of an API process: `capturing` and `shadowing`. In the
keeper: `arrivals`, `labels`, `backup`, `watching` and `retraining`. `normal`, `two_samples` and `drift` judge the
traffic by its signatures alone, and know no task. A model's baseline is in its `references.npz`.
"""
