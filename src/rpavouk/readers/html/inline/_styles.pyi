# Only other kernels call this one, through _styles.pxd.
