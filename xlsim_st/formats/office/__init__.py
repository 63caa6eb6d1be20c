"""What workbooks and Word documents share: archives of XML, grids with merged cells, and runs of text."""
