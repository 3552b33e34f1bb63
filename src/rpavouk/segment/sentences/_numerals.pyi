# Only other kernels call this one, through _numerals.pxd.
