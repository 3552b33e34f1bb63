# Only other kernels call this one: see _marking.pxd.
