# Only other kernels call this one, through _wording.pxd.
