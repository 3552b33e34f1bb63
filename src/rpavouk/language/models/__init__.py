"""What a model is: its files, the compiled table, and the cost of a word under it."""
