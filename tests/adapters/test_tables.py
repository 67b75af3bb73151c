import csv
import gzip
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from adapters.tables import decode, parse_table, read_table, write_csv, write_tsv, write_xlsx
from domain.errors import InputError, TooLargeError
from domain.signals import Direction

CLEAN = "drug name,dose\nCafé blend,1.5\nmetformin,-20\n"
ROWS = [("Café blend", 1.5), ("metformin", -20.0)]


def table(data, **options):
    return parse_table(data.encode() if isinstance(data, str) else data, "t", ["drug_name"], ["dose"], **options)


def values(data):
    return [(row.text("drug_name"), row.optional_number("dose")) for row in table(data)]


def workbook(*sheets, merge=None, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(file := io.BytesIO())
    return file.getvalue()


SHEET = [["Drug name", "Dose"], *ROWS]
FORMS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "gzip": gzip.compress(CLEAN.encode()),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "header spelling": CLEAN.replace("drug name,dose", " DrugName ,DOSE"),
    "title": "Doses; by drug, in 2026, all sites\n\n" + CLEAN,
    "empty rows and comments": CLEAN.replace("\nmet", "\n,\n   \n# checked\n---,---\nmet"),
    "joined files": CLEAN.replace("\nmet", "\n\ufeffdrug name,dose\nmet"),
    "stray spaces": 'drug name, dose\n "Café blend" , 1.5\u00a0\nmetformin\u200b , −20 \n',
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "xlsx": workbook([["Notes"]], [["Title"], [], *SHEET], SHEET, hidden=[2]),
    "json lines": '{"Drug Name": "Café blend", "dose": 1.5}\n\n{"dose": "-20", "drug_name": "metformin", "x": [1]}',
    "json list": json.dumps([{"drug_name": name, "dose": dose} for name, dose in ROWS], indent=1),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them_read_like_the_clean_one(form):
    assert values(FORMS[form]) == ROWS


BAD = {
    "empty": ("", "t is empty"),
    "no such column": ("name,dose\na,1", "line 1: there is no column 'drug_name'; found 'name', 'dose'"),
    "column twice": ("drug name,dose,Dose\na,1,2", "'dose' and 'Dose' are both"),
    "unquoted comma": ("drug name,dose\na,1\nb, oral,2", "line 3: '2' stands beyond"),
    "open quote": ('drug name,dose\n"a,1\nb,2\n', "line 2: a quotation mark"),
    "two stray quotes": ('drug name,dose\n"a,1\n"b,2\n', "line 2: a quotation mark"),
    "unit": ('drug name,dose\n"a\nb",1\nc,5 mg', "line 4, column 'dose': '5 mg' is not a number"),
    "superscript": ("drug name,dose\na,10²", "not a number"),
    "infinity": ("drug name,dose\na,1e999", "too large"),
    "1,234": ('drug name,dose\na,"1,234"', "Write 1,2340 or 1234"),
    "1.234": ("drug name;dose\na;1.234", "Write 1.2340 or 1234"),
    "empty cell": ("drug name,dose\n,1", "line 2, column 'drug_name': the cell has no value"),
    "spreadsheet error": ("drug name,dose\n#REF!,1", "spreadsheet error"),
    "cut utf-16": (CLEAN.encode("utf-16")[:-1], "cut short"),
    "binary": (b"PAR1\x00\x01abcdefghijkl", "no text at all"),
    "cut gzip": (gzip.compress(CLEAN.encode())[:-9], "gzip"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(50), "old .xls"),
    "cut xlsx": (workbook(SHEET)[:900], "not a readable XLSX"),
    "two sheets": (workbook(SHEET, SHEET), "'S0', 'S1' all have"),
    "formula": (workbook([SHEET[0], ["a", "=1+1"]]), "sheet 'S0', line 2, column 'dose': the formula has no"),
    "bad json": ('{"drug_name": "a"}\n{"drug_name": }', "line 2: not valid JSON"),
    "key twice": ('{"drug_name": "a", "drug_name": "b"}', "twice"),
    "deep json": ('{"drug_name": ' + "[" * 100_000, "nested too deeply"),
}


@pytest.mark.parametrize("case", BAD)
def test_bad_input_is_refused_with_its_place_and_cause(case):
    data, message = BAD[case]
    with pytest.raises(InputError, match=message):
        values(data)


@pytest.mark.parametrize(
    ("separator", "cells", "numbers"),
    [
        (";", ["1,234"], [1.234]),
        (";", ["1.234", "0,5", "1.234,5"], [1234, 0.5, 1234.5]),
        (";", ["1.234", "0.5"], [1.234, 0.5]),
        ("\t", ["1,234", "0.5", "1,234,567", "1 234"], [1234, 0.5, 1234567, 1234]),
        ("\t", ["1,234", "0,5"], [1.234, 0.5]),
        ("\t", ["1.234", "1e-3", "NA"], [1.234, 0.001, None]),
    ],
)
def test_a_mark_before_three_digits_is_read_as_the_rest_of_the_table_uses_it(separator, cells, numbers):
    text = "\n".join([f"drug name{separator}dose", *(f"a{separator}{cell}" for cell in cells)])
    assert [dose for _, dose in values(text)] == numbers


def test_typed_getters():
    (row,) = parse_table(b"n,flag,way,part,other\n2.0,Yes,NULL,2.5,x", "t", ["n", "flag", "way", "part"], ["absent"])
    assert (row.integer("n", 0, 2), row.boolean("flag"), row.choice("way", Direction)) == (2, True, Direction.NULL)
    assert (row.optional_integer("absent"), row.text("other")) == (None, "x")
    for get, message in [
        (lambda: row.integer("part"), "whole number"),
        (lambda: row.number("n", maximum=1), "1 or less"),
        (lambda: row.number("n", minimum=3), "3 or more"),
        (lambda: row.boolean("way"), "no value"),
        (lambda: row.boolean("part"), "true or false"),
        (lambda: row.choice("flag", Direction), "positive, negative, null, unclear"),
        (lambda: row.text("absent"), "no such column"),
    ]:
        with pytest.raises(InputError, match=message):
            get()


def test_an_alias_gives_way_to_the_columns_own_name():
    aliases = {"drug_name": ["compound"]}
    assert table("Compound\na", aliases=aliases).rows[0].text("drug_name") == "a"
    assert table("Compound,drug name\na,b", aliases=aliases).rows[0].text("drug_name") == "b"


def test_commas_in_a_table_of_one_column_are_text():
    assert values("drug name\nestradiol, oral\n") == [("estradiol, oral", None)]


def test_a_cell_merged_down_a_column_holds_for_each_row():
    assert values(workbook([SHEET[0], ["a", 1], ["b"]], merge="B2:B3")) == [("a", 1), ("b", 1)]


def test_bad_rows_are_reported_together_up_to_a_limit():
    with pytest.raises(InputError, match=r"(?s)^25 rows .*line 2,.*line 21,.*and 5 more") as error:
        table("drug name,dose\n" + "a,x\n" * 25).convert(lambda row: row.number("dose"))
    assert "line 22" not in str(error.value)


def test_limits_hold_after_unpacking():
    packed = io.BytesIO(workbook(SHEET))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(10**6))
    for data in (b"a" * 100_001, gzip.compress(b"a" * 10**6), packed.getvalue()):
        with pytest.raises(TooLargeError, match="100,000 bytes"):
            table(data, max_bytes=100_000)


