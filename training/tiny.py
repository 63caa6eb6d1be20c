"""A backbone small enough to train in a second, for tests and smoke runs."""

import string
from pathlib import Path

import torch
from transformers import BertConfig, BertModel, BertTokenizer

from xlsim_st.text.spelling import LETTERS

_HAN = (
    "的一是不了在人有我他她你们这那个上下来去到大小多少好坏新旧高低冷热快慢没很也都要会能吗和说看吃喝买卖开关"
    "书水茶猫狗门家山花马鱼饭路钱雨天今明昨年月日时中国学生老师工作喜欢东西价格蔬菜最近些涨语法错误否句话面"
    "二三四五六七八九十百千万"
)
_SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]


def tiny_backbone(folder: Path, layers: int = 3) -> Path:
    """Write a stock BERT of width 32 that reads letter by letter, with the same random weights every time."""
    letters = LETTERS + string.ascii_letters + string.digits
    singles = dict.fromkeys(letters + string.punctuation + _HAN + "，。？！：、،؟؛«»")
    tokens = [*_SPECIAL, *singles, *(f"##{letter}" for letter in letters)]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    BertTokenizer(vocab=vocabulary, do_lower_case=False, model_max_length=128).save_pretrained(folder)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=128,
    )
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        BertModel(config).save_pretrained(folder)
    return folder
