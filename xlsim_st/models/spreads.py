"""How large each input channel of each dense layer gets, from one pass in NumPy over a few sentences."""

import numpy as np

from xlsim_st.models.network import Network

_SAMPLE = [
    "市政府宣布，由于连日大雨，三条公路将从2025年6月起暂停通行。",
    "شەھەرلىك ھۆكۈمەت يامغۇر سەۋەبىدىن ئۈچ تاشيولنىڭ 2025-يىلى 6-ئايدىن باشلاپ تاقىلىدىغانلىقىنى ئۇقتۇردى.",
    "你明天不来吗？",
    "سەن ئەتە كەلمەمسەن؟",
    "无法打开 PDF 文件：%s",
    "PDF ھۆججەتنى ئاچالمىدى: %s",
    "下一页",
    "كېيىنكى بەت",
]


def spreads(network: Network) -> dict[str, np.ndarray]:
    """The largest value in each input channel, by the layer's name."""
    found = {}

    def dense(name: str, tokens: np.ndarray) -> np.ndarray:
        found[name] = np.abs(tokens).max(axis=0)
        weight, bias = network.part(name)
        return tokens @ weight.T + bias

    def norm(name: str, tokens: np.ndarray) -> np.ndarray:
        weight, bias = network.part(name)
        deviation = np.sqrt(tokens.var(axis=1, keepdims=True) + network.config["layer_norm_eps"])
        return (tokens - tokens.mean(axis=1, keepdims=True)) / deviation * weight + bias

    encodings = network.tokenizer.encode_batch(_SAMPLE)
    sentences, places = np.nonzero([encoding.attention_mask for encoding in encodings])
    ids = np.array([encoding.ids for encoding in encodings])[sentences, places]
    words = network.weights["embeddings.word_embeddings.weight"][ids]
    states = norm("embeddings.LayerNorm", words + network.positions()[places])
    for layer in network.layers():
        heads = network.heads(f"{layer}.attention.self")
        query, key, value = (
            np.stack(np.split(dense(f"{layer}.attention.self.{name}", states), heads, axis=1))
            for name in ("query", "key", "value")
        )
        scores = query @ key.transpose(0, 2, 1) / key.shape[2] ** 0.5
        scores[:, sentences[:, None] != sentences] = -np.inf
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        context = np.concatenate(shares / shares.sum(axis=2, keepdims=True) @ value, axis=1)
        states = states + dense(f"{layer}.attention.output.dense", context)
        states = norm(f"{layer}.attention.output.LayerNorm", states)
        inner = dense(f"{layer}.intermediate.dense", states)
        inner *= (1 + np.tanh(0.7979 * inner * (1 + 0.044715 * inner * inner))) / 2  # GELU, nearly
        states = norm(f"{layer}.output.LayerNorm", states + dense(f"{layer}.output.dense", inner))
    return found
