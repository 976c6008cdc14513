"""Read the graph that OpenVINO executes after its fusions, with each layer's time and precision."""

import time
from collections import Counter, defaultdict

from traindock_core.entities.profiles import Edge, Node, PrecisionShare

from .throughput_grid import ProfileTarget

_PRECISIONS = {"f32": "fp32", "f16": "fp16", "i8": "int8", "u8": "int8", "i32": "int32", "i64": "int64"}
_NOT_LAYERS = ("Const", "Constant", "Input", "Output", "Parameter", "Result")


def executed_graph(target: ProfileTarget, batch_size: int, seconds: float) -> tuple[list[Node], list[Edge]]:
    """Run the model for about `seconds`, and return its timed layers and their edges, leaving out the weights.

    It runs with one stream, and apart from the throughput grid, because timing each layer slows the model.
    """
    compiled = target.compiled(batch_size, 1, PERF_COUNT=True)
    request = compiled.create_infer_request()
    request.set_input_tensor(target.noise(batch_size))
    deadline = time.perf_counter() + seconds
    runs = 0
    while runs < 5 or time.perf_counter() < deadline:
        request.infer()
        runs += 1
    counted = {one.node_name: one for one in request.profiling_info if one.status.name == "EXECUTED"}
    times = {name: 1000 * one.real_time.total_seconds() for name, one in counted.items()}
    total = sum(times.values()) or 1
    try:
        operations = compiled.get_runtime_model().get_ordered_ops()
    except RuntimeError:  # an NPU does not show its graph
        operations = []
    nodes: dict[str, Node] = {}
    edges = []
    for operation in operations:
        name = operation.get_friendly_name()
        facts = {key: str(value.value) for key, value in operation.get_rt_info().items()}
        kind = facts.pop("layerType", operation.get_type_name())
        sources = [one.get_source_output().get_node().get_friendly_name() for one in operation.inputs()]
        sources = [source for source in dict.fromkeys(sources) if source in nodes]
        if not sources and operation.get_type_name() != "Parameter":
            continue
        precision = facts.pop("runtimePrecision", "unknown")
        spent = times.get(name) if kind not in _NOT_LAYERS else None
        facts.pop("execTimeMcs", None)
        nodes[name] = Node(
            name=name,
            type=kind,
            precision=_PRECISIONS.get(precision, precision),
            milliseconds=spent and round(spent, 4),
            share=spent and round(spent / total, 5),
            kernel=facts.pop("primitiveType", ""),
            shape=[side.get_min_length() for side in operation.get_output_partial_shape(0)]
            if operation.outputs()
            else [],
            original_layers=list(filter(None, facts.pop("originalLayersNames", "").split(","))),
            attributes=facts,
        )
        edges += [Edge(source, name) for source in sources]
    return list(nodes.values()), edges


def precision_shares(nodes: list[Node]) -> list[PrecisionShare]:
    """Return each precision's share of the layers and of the time."""
    layers = Counter(node.precision for node in nodes if node.milliseconds is not None)
    times: defaultdict[str, float] = defaultdict(float)
    for node in nodes:
        times[node.precision] += node.milliseconds or 0
    total = sum(times.values()) or 1
    return [
        PrecisionShare(
            precision=name,
            layers=count,
            layer_share=round(count / layers.total(), 4),
            time_share=round(times[name] / total, 4),
        )
        for name, count in layers.most_common()
    ]
