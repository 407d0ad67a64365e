"""The variables that change a library's speed."""

# Inherited variables with these prefixes could favour one library, so workers do not get them.
TUNING_PREFIXES = (
    *("OMP_", "GOMP_", "KMP_", "MKL_", "OPENBLAS_", "DNNL_", "ONEDNN_", "ATEN_", "NPY_", "ORT_"),
    *("FOOTHILL_", "MALLOC_", "GLIBC_TUNABLES", "LD_PRELOAD", "TASK_QUEUE_ENABLE"),
)

# ONNX Runtime has no such switch, and keeps its widest vectors.
HOLD_TO_AVX2 = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "DNNL_MAX_CPU_ISA": "AVX2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
}

# Where PyTorch has no `out` and must allocate, it then reuses huge pages, and takes no page faults.
KEEP_MEMORY = (
    f"glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold={1 << 34}:glibc.malloc.hugetlb=1"
)
