import xlsim_st


def test_a_document_is_a_string_or_its_lines(encoder):
    groups = xlsim_st.align("我来。\r\n\r\n大山。", ["مەن كەلدى. چوڭ تاغ."], model=encoder)
    assert [(group.zh_lines, group.ug_lines) for group in groups] == [([1], [1]), ([3], [1])]
