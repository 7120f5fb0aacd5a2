// Removed in CUDA 13. This lets the parse go on.
