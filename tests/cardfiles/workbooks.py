"""Workbooks as spreadsheets write them. Each function takes a grid for each sheet's name."""

import io
import zipfile

import openpyxl
from odf import opendocument, table, text


def xlsx(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, grid in sheets.items():
        sheet = book.create_sheet(title)
        for line in grid:
            sheet.append(line)
    change(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def ods(**sheets):
    """A cell may also be a `TableCell`, and a line a `TableRow`."""
    book = opendocument.OpenDocumentSpreadsheet()
    for title, grid in sheets.items():
        sheet = table.Table(name=title)
        for line in grid:
            sheet.addElement(ods_row(line) if isinstance(line, list) else line)
        book.spreadsheet.addElement(sheet)
    file = io.BytesIO()
    book.write(file)
    return file.getvalue()


def ods_row(line, **attributes):
    row = table.TableRow(**attributes)
    for value in line or [None]:
        row.addElement(value if hasattr(value, "qname") else ods_cell(value))
    return row


def ods_cell(value, **attributes):
    if value is None:
        return table.TableCell(**attributes)
    kind = (
        {"valuetype": "string"}
        if isinstance(value, str)
        else {"valuetype": "float", "value": value}
    )
    cell = table.TableCell(**kind, **attributes)
    cell.addElement(text.P(text=str(value)))
    return cell


def edited(content, path, change):
    """The archive with one part's bytes changed."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as before,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as after,
    ):
        for name in before.namelist():
            after.writestr(name, change(before.read(name)) if name == path else before.read(name))
    return file.getvalue()
