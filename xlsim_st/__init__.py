"""Chinese-Uyghur sentence similarity. Names are imported on first use, since torch takes seconds."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from xlsim_st.fit.softmax_loss import FusionSoftmaxLoss
    from xlsim_st.fit.trainer import FloodingTrainer
    from xlsim_st.models.loading import load
    from xlsim_st.modules.feature_prefix import FeaturePrefix
    from xlsim_st.modules.pooling import PenultimateMeanPooling
    from xlsim_st.modules.whitening import Whitening
    from xlsim_st.tasks.align import align
    from xlsim_st.tasks.check import check
    from xlsim_st.tasks.mine import mine
    from xlsim_st.tasks.search import Index
    from xlsim_st.text.scripts import normalize

__all__ = [
    "FeaturePrefix",
    "FloodingTrainer",
    "FusionSoftmaxLoss",
    "Index",
    "PenultimateMeanPooling",
    "Whitening",
    "align",
    "check",
    "load",
    "mine",
    "normalize",
]
_HOMES = {
    "FeaturePrefix": "modules.feature_prefix",
    "FloodingTrainer": "fit.trainer",
    "FusionSoftmaxLoss": "fit.softmax_loss",
    "Index": "tasks.search",
    "PenultimateMeanPooling": "modules.pooling",
    "Whitening": "modules.whitening",
    "align": "tasks.align",
    "check": "tasks.check",
    "load": "models.loading",
    "mine": "tasks.mine",
    "normalize": "text.scripts",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
