# Only other kernels call this one, through _addresses.pxd.
