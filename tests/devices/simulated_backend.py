"""A torch backend, `simulated`, that computes with the CPU's kernels and refuses what a card refuses.

Its tensors are ordinary ones of torch's PrivateUse1 device. Importing this changes torch for the rest of the process.
"""

import weakref
from collections import deque
from contextlib import contextmanager
from functools import cache, partial

import torch
from torch import Tensor

NAME = "simulated"
aten = torch.ops.aten
_CPU = torch._C.DispatchKeySet(torch._C.DispatchKey.CPU)
_ALLOCATING = (aten.empty, aten.empty_strided, aten.resize_, aten.set_)
_TAKING_HOST_INDICES = (aten.index, aten._index_put_impl_)
_READING_BACK = (aten._local_scalar_dense, aten.equal, aten.nonzero, aten.masked_select, aten._unique2)
_PRODUCTS = (aten.convolution, aten.convolution_backward, aten.mm, aten.addmm, aten.bmm)
_HALVES = (torch.bfloat16, torch.float16)


class Card:
    """The card's memory and its one queue. Queued work runs as late as it can: when something needs its result."""

    def __init__(self):
        self.storages = weakref.WeakValueDictionary()  # by the host's storage that holds the values
        self.used = self.peak = 0
        self.queue = deque()
        self.graph = None
        self.has_float64 = False

    def count(self, size):
        self.used += size
        self.peak = max(self.peak, self.used)

    def synchronize(self):
        if self.graph is not None:
            raise RuntimeError("operation not permitted when stream is capturing")
        while self.queue:
            self.queue.popleft()()

    @contextmanager
    def recording(self):
        """Yield a list that gains a call for each kernel. The calls read and write the same memory again."""
        self.synchronize()
        self.graph = []
        try:
            yield self.graph
        finally:
            self.graph = None


card = Card()


def on_host(value):
    """Return an argument as the CPU's kernel takes it. A tensor shares its memory with the card's."""
    if isinstance(value, Tensor) and not value.is_cpu:
        layout = value.storage_offset(), value.shape, value.stride()
        return torch.empty(0, dtype=value.dtype).set_(value.untyped_storage().host, *layout)
    if isinstance(value, list | tuple):
        return [on_host(one) for one in value]
    return torch.device("cpu") if isinstance(value, torch.device) else value


def _on_card(value, tensor=None):
    """Return a kernel's result on the card. A given `tensor` is pointed at it."""
    if isinstance(value, list | tuple):
        return type(value)(map(_on_card, value))
    if not isinstance(value, Tensor):
        return value
    if value.dtype == torch.float64 and not card.has_float64:
        raise TypeError("This card has no float64, like Apple's GPUs and Intel's Arc A-series.")
    host = value.untyped_storage()
    key = host._cdata, host.nbytes()
    if (storage := card.storages.get(key)) is None:
        storage = torch._C._construct_storage_from_data_pointer(host.data_ptr(), torch.device(NAME, 0), host.nbytes())
        storage.host, card.storages[key] = host, storage
        card.count(host.nbytes())
        weakref.finalize(storage, card.count, -host.nbytes())
    tensor = torch._C._acc.create_empty_tensor((0,), value.dtype) if tensor is None else tensor
    layout = value.storage_offset(), value.shape, value.stride()
    aten.set_.source_Storage_storage_offset.redispatch(_CPU, tensor, storage, *layout)
    return tensor


def _tensors(values):
    flat = (one for value in values for one in (value if isinstance(value, list | tuple) else [value]))
    return [one for one in flat if isinstance(one, Tensor)]


def _refuse_mixed_devices(operation, given, written):
    """As on CUDA, the host may give only a number, the indices of a subscript, or one side of a copy."""
    if given.get("generator"):
        raise RuntimeError(f"Expected a '{NAME}' device type for generator but found 'cpu'")
    if operation.overloadpacket is aten.copy_:
        return
    exempt = "indices" if operation.overloadpacket in _TAKING_HOST_INDICES else None
    read = _tensors(value for name, value in given.items() if name != exempt)
    if any(one.is_cpu and one.dim() for one in read) or any(one.is_cpu for one in written):
        raise RuntimeError(f"Expected all tensors to be on the same device, but {operation} found {NAME}:0 and cpu")


def _cast(value, dtypes, to):
    return value.to(to) if isinstance(value, Tensor) and value.dtype in dtypes else value


