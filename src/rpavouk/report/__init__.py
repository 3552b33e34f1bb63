"""Looking into a corpus: its figures, a page that shows them, and a concordance."""
