"""A table gives the same numbers however it was saved, or a message that names the cause."""

import csv
import datetime
import io

import numpy as np
import openpyxl
import pytest

from lassobook.errors import ContentError
from lassobook.table import Source, read_design, read_file

N = 30
rng = np.random.default_rng(0)
PRICE = rng.integers(100_000, 2_000_000, N)
AREA = rng.uniform(40, 2000, N).round(2)
SLOPE = rng.normal(size=N).round(3)
TOWN = ["Köln", "Bonn", "Köln", "Ems, Lahn", "Köln"] * (N // 5)
HOUSES = {"Price (€)": PRICE, "Area, m²": AREA, "Slope": SLOPE, "Town": TOWN}
NAMES = ["Area, m²", "Slope", "Town: Bonn", "Town: Ems, Lahn"]
X = np.column_stack([AREA, SLOPE, *(np.equal(TOWN, town) for town in ("Bonn", "Ems, Lahn"))])


def rows_of(columns):
    return [list(columns), *zip(*(np.asarray(c).tolist() for c in columns.values()), strict=True)]


def as_csv(columns=HOUSES, separator=",", number=str):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [cell if isinstance(cell, str) else number(cell) for cell in row]
        for row in rows_of(columns)
    )
    return text.getvalue()


def as_workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def marked(thousands, decimal):
    return lambda number: f"{number:,}".translate({ord(","): thousands, ord("."): decimal})


@pytest.fixture
def read(tmp_path):
    def design(content, response="Price (€)", **options):
        content = as_csv(content) if isinstance(content, dict) else content
        data = content.encode() if isinstance(content, str) else content
        file = tmp_path / ("table.xlsx" if data.startswith(b"PK") else "table.csv")
        file.write_bytes(data)
        source = Source(file, response, **options)
        return read_design(read_file(source), source)

    return design


def with_cell(name, row, value):
    return HOUSES | {name: [value if i == row else str(v) for i, v in enumerate(HOUSES[name])]}


def reasons(design):
    return {why.name: names for why, names in design.changes.left_out.items() if names}