def _compute(operation, args, kwargs):
    if operation.overloadpacket in _PRODUCTS and args[0].dtype in _HALVES and not kwargs.get("out"):
        # Most CPUs are very slow at these in half precision. A card also sums them in fp32.
        if len({one.dtype for one in _tensors(args)}) > 1:
            raise RuntimeError(f"The inputs of {operation} should be of the same type")
        result = operation(*(_cast(one, _HALVES, torch.float32) for one in args), **kwargs)
        narrow = partial(_cast, dtypes=[torch.float32], to=args[0].dtype)
        return tuple(map(narrow, result)) if isinstance(result, tuple) else narrow(result)
    try:
        return operation(*args, **kwargs)
    except RuntimeError as error:
        if "DefaultCPUAllocator" in str(error):
            raise torch.OutOfMemoryError(f"{NAME} out of memory") from error
        raise


def _replay(compute, results):
    news = compute()
    for result, new in zip(_tensors([results]), _tensors([news]), strict=True):
        if result is not new:
            result.copy_(new)


@cache
def _signature(operation):
    """Return the names of its arguments, the names of those that it writes, and how many of these it returns."""
    arguments, returns = operation._schema.arguments, operation._schema.returns
    writes = [one.name for one in arguments if one.is_write]
    return [one.name for one in arguments], writes, sum(one.is_write for one in returns)


def _kernel(operation, *args, **kwargs):
    (names, writes, returned), family = _signature(operation), operation.overloadpacket
    given = dict(zip(names, args, strict=False)) | kwargs
    written = _tensors(given.get(name) for name in writes)
    from_host = [one for one in _tensors(given.values()) if one.is_cpu]
    if from_host or given.get("generator"):
        _refuse_mixed_devices(operation, given, written)
    compute = partial(_compute, operation, on_host(args), {name: on_host(value) for name, value in kwargs.items()})

    computes = not operation.is_view and family not in _ALLOCATING
    if family in _READING_BACK or any(one.dim() for one in from_host) or any(one.is_cpu for one in written):
        card.synchronize()
    elif card.queue and computes:
        if written and family.__name__.endswith("_"):  # in place, so the host needs nothing from it, not even a shape
            card.queue.append(compute)
            return args[0] if returned else None
        if written or torch.Tag.pointwise not in operation.tags:
            card.synchronize()
    result = compute()  # ahead of the queue, this has the right shape and the wrong values
    if computes and (card.queue or card.graph is not None):
        (card.queue or card.graph).append(partial(_replay, compute, result))

    if not returned:
        return _on_card(result)
    for tensor, value in zip(written, _tensors([result]), strict=False):
        if not tensor.is_cpu and (not computes or tensor.shape != value.shape):  # the kernel has moved it
            _on_card(value, tensor)
    return written[0] if returned == 1 else tuple(written[:returned])


def _autocast(operation, to_half, *args, **kwargs):
    dtype = torch.get_autocast_dtype(NAME) if to_half else torch.float32
    with torch.autocast(NAME, enabled=False):
        return operation(*(_cast(one, (torch.float32, *_HALVES), dtype) for one in args), **kwargs)


class _Module(torch.utils.backend_registration._DummyBackendModule):
    """What torch finds as `torch.simulated`."""

    def get_amp_supported_dtype(self):
        return list(_HALVES)

    def is_current_stream_capturing(self):
        return card.graph is not None


def _register():
    torch.utils.backend_registration._setup_privateuseone_for_python_backend(NAME, _Module())
    kernels, fallbacks = torch.library.Library("aten", "IMPL"), torch.library.Library("_", "IMPL")
    # The last three are written once for all devices, and then choose a library by the device.
    names = torch._C._dispatch_get_registrations_for_dispatch_key("CPU")
    for name in {*names, "aten::copy_", "aten::convolution", "aten::convolution_backward"}:
        if name.startswith("aten::"):
            family, _, overload = name.removeprefix("aten::").partition(".")
            operation = getattr(getattr(aten, family), overload or "default")
            kernels.impl(operation, partial(_kernel, operation), "PrivateUse1")
    fallbacks.fallback(torch.library.fallthrough_kernel, "AutocastPrivateUse1")
    for to_half, families in (
        (True, (aten.conv2d, aten.linear, aten.matmul, aten.scaled_dot_product_attention)),
        (False, (aten.layer_norm, aten.cross_entropy_loss, aten.binary_cross_entropy_with_logits)),
    ):
        for family in families:
            kernels.impl(family.default, partial(_autocast, family.default, to_half), "AutocastPrivateUse1")
    # The backward pass would otherwise run in a thread that aborts the process as Python ends.
    torch.autograd.set_multithreading_enabled(False)
    return kernels, fallbacks


_LIBRARIES = _register()  # whose kernels last as long as they do
