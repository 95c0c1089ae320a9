"""What the numba kernels of every game need."""
