"""Every check, in the order that its findings are listed."""

from xlsim_st.checks.check import Rule
from xlsim_st.checks.empty import Empty
from xlsim_st.checks.meaning import Meaning
from xlsim_st.checks.quantity import Quantity
from xlsim_st.checks.untranslated import Untranslated

RULES: tuple[type[Rule], ...] = (Empty, Untranslated, Quantity)
IDS = (*(rule.id for rule in RULES), Meaning.id)
