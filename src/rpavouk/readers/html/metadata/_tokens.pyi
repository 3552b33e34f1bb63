# Only other kernels call this one, through _tokens.pxd.
