# Only other kernels call this one, through _abbreviations.pxd.
