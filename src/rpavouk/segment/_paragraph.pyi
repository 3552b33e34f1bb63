# Only other kernels call this one, through _paragraph.pxd.
