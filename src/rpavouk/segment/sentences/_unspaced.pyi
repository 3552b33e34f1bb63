# Only other kernels call this one, through _unspaced.pxd.
