import random

import pytest

from xlsim_st.text.sentences import split_sentences

# A bar marks each boundary.
MARKED = [
    "下雨了。|你带伞了吗？|快走！",
    "真的吗？！|我不信。",
    "价格涨了3.5%；销量没变。|版本是1.2.3。",
    "他说：“天黑了。我们回家吧。”|大家都站了起来。",
    "“你去哪儿？”妈妈问。|我没回答。",
    "他那句“别怕！”给了我勇气。",
    '他说:"走吧。"|我们就走了。',
    '天黑了。|"走吧。"|我们就走了。',
    "我读过《你好！春天》这本书。|很好看。",
    "他来了（真的吗？）又走了。",
    "我想……还是算了。|好吧……",
    "1. 打开电源。|2. 按下按钮。",
    "请看 https://example.org/a?b=1。|然后登录。",
    "他到了.|我们走吧.",
    "“他没有说完。|后来就走了。",
    "يامغۇر ياغدى. |كۈنلۈك ئالدىڭمۇ؟ |تېز ماڭ!",
    "باھا 3.5 يۈەن ئۆستى.|بىز ئالمىدۇق.",
    "ئۇ: «كەچ بولدى. قايتايلى.» دېدى. |بىز قايتتۇق.",
    "«نەگە بارىسەن؟» دەپ سورىدى ئانام. |ئۈندىمىدىم.",
    "— نەگە بارىسەن؟ — دېدى ئانام. |ئۈندىمىدىم.",
    "ئۇ: «كەچ بولدى.» |بىز قايتتۇق.",
    "بۇ شەھەر م. ب. 200-يىلى قۇرۇلغان. |ھازىر خارابە.",
    "1. توكنى ئۇلاڭ. |2. كۇنۇپكىنى بېسىڭ.",
    "مەن... بىلمەيمەن. |report.pdf نى ئېچىڭ.",
    "Dr. Alim bilen A. Qadir keldi. |Siz kelmidingizmu? |Yaq.",
    "men keldim. |u ketti.",
    '"Kim u?" dep soridi. |Bilmidim... |Ketti.',
    "Бүгүн һава яхши. |Проф. Һашимов кәлди! |Сиз чу?",
]


@pytest.mark.parametrize("marked", MARKED)
def test_boundaries(marked):
    assert split_sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_a_line_break_ends_a_sentence():
    assert split_sentences(" 标题\r\n\n正文。 \n") == ["标题", "正文。"]
    assert split_sentences(" \n") == []


def test_a_long_quotation_is_split():
    assert len(split_sentences("他说：“" + "今天的天气很好。" * 30 + "”")) == 30


def test_no_text_is_lost_or_changed():
    rng = random.Random(0)
    for _ in range(1000):
        text = "".join(rng.choices('好aAب1。.!؟…“”«»()" \n', k=rng.randint(0, 14)))
        sentences = split_sentences(text)
        assert all(sentence and sentence == sentence.strip() and sentence in text for sentence in sentences)
        assert "".join("".join(sentences).split()) == "".join(text.split())
