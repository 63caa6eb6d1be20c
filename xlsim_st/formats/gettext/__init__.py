"""gettext catalogues."""

from xlsim_st.formats.format import Format
from xlsim_st.formats.gettext.catalogue import Gettext

PO = Format("gettext", (".po",), Gettext.read, Gettext.join, Gettext.correct, Gettext.annotate)
MO = Format("compiled gettext", (".mo",), Gettext.read, Gettext.join)
