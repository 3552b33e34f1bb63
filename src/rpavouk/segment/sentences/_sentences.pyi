# Only other kernels call this one, through _sentences.pxd.
