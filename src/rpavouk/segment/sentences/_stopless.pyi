# Only other kernels call this one, through _stopless.pxd.
