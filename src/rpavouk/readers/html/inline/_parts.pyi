# Only other kernels call this one, through _parts.pxd.
