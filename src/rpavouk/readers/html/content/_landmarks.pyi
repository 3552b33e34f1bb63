# Only other kernels call this one, through _landmarks.pxd.
