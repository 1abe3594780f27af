"""Tables as spreadsheets save and open them: `.xlsx` workbooks and delimited text."""

XLSX_SUFFIX, CSV_SUFFIX = ".xlsx", ".csv"
