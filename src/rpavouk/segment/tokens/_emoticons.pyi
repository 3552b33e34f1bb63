# Only other kernels call this one, through _emoticons.pxd.
