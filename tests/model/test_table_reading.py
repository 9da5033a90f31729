"""Choosing columns, second files, workbooks, limits, and what is said of bad tables."""

import json
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest

from model.core.points import Points
from model.errors import InputError
from model.files.preview import preview
from model.files.samples import Source, load

BOOKS = Path(__file__).parent / "workbooks"
TRAIN = "a,b,kind\n1.5,2,cat\n3,4.5,dog\n5,6,cat\n"


@pytest.fixture
def write(tmp_path):
    def call(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return call


def refusal(path, labelled=None, **options):
    with pytest.raises(InputError) as caught:
        load(Source(path, **options), labelled)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,y\n1,2\n\n3,about 4\n5,6\n", "row 4, column 2 (y): “about 4” is not a number"),
        ("oops,2,a\n3,4,b\n5,6,a\n", "row 1, column 1: “oops”"),
        ("x,y\n1 kg,2 kg\n3,4\n5,6\n", "row 2, column 1 (x): “1 kg”"),
        ("x,y,c\nfew,many,a\n3,4,a\n5,6,b\n", "row 2, column 1 (x): “few”"),
        ("x,y,c\n1,,a\nstray\n3,4,a\n5,6,b\n", "row 3, column 1 (x): “stray”"),
        ("x 1 2 3 4\ny 5 6 7 oops\n", "row 2, column 5: “oops”"),
        ("x y c\n1 2.5 a\n2 3.5 4 b\n3 5.5 6 b\n", "row 2: the number of cells is 3, not 4"),
        ("x,y\n1,2\n3,inf\n", "row 3, column 2 (y): “inf”"),
        ("x,y\n1,2\n3,1_0\n", "“1_0”"),
        ("x,y\n1,2\n3,12 34\n", "“12 34”"),
        ("x;y\n1;2\n3;1,2,3\n", "“1,2,3”"),
        ("x;y\n1;2\n3;01.02.2024\n", "“01.02.2024”"),
        ("x,y\n1,2\n#DIV/0!,3\n4,5\n", "row 3, column 1 (x): “#DIV/0!”"),
        ("x,y,class\n1,2,a\n3,4,#REF!\n", "row 3, column 3 (class): “#REF!”"),
        ("x,y\n1,2\n3,1e200\n", "row 3, column 2 (y): 1e200 is beyond the limit"),
        ("x,y\n1,5%\n2,6%\n", "row 2, column 2 (y): “5%”"),
        ("x\ty\n5\t1,234\n6\t2,345\n", "row 2, column 2 (y): “1,234” may be 1234 or a fraction"),
        ('x,y\n"1,234",5\n"2,345",6\n', "row 2, column 1 (x): “1,234” may be"),
        ("x;y\n950;1\n1.200;2\n", "row 3, column 1 (x): “1.200” may be"),
        ("x;y\n1,5;1\n2.345;2\n", "row 3, column 1 (x): “2.345” may be"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "row 2: the number of cells is 4, not 2"),
        ("x,y\n1,5,2\n3,5,4\n", "row 2: the number of cells is 3, not 2"),
        ("x,y\n1,2\n1,234,5\n3,4\n", "row 3: the number of cells is 3, not 2"),
        ("x y c\n1 2 0\n3 1\n5 6 1\n", "row 3: the number of cells is 2, not 3"),
        ('x,y,note\n1,2,"a\n3,4,b\n5,6,c\n', "row 2: a quotation mark is not closed"),
        ("1 2 3 4 5 6 7 8 9 10\n1 2 3 4 5 6 7 8 x 10\n", "row 2, column 9: “x”"),
        ("x\n1\n2\n", "two columns"),
        ("x,y\n", "no rows of numbers"),
        ("", "no rows of numbers"),
        ("x,y\n1,\n,2\n", "no row has all"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "neither a text table nor"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", "damaged"),
    ],
)
def test_a_bad_table_is_refused_with_the_place_and_the_cause(write, text, words):
    message = refusal(write(text))
    assert message.startswith("table.csv: ")
    assert words in message


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": ("a", "z", "kind")}, "no column “z” among a, b, kind"),
        ({"columns": ("a", "4", "kind")}, "no column “4”"),
        ({"columns": ("a", "b")}, "three columns"),
        ({"columns": ("a", "1", "kind")}, "chosen twice"),
        ({"columns": ("a", "kind", "b")}, "“cat” is not a number"),
        ({"sheet": "One"}, "no sheets"),
        ({"encoding": "klingon"}, "no encoding “klingon”"),
        ({"encoding": "hex"}, "no encoding “hex”"),
        ({"encoding": "utf-16"}, "not in utf-16"),
    ],
)
def test_a_bad_choice_is_refused(write, options, words):
    assert words in refusal(write(TRAIN), True, **options)


