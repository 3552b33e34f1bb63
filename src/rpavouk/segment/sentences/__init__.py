"""The kernels that find where sentences end, and which dots belong to their words."""
