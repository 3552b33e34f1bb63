# Only other kernels call this one, through _relations.pxd.
