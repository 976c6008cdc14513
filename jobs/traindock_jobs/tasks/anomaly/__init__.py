"""Learn from good parts alone, as PatchCore does (Roth and others, 2022), and show where a part is unlike them."""
