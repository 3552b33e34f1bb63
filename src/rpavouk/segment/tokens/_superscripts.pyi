# Only other kernels call this one, through _superscripts.pxd.
