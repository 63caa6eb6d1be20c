"""XLIFF 1.2 and 2, with what Trados, memoQ and Phrase add to them."""

from xlsim_st.formats.format import Format
from xlsim_st.formats.xliff.reading import read
from xlsim_st.formats.xliff.writing import annotate, correct

SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
FORMAT = Format("XLIFF", SUFFIXES, read, correct=correct, annotate=annotate)
