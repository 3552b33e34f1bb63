# Only other kernels call this one, through _names.pxd.
