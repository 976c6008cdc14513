"""The keeper runs the background duties that belong to no request or worker. Two keepers can safely run at once."""
