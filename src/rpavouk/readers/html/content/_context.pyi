# Only other kernels call this one, through _context.pxd.
