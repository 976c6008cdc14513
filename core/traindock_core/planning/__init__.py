"""Choose a value for each `auto` option of a training job, and forecast the job's time and memory."""
