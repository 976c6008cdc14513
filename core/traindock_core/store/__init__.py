"""Store records and files in Redis and the bucket."""
