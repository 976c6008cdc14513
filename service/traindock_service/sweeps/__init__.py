"""Search for the best training options. A sweep's state is all in records, so any keeper can go on with it."""
