# Only other kernels call this one, through _marking.pxd.