def test_a_missing_file_or_a_folder_is_an_input_error(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match=path.name):
            read_table(path)


def test_raw_cells_keep_their_offsets_whatever_their_size():
    text = "  First line\r\n\r\nsecond " + "x" * 200_000 + " \n"
    assert table(f'drug name,dose\n"{text}", 1\n').rows[0].raw("drug_name") == text


def test_whels_substrate_reads_as_the_csv_module_reads_it(reference_data):
    for path in (reference_data / "whel" / "substrate").glob("*.csv"):
        read = read_table(path, ["id"])
        with path.open(newline="", encoding="utf-8") as file:
            assert [{column: row.raw(column) for column in read.columns} for row in read] == list(csv.DictReader(file))


def test_exports_neutralise_formulas_and_leave_negative_numbers():
    row = ["=1+1", " @x", "-2+3", -1.5, "-2", None, True, ["a", "b"]]
    assert write_tsv(["+h"], [row]) == "'+h\n'=1+1\t' @x\t'-2+3\t-1.5\t-2\t\ttrue\ta|b\n"
    assert write_csv(["h"], [["a;=1"]]) == 'h\n"a;=1"\n'
    cells = load_workbook(io.BytesIO(write_xlsx(["h"], [[*row[:4], "x" * 40_000]]))).active[2]
    assert [(cell.value, cell.data_type) for cell in cells[:4]] == [*((text, "s") for text in row[:3]), (-1.5, "n")]
    assert cells[4].value.endswith("too long for Excel]")


@given(
    st.lists(st.tuples(st.text("ab é'\"=+-@,;|\t\n1", min_size=1), st.floats(-1e30, 1e30)), min_size=1, max_size=5),
    st.sampled_from([write_csv, write_tsv]),
)
def test_an_export_reads_back_as_it_was(rows, write):
    read = values(write(["drug_name", "dose"], [(text + ".", number) for text, number in rows]))
    assert [(text.strip(), number) for text, number in read] == [((t + ".").strip(), number) for t, number in rows]


@given(st.binary(max_size=60) | st.text('drug name\n\r,;"{}[]: 1.').map(lambda text: b"drug name,dose" + text.encode()))
def test_any_bytes_are_read_or_refused_cleanly(data):
    try:
        assert all(name for name, _ in values(data))
    except InputError as error:
        assert str(error).startswith("t") or "rows cannot be read" in str(error)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")), st.sampled_from(["utf-8-sig", "utf-16"]))
def test_decoding_keeps_every_character(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["BMI,âge\n22,30\n", "MZ twins\nµg – é\n", "<?xml encoding='latin-1'?>ü’", "n\n1\n\x1a"]
)
def test_text_that_looks_like_another_format_reads_as_it_was_written(text, encoding):
    assert decode(text.encode(encoding)) == text
