"""What is in a corpus: its figures, and a page that shows them."""
