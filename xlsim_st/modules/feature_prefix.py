"""A transformer that is told each sentence's length and sentiment."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from sentence_transformers.base.modules import Transformer

from xlsim_st.text.prefix_rules import FILE_NAME, PrefixRules

from .weights import hub_arguments


class FeaturePrefix(Transformer):
    """A `Transformer` that writes a length class and a sentiment class before each sentence.

    `length` and `sentiment` switch each on or off; other arguments are those of `Transformer`.
    `rules` holds the thresholds and the Uyghur classifier. They default to the package's and are saved
    with the module, so a saved model keeps the prefixes that it was trained on.
    """

    config_keys = [*Transformer.config_keys, "length", "sentiment"]

    def __init__(
        self,
        model_name_or_path: str,
        *,
        length: bool = True,
        sentiment: bool = True,
        rules: PrefixRules | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(model_name_or_path, **kwargs)
        self.length = length
        self.sentiment = sentiment
        self.rules = rules or PrefixRules.read()

    def prefixed(self, texts: Sequence[str]) -> list[str]:
        """The texts as the tokenizer gets them."""
        for text in texts:
            if not isinstance(text, str):
                # Not a TypeError, which the library would answer by trying again.
                raise ValueError(f"FeaturePrefix expected strings, got {type(text).__name__}")
        return [self.rules.prefix(text, self.length, self.sentiment) + text for text in texts]

    def preprocess(self, inputs: Sequence[str], *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().preprocess(self.prefixed(inputs), *args, **kwargs)

    def save(self, output_path: str, *args: Any, **kwargs: Any) -> None:
        super().save(output_path, *args, **kwargs)
        self.rules.write(Path(output_path, FILE_NAME))

    @classmethod
    def load(cls, model_name_or_path: str, subfolder: str = "", **kwargs: Any) -> Self:
        path = cls.load_file_path(model_name_or_path, FILE_NAME, **hub_arguments(subfolder, kwargs))
        if path is None:
            raise FileNotFoundError(f"{model_name_or_path} has no {FILE_NAME}")
        defaults = (kwargs.pop("init_defaults", None) or {}) | {"rules": PrefixRules.read(path)}
        return super().load(model_name_or_path, subfolder, init_defaults=defaults, **kwargs)
