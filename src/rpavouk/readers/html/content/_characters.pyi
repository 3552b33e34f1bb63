# Only other kernels call this one, through _characters.pxd.
