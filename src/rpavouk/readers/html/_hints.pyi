# Only other kernels call this one, through _hints.pxd.