@pytest.mark.parametrize("columns", [("MASS", " mm", "a", "kind"), ("2", "1", "3"), (2, 1, 3)])
def test_columns_by_name_or_number(write, columns):
    sample = load(Source(write(TRAIN.replace(",b,", ',"mass, mm",')), columns=columns)).sample
    assert sample.points == Points([[2, 1.5], [4.5, 3], [6, 5]], [0, 1, 0])
    assert sample.axis_names == ("mass, mm", "a")


def test_a_third_column_of_many_values_is_a_class_only_when_asked_for(write):
    path = write("a,b,c\n" + "".join(f"{n / 2},{n / 4},{n}\n" for n in range(9)))
    assert not load(Source(path)).labelled
    assert "row 10, column 3 (c): “8” is one class over the limit of 8" in refusal(path, True)


def test_a_class_that_first_differs_far_down_is_found(write):
    loaded = load(Source(write("1.5,2.5,0\n" * 9000 + "3.5,4.5,1\n")))
    assert np.bincount(loaded.sample.points.labels).tolist() == [9000, 1]


@pytest.mark.parametrize(
    "text",
    [
        "a,b,kind\n7,8,DOG\n",
        "kind;extra;B;A\ndog;0,5;8;7\n",
        "b,a,label\n8,7,dog\n",
        "u,v,w\n7,8,dog\n",
        "7 8 dog\n",
    ],
)
def test_a_test_file_matches_columns_and_classes_by_name(write, text):
    sample = load(Source(write(TRAIN), test=write(text, "test.csv"))).sample
    assert sample.test == Points([[7, 8]], 1)


@pytest.mark.parametrize(
    ("role", "text", "words"),
    [
        ("test", "a,b,kind\n7,8,cat\n7,8,ox\n", "other.csv: row 3, column 3 (kind): the training"),
        ("test", "a,z,kind\n7,8,cat\n", "other.csv: there is no column “b”"),
        ("means", "7,8,cat\n", "no mean for class “dog”"),
        ("means", "7,8,cat\n7,8,dog\n" * 101, "limit of 200 means"),
    ],
)
def test_a_second_file_that_does_not_match(write, role, text, words):
    assert words in refusal(write(TRAIN), **{role: write(text, "other.csv")})


def test_means_give_the_truth_and_widen_the_extent(write):
    means = write("x1,x2,class\n-20,0,dog\n0,30,cat\n", "means.csv")
    sample = load(Source(write(TRAIN), means=means)).sample
    assert sample.truth.means == Points([[-20, 0], [0, 30]], [1, 0])
    assert sample.truth.variance == 0.2
    assert sample.extent[0] < -20 < 30 < sample.extent[3]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_workbooks(suffix, write):
    path = write((BOOKS / f"points.{suffix}").read_bytes(), "misnamed.csv")
    loaded = load(Source(path))
    xy = [[1.234, 1250.5], [-2.25, 3], [0.5, 2400], [4, -0.125]]
    assert (loaded.sample.points, loaded.skipped) == (Points(xy, [0, 1, 0, 1]), 1)
    assert loaded.sample.axis_names == ("длина", "масса")
    assert loaded.sample.class_names == ("кот", "пёс")
    curve = load(Source(path, sheet="curve", decimal=",")).sample
    assert curve.points == Points([[1.125, 2.375], [2.125, 4.625]])
    assert "among Заметки, Точки, Curve" in refusal(path, sheet="Other")
    assert "row 5, column 4 (вид): “кот”" in refusal(path, columns=("2", "4"))


