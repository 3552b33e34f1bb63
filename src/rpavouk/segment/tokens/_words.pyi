# Only other kernels call this one, through _words.pxd.
