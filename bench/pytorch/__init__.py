"""PyTorch's npu device on Foothill, beside its own CPU: operators, and whole steps of models."""
