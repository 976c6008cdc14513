"""Following a job in MLflow, which is an optional extra, and is imported only when it is asked for."""
