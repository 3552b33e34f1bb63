"""What is changed in a page before its outline is read."""
