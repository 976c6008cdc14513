"""A model's card, as the Hugging Face hub reads it. It is derived at each download, and never stored."""
