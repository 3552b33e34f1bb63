# Only other kernels call this one, through _numbers.pxd.
