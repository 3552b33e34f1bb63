# Only other kernels call this one, through _speech.pxd.
