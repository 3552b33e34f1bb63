"""WARC files in and out, and building a corpus from archives, folders and files."""