SAVED = {
    "commas": as_csv(),
    "tabs": as_csv(separator="\t"),
    "decimal commas": as_csv(separator=";", number=marked("", ",")),
    "thousands commas": as_csv(number=marked(",", ".")),
    "thousands points": as_csv(separator=";", number=marked(".", ",")),
    "thousands spaces": as_csv(separator=";", number=marked("\u202f", ",")),
    "accountant": as_csv(number=lambda v: f"(${-v:,})" if v < 0 else f"${v:,}"),
    "byte-order mark": as_csv().encode("utf-8-sig"),
    "Unicode text": as_csv(separator="\t").encode("utf-16"),
    "title and notes": f"Price (€)\nHouses, 2024\n\n{as_csv(separator=';')};;;\nSource: us\n",
    "empty rows and columns": as_csv().replace("\r\n", ",\n\n,,,,\n"),
    "index": as_csv({"": rng.permutation(90)[:N]} | HOUSES),
    "R's row names": as_csv({"#": range(1, N + 1)} | HOUSES).removeprefix("#,"),
    "workbook": as_workbook(Notes=[["Read me"]], Data=[["Houses"], [], *rows_of(HOUSES)]),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_numbers(read, way):
    design = read(SAVED[way])
    assert design.names == NAMES
    np.testing.assert_array_equal(design.X, X)
    np.testing.assert_array_equal(design.y, PRICE)


THOUSANDS = {"Price (€)": [f"{v:,}" for v in PRICE // 10], "Rooms": rng.integers(1, 6, N)}
QUOTING = as_csv({"Price (€)": PRICE, "Slope": SLOPE, "Note": ["sold, 'as is', once"] * N}, "\t")
TWO_SHEETS = as_workbook(Old=rows_of(THOUSANDS), New=rows_of(HOUSES))


@pytest.mark.parametrize(
    ("content", "message", "remedy", "y"),
    [
        (THOUSANDS, ':2: ".*,.*" in .* is ambiguous', {"decimal": "."}, PRICE // 10),
        (THOUSANDS, 'decimal="," in study.py', {"decimal": ","}, PRICE // 10 / 1000),
        (as_csv().encode("cp1252"), "not UTF-8", {"encoding": "windows-1252"}, PRICE),
        (QUOTING, 'separator="tab"', {"separator": "tab"}, PRICE),
        (TWO_SHEETS, 'sheets "Old", "New"', {"sheet": "New"}, PRICE),
        (with_cell("Slope", 0, "flat"), ':2: "Slope" .* "flat"', {"missing": ["flat"]}, PRICE[1:]),
        (with_cell("Slope", 7, "2 km"), ':9: "Slope" .* "2 km"', {"leave_out": ["slope"]}, PRICE),
    ],
    ids=["thousands", "decimals", "encoding", "separator", "sheets", "stray word", "stray unit"],
)
def test_a_doubt_is_named_and_its_remedy_works(read, content, message, remedy, y):
    with pytest.raises(ContentError, match=message):
        read(content)
    np.testing.assert_array_equal(read(content, **remedy).y, y)


@pytest.mark.parametrize("missing", [["-999"], "-999", [-999], iter(["-999"])])
def test_a_code_for_no_value_may_be_given_alone_or_as_a_number(read, missing):
    design = read(with_cell("Slope", 0, "-999"), missing=missing)
    np.testing.assert_array_equal(design.X, X[1:])


REFUSED = {
    'is not a number: it holds "Köln"': (HOUSES, "Town"),
    "only two values": (HOUSES | {"Sold": PRICE % 2}, "Sold"),
    "is constant": (HOUSES | {"Year": [2024] * N}, "Year"),
    r'Did you mean "Price \(€\)"': (HOUSES, "Prize (€)"),
    '2 columns are named "Slope"': (as_csv().replace("Town", "Slope"), "Slope"),
    "has 9 rows": ({name: cells[:9] for name, cells in HOUSES.items()}, "Slope"),
    ":32: this last row seems to sum up": (f"{as_csv()}{PRICE.sum()},,,", "Price (€)"),
    ":32: this row has 5 cells": (f"{as_csv()}1,2,3,Ems, Lahn", "Slope"),
    "no column is left": ({"Slope": SLOPE, "id": PRICE}, "Slope"),
    "Change its unit": (HOUSES | {"Mass": AREA * 1e200}, "Slope"),
    "too large. The limit is 100,000 rows": ("a,b\n" + "1,2\n" * 101_000, "a"),
    "or 2,000 predictors in up to 250 rows": ("a" + ("1," * 600 + "1\n") * 400, "a1"),
    "cannot read this workbook": (b"PK and no more", "a"),
    "is empty": ("", "a"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_table_that_cannot_be_used_is_refused_with_the_reason(read, message):
    with pytest.raises(ContentError, match=message):
        read(*REFUSED[message])


def test_columns_that_are_no_predictors_are_left_out_and_listed(read):
    design = read(
        HOUSES
        | {"BuyerID": PRICE % 7, "n": range(501, 501 + N), "Seller": [f"S{i}" for i in range(N)]}
        | {"Sold": [str(datetime.date(2024, 1, day)) for day in range(1, N + 1)]}
        | {"Year": [2024] * N, "Pool": [1] + [0] * (N - 1), "Loft": [""] * 20 + ["1"] * 10}
        | {"Feet": AREA * 10.7639, "Dollars": PRICE * 1.1, "Log": np.log(PRICE)}
    )
    assert design.names == NAMES
    assert reasons(design) == {
        "SPARSE": ["Loft"],
        "IDENTIFIERS": ["BuyerID", "Seller", "n"],
        "DATES": ["Sold"],
        "CONSTANT": ["Year", "Pool"],
        "COPIES": ["Feet"],
        "DISGUISED": ["Dollars", "Log"],
    }


def test_dates_that_were_saved_as_numbers_are_dates_and_a_salary_is_not(read):
    days = 45_000 + PRICE % 365
    table = {"Price (€)": PRICE, "Kaufdatum": days, "SaleDate": 20240301 + PRICE % 28}
    table |= {"Salary": 45_000 + PRICE % 999, "Build date": 1950 + PRICE % 70}
    assert reasons(read(table)) == {"DATES": ["Kaufdatum", "SaleDate"]}
    assert read(table, numbers=["Kaufdatum"]).names == ["Kaufdatum", "Salary", "Build date"]


def test_semicolons_separate_even_where_every_line_has_as_many_commas(read):
    table = {"Slope, %": SLOPE + 1e-4, "Area, m²": AREA + 1e-4}
    design = read(as_csv(table, ";", marked("", ",")), "Slope, %")
    np.testing.assert_array_equal(design.X[:, 0], table["Area, m²"])


def test_a_run_of_years_is_a_predictor_and_the_author_has_the_last_word(read):
    table = {"Price (€)": PRICE, "Year": range(1990, 2020), "id": AREA, "Zone": [1, 2, 3] * 10}
    design = read(table, numbers=["id"], words=["Zone"])
    assert design.names == ["Year", "id", "Zone: 2", "Zone: 3"]


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "#DIV/0!", "-", "?"])
def test_a_few_incomplete_rows_are_left_out(read, gap):
    design = read(with_cell("Slope", 2, gap))
    np.testing.assert_array_equal(design.X, np.delete(X, 2, axis=0))
    assert (design.changes.incomplete, design.changes.gaps) == (1, ["Slope"])


def test_many_gaps_are_filled_with_the_mean(read):
    design = read(HOUSES | {"Slope": [""] * 10 + [*map(str, SLOPE[10:])]})
    np.testing.assert_allclose(design.X[:, 1], [SLOPE[10:].mean()] * 10 + [*SLOPE[10:]])
    assert design.changes.filled == 10


def test_rare_words_are_pooled_and_never_named(read):
    towns = ["Bonn"] * 14 + ["bonn."] + ["Köln"] * 10 + ["A", "A", "B", "C", "D"]
    design = read({"Price (€)": PRICE, "Town": towns})
    assert design.names == ["Town: Köln", "Town: (other)"]
    assert design.X.sum(axis=0).tolist() == [10, 5]


def test_words_that_look_like_numbers_or_like_each_other_stay_apart(read):
    design = read(
        {"Price (€)": PRICE, "Gene": ["AA", "Aa", "aa"] * 10, "Class": ["1st", "3rd"] * 15}
    )
    assert design.names == ["Gene: Aa", "Gene: aa", "Class: 3rd"]


def test_names_are_on_one_line_and_distinct(read):
    text = as_csv({"Price (€)": PRICE, "a\nb": AREA, "c": SLOPE, "d": AREA % 7, "": AREA % 5})
    assert read(text.replace(",c,d,", ",a b,a b (2),")).names == [
        *("a b", "a b (3)", "a b (2)", "column 5")
    ]
