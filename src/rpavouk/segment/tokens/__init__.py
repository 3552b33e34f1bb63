"""The kernels that find where each kind of token ends."""
