# Only other kernels call this one, through _footnotes.pxd.
