"""Every operator beside PyTorch: `make bench` times them, and `make test-oracle` compares them."""
