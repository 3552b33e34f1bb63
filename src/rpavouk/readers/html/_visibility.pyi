# Only other kernels call this one, through _visibility.pxd.
