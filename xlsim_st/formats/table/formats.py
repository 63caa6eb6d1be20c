"""The file types that hold plain tables."""

from xlsim_st.formats import delimited, docx, json_lines, ods, workbook, xls

PLAIN = delimited.TEXT  # also for any extension that no other format claims
TABLES = (delimited.CSV, PLAIN, workbook.FORMAT, xls.FORMAT, ods.FORMAT, docx.FORMAT, json_lines.FORMAT)
