"""Fitting weights to counts, and packing them into a table. It needs numpy, so it is imported only when it runs."""
