"""The output folder: the corpus files and the state that makes them resumable."""
