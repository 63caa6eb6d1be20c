"""Adversarial training by the fast gradient method, which the paper names as future work."""

from typing import Any

import torch

from xlsim_st.fit.adapter_trainer import AdapterTrainer


class AdversarialTrainer(AdapterTrainer):
    """Each step is taken twice, the second time with every sentence's input pushed uphill by `push`."""

    def __init__(self, *args: Any, push: float, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.push = push

    def training_step(self, model: Any, inputs: dict[str, Any], *args: Any) -> torch.Tensor:
        seen: list[torch.Tensor] = []

        def record(module: Any, given: Any, output: torch.Tensor) -> None:
            output.requires_grad_().retain_grad()
            seen.append(output)

        def perturb(module: Any, given: Any, output: torch.Tensor) -> torch.Tensor:
            slope = seen.pop(0).grad
            return output + self.push * slope / slope.norm(dim=(1, 2), keepdim=True).clamp(min=1e-12)

        losses = []
        for hook in (record, perturb):
            with self.model.transformers_model.embeddings.register_forward_hook(hook):
                losses.append(super().training_step(model, dict(inputs), *args))
        return losses[0]
