# Only other kernels call this one, through _initials.pxd.