def test_a_workbooks_errors_and_dates_are_no_numbers():
    path = BOOKS / "points.xlsx"
    assert "row 4, column 2 (y): “#DIV/0!”" in refusal(path, sheet="Slips")
    assert "row 3, column 3 (day): “2020-05-01" in refusal(
        path, sheet="Slips", columns=("x", "day")
    )


def repacked(path, change):
    """The sample of that suffix, with the XML that holds its points changed."""
    sample = BOOKS / f"points{path.suffix}"
    with zipfile.ZipFile(sample) as old, zipfile.ZipFile(path, "w", 8) as new:
        for name in old.namelist():
            content, ours = old.read(name), name.endswith(("sheet2.xml", "content.xml"))
            new.writestr(name, change(content) if ours else content)
    return path


def ods(path, *sheets):
    tables = "".join(
        f'<table:table table:name="S{n}">{rows}</table:table>' for n, rows in enumerate(sheets, 1)
    )
    return repacked(
        path, lambda xml: re.sub(rb"<table:table .*</table:table>", tables.encode(), xml)
    )


def ods_row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods_cell(text=None, times=1):
    value = f'office:value-type="string" office:string-value="{text}"' if text else ""
    return f'<table:table-cell table:number-columns-repeated="{times}" {value}/>'


ODS_POINTS = ods_row(ods_cell("1.5"), ods_cell("2"), ods_cell(times=16_382), times=2)


@pytest.fixture
def never_loaded(monkeypatch):
    monkeypatch.delattr("model.files.workbook.CalamineWorkbook")


@pytest.mark.usefixtures("never_loaded")
@pytest.mark.parametrize(
    "rows",
    [
        ods_row(ods_cell(), times=90_000) + ods_row(ods_cell(times=1000), ods_cell("stray")),
        ods_row(ods_cell(times=1000), ods_cell("right")) + ods_row(ods_cell("low"), times=90_000),
        ods_row(ods_cell("1", times=1000), times=90_000),
        ods_row(
            '<table:covered-table-cell table:number-columns-repeated="1000"/>',
            '<table:table-cell table:formula="of:=1"/>',
            times=90_000,
        ),
    ],
    ids=["stray", "two strays", "filled", "formulas"],
)
def test_an_ods_sheet_is_measured_before_it_is_loaded(tmp_path, rows):
    assert "limit of 10,000,000 cells" in refusal(ods(tmp_path / "a.ods", ODS_POINTS + rows))


def test_empty_runs_and_other_sheets_add_nothing_to_an_ods_sheet(tmp_path):
    padded = ODS_POINTS + ods_row(ods_cell(times=16_384), times=1_048_574)
    wide = ods_row(ods_cell(times=1000), ods_cell("note"))
    loaded = load(Source(ods(tmp_path / "a.ods", padded, wide)))
    assert loaded.sample.points == Points([[1.5, 2], [1.5, 2]])


@pytest.mark.usefixtures("never_loaded")
def test_an_xlsx_sheet_that_states_no_range_is_measured(tmp_path):
    def change(xml):
        return xml.replace(b"B2:D9", b"A1").replace(b'D9"', b'BZ1000000"')

    assert "limit of 10,000,000 cells" in refusal(repacked(tmp_path / "a.xlsx", change))


def test_a_password_is_named_as_a_cause(write):
    # In place of a record that nothing reads, FILEPASS.
    book = (BOOKS / "points.xls").read_bytes()
    locked = book.replace(b"\xc1\0\2\0\0\0", b"\x2f\0\2\0\1\0", 1)
    assert "has a password" in refusal(write(locked))


