"""Fitting weights to counts, and packing them into a table. Import it late: it needs numpy, which is slow to load."""
