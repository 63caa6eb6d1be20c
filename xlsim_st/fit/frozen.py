"""Dense layers that are not being trained, run in the fastest number format that the processor has.

They are most of a training step. bfloat16 is up to three times as fast as single precision where a
processor has it, and eight-bit integers twice as fast on any other x86. Their rounding is far below
the noise between one batch and the next, and the exact weights are never changed.
"""

import warnings
from typing import Any

import torch
from torch.nn import functional


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


class _IntegerMatrix:
    """Multiplies rows by the transpose of `weight`, in integers."""

    def __init__(self, weight: torch.Tensor, balance: torch.Tensor | None = None) -> None:
        self.balance = balance
        weight = (weight if balance is None else weight / balance).contiguous()
        scales = weight.abs().amax(1).double().clamp(min=1e-12) / 127
        with warnings.catch_warnings(action="ignore"):
            integers = torch.quantize_per_channel(
                weight, scales, torch.zeros(len(weight)).long(), 0, torch.qint8
            )
        self.packed = torch.ops.quantized.linear_prepack(integers, None)

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        rows = rows if self.balance is None else rows * self.balance
        size = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-30)
        rows = rows / size if self.balance is None else rows.div_(size)
        return torch.ops.quantized.linear_dynamic(rows, self.packed, True).mul_(size)


def _balance(sample: torch.Tensor) -> torch.Tensor:
    """A few channels of a transformer are far larger than the rest; the weight takes over half of that."""
    spread = sample.abs().amax(0)
    return spread.clamp(min=max(float(spread.median()), 1e-12)).rsqrt()


class _IntegerProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: torch.Tensor, layer: "FrozenLinear") -> torch.Tensor:
        ctx.layer = layer
        layer.ahead = layer.ahead or _IntegerMatrix(layer.weight, _balance(rows))
        return layer.ahead(rows).add_(layer.bias)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        layer = ctx.layer
        layer.back = layer.back or _IntegerMatrix(layer.weight.T)
        return layer.back(gradient), None


class FrozenLinear(torch.nn.Module):
    """Stands in for `layer`. Gradients pass through it, but its weights get none."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        device = layer.weight.device
        dtype = torch.bfloat16 if has_fast_bfloat16(device) else layer.weight.dtype
        self.weight, self.bias = layer.weight.detach().to(dtype), layer.bias.detach().to(dtype)
        x86 = device.type == "cpu" and "fbgemm" in torch.backends.quantized.supported_engines
        self.integers = x86 and dtype == torch.float32
        self.ahead: _IntegerMatrix | None = None
        self.back: _IntegerMatrix | None = None

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        rows = tokens.flatten(0, -2).to(self.weight.dtype)
        if self.integers:
            product = _IntegerProduct.apply(rows, self)
        else:
            product = functional.linear(rows, self.weight, self.bias)
        return product if tokens.ndim == 2 else product.unflatten(0, tokens.shape[:-1])


def freeze_encoder(transformer: Any) -> None:
    """Make `transformer` faster for good, for a teacher that will only be read."""
    for name, layer in list(transformer.encoder.named_modules()):
        if isinstance(layer, torch.nn.Linear):
            transformer.encoder.set_submodule(name, FrozenLinear(layer))
