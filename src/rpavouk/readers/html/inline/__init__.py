"""Markup within a line that decides where words end and how they are spelt: raised text, boxes, initials."""
