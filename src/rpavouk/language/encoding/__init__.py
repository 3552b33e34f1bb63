"""Telling the encoding of bytes."""