def test_empty_sheets_do_not_hide_what_is_wrong_with_the_table(tmp_path):
    path = ods(tmp_path / "a.ods", "", ods_row(ods_cell("1.5"), ods_cell("12 kg"), times=2), "")
    assert "row 1, column 2: “12 kg” is not a number" in refusal(path)
    assert preview(Source(path)).sheet == "S2"


@pytest.mark.parametrize("blank", "\f\v")
def test_a_page_break_among_aligned_numbers_is_a_space(write, blank):
    loaded = load(Source(write(f"1.5  2\n{blank} 3.5  4\n5.5  6\n")))
    assert loaded.sample.points == Points([[1.5, 2], [3.5, 4], [5.5, 6]])


def test_a_workbook_is_measured_before_it_is_opened(tmp_path):
    padded = repacked(tmp_path / "padded.xlsx", lambda xml: xml + b" " * 50_000_000)
    assert "unpacked, the workbook is over the limit of 50 MB" in refusal(padded)
    far = repacked(tmp_path / "far.xlsx", lambda xml: xml.replace(b'D9"', b'BZ1000000"'))
    assert "limit of 10,000,000 cells" in refusal(far)
    formatted = repacked(tmp_path / "wide.xlsx", lambda xml: xml.replace(b':D9"', b':AMJ1048576"'))
    assert len(load(Source(formatted)).sample.points) == 4


def test_limits(write):
    rows = "x,y\n" + "1.5,2\n" * 100_000
    assert len(load(Source(write(rows))).sample.points) == 100_000
    assert "limit of 100,000 rows" in refusal(write(rows + "1,2\n"))
    assert "limit of 100,000 rows" in refusal(write(("1.5 " * 100_001 + "\n") * 2))
    path = write("")
    with path.open("wb") as file:
        file.truncate(50_000_001)
    assert "limit of 50 MB" in refusal(path)


@pytest.mark.parametrize(
    ("name", "count", "classes"),
    [
        ("classification.txt", 200, 2),
        ("curvefitting.txt", 10, 0),
        ("esl_mixture_lattice.csv", 6831, 0),
        ("esl_mixture_means.csv", 20, 2),
        ("esl_mixture_points.csv", 200, 2),
        ("faithful.txt", 272, 0),
        ("iris.tab", 150, 3),
        ("mass_mcycle.csv", 133, 0),
        ("penguins.csv", 342, 3),
    ],
)
def test_public_data_opens(public_data, name, count, classes):
    sample = load(Source(public_data / name)).sample
    assert (len(sample.points), len(sample.class_names)) == (count, classes)


def test_the_command_line_says_what_it_left_out(public_data, cli):
    columns = "bill_length_mm,bill_depth_mm,species"
    status, output, errors = cli(
        "compute", "classifiers", "--data", public_data / "penguins.csv", "--columns", columns
    )
    readouts = json.loads(output)["readouts"]
    assert (status, readouts["n"], readouts["classes"]) == (0, 342, 3)
    assert errors == "decision-lab: 2 rows with empty cells were left out\n"


def test_the_command_line_names_the_option_that_mends_a_doubt(write, cli):
    command = "compute", "classifiers", "--data", write("1,234\t5\ta\n2,345\t6\tb\n")
    status, _, errors = cli(*command, "--lang", "ru")
    assert status == 2
    assert "строка 1, столбец 1" in errors
    assert "--decimal" in errors
    assert cli(*command, "--decimal", "comma")[0] == 0


def test_a_spaced_thousand_beside_a_blank_is_not_two_numbers(write):
    assert "row 4" in refusal(write("      x     y\n  950.5  12.0\n  300.0  14.5\n1 250.5\n"))
    crowded = load(Source(write("  x     y\n  1  50.5\n  2  14.5\n 12 250.5\n")))
    assert crowded.sample.points.xy[-1].tolist() == [12, 250.5]
