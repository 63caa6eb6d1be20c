"""Whitening of sentence vectors: (x - mean) W."""

from collections.abc import Iterable
from typing import Any, Self

import torch
from sentence_transformers.base.modules import Module

from .weights import load_with_weights

_SMALLEST_VARIANCE = 1e-9  # relative to the largest; below it a direction holds only rounding error


class Whitening(Module):
    """Centres vectors and gives every direction the same variance. Until fitted it changes nothing.

    `shrinkage` moves each variance towards their mean, from 0 (full whitening) to 1 (centring and
    rotation only). `output_dimension` keeps that many of the strongest directions.

    >>> samples = torch.randn(500, 4) * torch.tensor([9.0, 3.0, 1.0, 0.1]) + 5
    >>> whitened = Whitening(4).fit(samples.split(100))({"sentence_embedding": samples})["sentence_embedding"]
    >>> torch.allclose(whitened.T.cov(correction=0), torch.eye(4), atol=1e-3)
    True
    """

    config_keys = ["embedding_dimension", "output_dimension", "shrinkage"]
    mean: torch.Tensor
    matrix: torch.Tensor

    def __init__(self, embedding_dimension: int, output_dimension: int | None = None, shrinkage: float = 0.0):
        super().__init__()
        output_dimension = embedding_dimension if output_dimension is None else output_dimension
        if not 1 <= output_dimension <= embedding_dimension:
            raise ValueError(
                f"expected output_dimension from 1 to {embedding_dimension}, got {output_dimension}"
            )
        if not 0 <= shrinkage <= 1:
            raise ValueError(f"expected shrinkage from 0 to 1, got {shrinkage}")
        self.embedding_dimension = embedding_dimension
        self.output_dimension = output_dimension
        self.shrinkage = shrinkage
        self.register_buffer("mean", torch.zeros(embedding_dimension))
        self.register_buffer("matrix", torch.eye(embedding_dimension, output_dimension))

    def fit(self, batches: Iterable[Any]) -> Self:
        """Fit in one pass over batches of vectors (arrays or tensors), or over one matrix of them.

        Pass the vectors of both languages, so that they are mapped into one space.
        """
        count, mean, covariance = self._moments([batches] if getattr(batches, "ndim", 0) == 2 else batches)
        if count < 2 or covariance.trace() <= 1e-12 * mean.square().sum():
            raise ValueError(f"whitening needs at least two different vectors, got {count} with no spread")
        variances, directions = torch.linalg.eigh(covariance)
        variances = torch.lerp(variances.clamp(min=0), variances.mean(), self.shrinkage)
        # A direction that the samples never moved in is dropped, where scaling would blow up noise.
        scales = torch.where(variances > _SMALLEST_VARIANCE * variances[-1], variances.rsqrt(), 0)
        self.mean.copy_(mean)
        self.matrix.copy_((directions * scales).flip(1)[:, : self.output_dimension])
        return self

    def _moments(self, batches: Iterable[Any]) -> tuple[int, torch.Tensor, torch.Tensor]:
        size = self.embedding_dimension
        count, mean = 0, torch.zeros(size, dtype=torch.float64)
        scatter = torch.zeros(size, size, dtype=torch.float64)
        for batch in batches:
            vectors = torch.atleast_2d(torch.as_tensor(batch).detach().cpu().double())
            if not vectors.numel():
                continue
            if vectors.shape[1:] != (size,) or not vectors.isfinite().all():
                raise ValueError(
                    f"expected finite vectors of length {size}, got shape {tuple(vectors.shape)}"
                )
            # Chan's update, which stays accurate when the mean dwarfs the spread.
            centred, shift = vectors - vectors.mean(0), vectors.mean(0) - mean
            share = len(vectors) / (count + len(vectors))
            scatter += centred.T @ centred + torch.outer(shift, shift) * count * share
            mean += shift * share
            count += len(vectors)
        return count, mean, scatter / max(count, 1)

    def forward(self, features: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        vectors = features["sentence_embedding"]
        with torch.autocast(vectors.device.type, enabled=False):
            whitened = (vectors.float() - self.mean.float()) @ self.matrix.float()
        features["sentence_embedding"] = whitened.to(vectors.dtype)
        return features

    def get_embedding_dimension(self) -> int:
        return self.output_dimension

    def save(self, output_path: str, *args: Any, **kwargs: Any) -> None:
        self.save_config(output_path)
        self.save_torch_weights(output_path)

    @classmethod
    def load(cls, model_name_or_path: str, subfolder: str = "", **kwargs: Any) -> Self:
        return load_with_weights(cls, model_name_or_path, subfolder, kwargs)
