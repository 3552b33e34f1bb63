# Only other kernels call this one, through _dots.pxd.
