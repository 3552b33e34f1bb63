"""Telling the language of a document, of its paragraphs and of the words in them."""
