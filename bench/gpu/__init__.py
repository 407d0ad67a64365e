"""The CUDA back end beside PyTorch on a GPU."""
