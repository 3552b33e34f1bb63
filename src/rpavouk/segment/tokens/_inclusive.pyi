# Only other kernels call this one, through _inclusive.pxd.
