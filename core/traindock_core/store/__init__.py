"""Where records and files are kept: Redis, the bucket, and the views of both that every process uses."""
