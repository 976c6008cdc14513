"""Turn a profile's measurements into advice."""

from collections.abc import Iterator, Sequence

from traindock_core.entities import Advice, Point, ProfileSummary
from traindock_core.entities.profiles import Node, PrecisionShare


def advise(
    summary: ProfileSummary, points: Sequence[Point], nodes: Sequence[Node], shares: Sequence[PrecisionShare]
) -> list[Advice]:
    """Return advice on the model's precision, its batch size and streams, and its slowest layers."""
    return [*_on_precision(summary, nodes, shares), *_on_settings(summary, points), *_on_layers(nodes)]


def _on_precision(summary: ProfileSummary, nodes: Sequence[Node], shares: Sequence[PrecisionShare]) -> Iterator[Advice]:
    time_in = {one.precision: one.time_share for one in shares}
    if shares and "int8" not in time_in:
        mend = "Only its weights are, or this device ignores it." if summary.precision == "int8" else "Optimize it."
        yield Advice("no_int8", f"No layer runs in INT8. {mend}")
    elif shares and time_in["int8"] < 0.7:
        slowest = max((node for node in nodes if node.precision != "int8"), key=lambda node: node.milliseconds or 0)
        words = (
            f"{1 - time_in['int8']:.0%} of the time is in layers that do not run in INT8, the most in {slowest.name}."
        )
        yield Advice("partly_int8", f"{words} A larger max_accuracy_drop may let more be quantized.")
    if summary.precision == "fp16" and shares and "fp16" not in time_in:
        yield Advice("fp16_unused", "No layer runs in FP16 on this device: the file is smaller, and it is no faster.")
    kernels = [node.kernel for node in nodes if node.precision == "int8" and node.type == "Convolution"]
    if (
        kernels
        and summary.inference_device == "CPU"
        and not any(words in " ".join(kernels) for words in ("avx512", "amx", "vnni", "brgconv"))
    ):
        yield Advice("old_int8_kernels", f"INT8 runs here on {kernels[-1]}. A CPU with VNNI or AMX gains more from it.")


def _on_settings(summary: ProfileSummary, points: Sequence[Point]) -> Iterator[Advice]:
    best, quickest = summary.best, summary.quickest
    if summary.busy_cores:
        yield Advice(
            "disturbed", f"Other work kept {summary.busy_cores:g} cores busy. Measure again when it has ended."
        )
    if best is None:
        words = (
            f"No point has a p95 within {summary.max_latency_ms:g} ms. The nearest is {quickest.latency_ms_p95:.1f} ms."
        )
        yield Advice("latency_bound_missed", f"{words} Try a lower precision, a smaller image or another device.")
        return
    highest = max(points, key=lambda point: point.fps)
    if highest.fps > 1.1 * best.fps:
        words = f"The latency bound costs {1 - best.fps / highest.fps:.0%} of the throughput"
        yield Advice(
            "bound_costs",
            f"{words}: {_setting(highest)} gives {highest.fps:.0f} FPS at {highest.latency_ms_p95:.1f} ms.",
        )
    if best.fps > 1.1 * quickest.fps:
        gain = f"{best.fps / quickest.fps:.1f}× the throughput of {_setting(quickest)}"
        yield Advice("parallelism_helps", f"For many images, {_setting(best)} gives {gain}, which answers soonest.")
    sizes = {point.batch_size for point in points}
    if len(sizes) > 1 and best.batch_size == max(sizes):
        yield Advice("try_larger_batches", "The best point has the largest batch that was tried. Try larger ones.")
    elif len(sizes) > 1 and highest.fps < 1.05 * max(point.fps for point in points if point.batch_size == min(sizes)):
        yield Advice("batching_useless", "Larger batches add latency here, and under 5% of throughput.")
    if best.latency_ms_p99 > 2 * best.latency_ms_p50:
        ratio = best.latency_ms_p99 / best.latency_ms_p50
        yield Advice(
            "unsteady", f"The slowest calls take {ratio:.1f}× the median. Something else may be using the device."
        )


def _on_layers(nodes: Sequence[Node]) -> Iterator[Advice]:
    if (moving := sum(node.share or 0 for node in nodes if node.type in ("Reorder", "Convert", "Transpose"))) > 0.1:
        yield Advice("reordering", f"{moving:.0%} of the time goes on changing the layout or type of tensors.")
    for node in nodes:
        if (node.share or 0) > 0.1 and node.kernel.startswith("ref"):
            words = f"{node.name} ({node.type}) takes {node.share:.0%} of the time in a slow reference kernel."
            yield Advice("reference_kernel", words)
        elif (node.share or 0) > 0.3:
            yield Advice("dominant_layer", f"One layer, {node.name} ({node.type}), takes {node.share:.0%} of the time.")


def _setting(point: Point) -> str:
    return f"a batch of {point.batch_size} with {point.streams} stream{'s' * (point.streams > 1)}"
