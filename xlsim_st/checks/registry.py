"""Every check, in the order that its findings are listed."""

from xlsim_st.checks.check import Rule
from xlsim_st.checks.consistency import Consistency
from xlsim_st.checks.empty import Empty
from xlsim_st.checks.glossary import Glossary
from xlsim_st.checks.link import Link
from xlsim_st.checks.meaning.meaning import Meaning
from xlsim_st.checks.placeholder import Placeholder
from xlsim_st.checks.punctuation import Punctuation
from xlsim_st.checks.quantity import Quantity
from xlsim_st.checks.repeat import Repeat
from xlsim_st.checks.spacing import Spacing
from xlsim_st.checks.spelling import Spelling
from xlsim_st.checks.tag import Tag
from xlsim_st.checks.unreviewed import Unreviewed
from xlsim_st.checks.untranslated import Untranslated

RULES: tuple[type[Rule], ...] = (
    Empty,
    Untranslated,
    Placeholder,
    Tag,
    Link,
    Quantity,
    Glossary,
    Unreviewed,
    Consistency,
    Punctuation,
    Spacing,
    Repeat,
    Spelling,
)
IDS = (*(rule.id for rule in RULES), Meaning.id)
