# Only other kernels call this one, through _dictionary.pxd.
