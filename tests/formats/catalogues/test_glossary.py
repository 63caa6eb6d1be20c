import pytest

from xlsim_st.checks.check import Term
from xlsim_st.errors import InputError
from xlsim_st.formats.glossary import read_glossary

VACCINE = Term(("疫苗",), ("ۋاكسىنا",))
RECIPE = Term(("处方",), ("رېتسېپ",), (), ("تالون",))
TBX_2 = """<martif type="TBX"><text><body><termEntry>
<langSet xml:lang="en"><tig><term>prescription</term></tig></langSet>
<langSet xml:lang="zh-CN"><tig><term>处方</term></tig>
<tig><term>药单</term><termNote type="normativeAuthorization">supersededTerm</termNote></tig></langSet>
<langSet xml:lang="ug"><ntig><termGrp><term>رېتسېپ</term></termGrp></ntig><ntig><termGrp><term>تالون</term>
<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termGrp></ntig></langSet>
</termEntry><termEntry><langSet xml:lang="zh"><tig><term>茶</term></tig></langSet></termEntry>
</body></text></martif>"""
TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="urn:min"><text><body><conceptEntry>
<langSec xml:lang="zho"><termSec><term>处方</term></termSec><termSec><term>药单</term>
<min:administrativeStatus>supersededTerm-admn-sts</min:administrativeStatus></termSec></langSec>
<langSec xml:lang="UG-Arab"><termSec><term>رېتسېپ</term><note>not deprecated</note></termSec>
<termSec><term>تالون</term><termNote type="usageStatus">deprecated</termNote></termSec></langSec>
</conceptEntry></body></text></tbx>"""


def read(tmp_path, text, name="a.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_glossary(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "zh,ug,forbidden\n疫苗,ۋاكسىنا,\n处方,رېتسېپ,تالون",
        "禁用译法,维文,中文,释义\n无,ۋاكسىنا,疫苗,预防用的药\nتالون,رېتسېپ,处方,医生开的单子",
        "术语,译名,禁用词\n疫苗,ۋاكسىنا,\n处方,رېتسېپ,تالون",
        "source,target,status\n疫苗,ۋاكسىنا,preferred\n处方,رېتسېپ,\n处方,تالون,Deprecated",
        "zh,ug,Forbidden\n疫苗,ۋاكسىنا,false\n处方,تالون,TRUE\n处方,رېتسېپ,no",
        "术语,定义,译名,状态\n疫苗,预防用的药,ۋاكسىنا,首选\n处方,单子,رېتسېپ,首选\n处方,单子,تالون,禁用",
    ],
)
def test_forbidden_terms_by_column_or_by_status(tmp_path, text):
    assert read(tmp_path, text) == (VACCINE, RECIPE)


@pytest.mark.parametrize("header", ["", "术语,译名\n", "ئاتالغۇ,ئۇيغۇرچە\n"])
def test_a_header_is_no_term(tmp_path, header):
    assert read(tmp_path, header + "疫苗,ۋاكسىنا\n茶,چاي\n水,\n") == (VACCINE, Term(("茶",), ("چاي",)))


def test_variants(tmp_path):
    text = "zh,ug,synonyms\n电脑、计算机,كومپيۇتېر / ھېسابلىغۇچ,微机\n"
    text += "TCP/IP协议,TCP/IP كېلىشىمى,\n茶,چاي,\n茶,سىنچاي,"
    assert read(tmp_path, text) == (
        Term(("电脑", "计算机", "微机"), ("كومپيۇتېر", "ھېسابلىغۇچ")),
        Term(("TCP/IP协议",), ("TCP/IP كېلىشىمى",)),
        Term(("茶",), ("چاي", "سىنچاي")),
    )


def test_a_forbidden_row_bans_the_side_that_is_new(tmp_path):
    text = "zh,ug,status\n处方,رېتسېپ,\n药单,رېتسېپ,forbidden\n胶囊,تابلېتكا,forbidden"
    assert read(tmp_path, text) == (
        Term(("处方",), ("رېتسېپ",), ("药单",)),
        Term(("胶囊",), (), (), ("تابلېتكا",)),
    )


@pytest.mark.parametrize(("text", "name"), [(TBX_2, "a.tbx"), (TBX_3, "a.xml")])
def test_tbx(tmp_path, text, name):
    assert read(tmp_path, text, name) == (Term(("处方",), ("رېتسېپ",), ("药单",), ("تالون",)),)


@pytest.mark.parametrize(("text", "message"), [("<martif/>", "no term in both"), (TBX_2[:-9], "broken XML")])
def test_a_bad_glossary_says_why(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, "a.tbx")
