"""What child processes run. Each function joins a library to the bucket; none touches Redis."""
