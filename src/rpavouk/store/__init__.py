"""The output folder: its files, and its state in SQLite. No other package has SQL for the state."""
