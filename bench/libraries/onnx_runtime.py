"""ONNX Runtime: a one-operator model, with its inputs and output bound beforehand."""

import os
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from onnx import ModelProto, TensorProto, helper, numpy_helper
from onnxruntime.capi import onnxruntime_pybind11_state as errors

from bench.arena import Tensors
from bench.case import Case
from bench.dtypes import Array
from bench.libraries.base import Call, Interpreted

OPSET = 21
IR_VERSION = 10
NODES: dict[str, tuple[str, dict[str, Any]]] = {
    "sigmoid": ("Sigmoid", {}),
    "ceil": ("Ceil", {}),
    "fmod": ("Mod", {"fmod": 1}),
    "eq": ("Equal", {}),
    "isneginf": ("IsInf", {"detect_positive": 0}),
}
PREDICATES = ("Equal", "IsInf")


class OnnxRuntime(Interpreted):
    def __init__(self, modules: Path) -> None:
        super().__init__(modules)
        onnxruntime.disable_telemetry_events()
        first, *self._other_cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, [first])  # one thread to a core, as OpenMP's are bound

    def version(self) -> str:
        return str(onnxruntime.__version__)

    def bind(self, case: Case, tensors: Tensors) -> Call | None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = case.threads
        if self._other_cores:
            affinities = ";".join(str(core + 1) for core in self._other_cores)
            options.add_session_config_entry("session.intra_op_thread_affinities", affinities)
        model = _model(case, tensors).SerializeToString()
        try:
            session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except (errors.NotImplemented, errors.InvalidGraph):
            return None
        binding = session.io_binding()
        inputs = (tensors.out, *tensors.storages[1:]) if case.in_place else tensors.storages
        for value, array in zip(session.get_inputs(), inputs, strict=True):
            binding.bind_input(value.name, *_buffer(array))
        binding.bind_output(session.get_outputs()[0].name, *_buffer(tensors.out))
        return partial(session.run_with_iobinding, binding)


def _element_type(array: Array) -> int:
    return helper.np_dtype_to_tensor_dtype(array.dtype)


def _buffer(array: Array) -> tuple[object, ...]:
    return "cpu", 0, _element_type(array), array.shape, array.ctypes.data


def _model(case: Case, tensors: Tensors) -> ModelProto:
    """ONNX has neither strides nor promotion, so Transpose, Slice and Cast nodes stand in."""
    nodes: list[Any] = []
    constants: list[TensorProto] = []

    def node(kind: str, *inputs: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(kind, inputs, [f"value{len(nodes)}"], **attributes))
        return str(nodes[-1].output[0])

    def constant(value: Array) -> str:
        constants.append(numpy_helper.from_array(value, f"constant{len(constants)}"))
        return constants[-1].name

    def declare(name: str, array: Array) -> Any:
        return helper.make_tensor_value_info(name, _element_type(array), array.shape)

    inputs = [declare(f"input{i}", storage) for i, storage in enumerate(tensors.storages)]
    values = [value.name for value in inputs]
    view = case.inputs[0]
    if case.layout == "transposed":
        values[0] = node("Transpose", values[0])
    elif view.storage_shape != view.shape:
        step = view.strides[1]
        start_end_axis_step = (view.offset, view.offset + view.shape[1] * step, 1, step)
        values[0] = node(
            "Slice", values[0], *(constant(np.array([i])) for i in start_end_axis_step)
        )

    kind, attributes = NODES[case.op]
    out_type = _element_type(tensors.out)
    if kind == "Equal":
        values.append(constant(np.array(tensors.scalar, tensors.inputs[0].dtype)))
    if kind not in PREDICATES:
        for i, array in enumerate(tensors.inputs):
            if array.dtype != tensors.out.dtype:
                values[i] = node("Cast", values[i], to=out_type)
    result = node(kind, *values, **attributes)
    if kind in PREDICATES and out_type != TensorProto.BOOL:
        result = node("Cast", result, to=out_type)

    graph = helper.make_graph(nodes, case.op, inputs, [declare(result, tensors.out)], constants)
    opsets = [helper.make_opsetid("", OPSET)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=IR_VERSION)
