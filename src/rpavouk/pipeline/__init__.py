"""The pure stages between a fetched document and its tagged text."""
