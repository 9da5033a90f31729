"""Every way of writing one table gives the same points."""

import numpy as np
import pytest

from model.core.points import Points
from model.core.sample import Sample, extent_of
from model.files.csv_writer import points_csv, table_csv
from model.files.samples import Source, load

XY = [[1.5, 1250.5], [-2.25, 3.0], [0.5, 2400.0], [4.0, -0.125]]
CLEAN = "len,mass,kind\n1.5,1250.5,cat\n-2.25,3,dog\n0.5,2400,cat\n4,-0.125,dog\n"
HEADER, BODY = CLEAN.split("\n", 1)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
TABS = CLEAN.replace(",", "\t")
SPACES = CLEAN.replace(",", " ")
ALIGNED = "".join("{:>7}{:>10}  {}\n".format(*line.split(",")) for line in CLEAN.splitlines())


def each_line(text, change):
    return "".join(change(n, line) + "\n" for n, line in enumerate(text.splitlines()))


def quoted(text, delimiter):
    return each_line(text, lambda _, line: ",".join(f'"{c}"' for c in line.split(delimiter)))


NAMED = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "decimal commas, tabs": TABS.replace(".", ","),
    "decimal commas, spaces": SPACES.replace(".", ","),
    "decimal commas, quoted": quoted(EUROPEAN, ";"),
    "spaces in thousands": EUROPEAN.replace("1250", "1 250").replace("2400", "2\xa0400"),
    "points in thousands": EUROPEAN.replace("1250", "1.250").replace("2400", "2.400"),
    "commas in thousands": TABS.replace("1250", "1,250").replace("2400", "2,400"),
    "minus sign": CLEAN.replace("-", "−"),
    "exponents": CLEAN.replace("2400", "2.4E+03"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": TABS.encode("utf-16"),
    "sep line": "sep=;\n" + EUROPEAN,
    "bars": CLEAN.replace(",", "|"),
    "markdown": each_line(
        CLEAN, lambda n, line: f"| {line.replace(',', ' | ')} |" + "\n|---|---|---|" * (n == 0)
    ),
    "space after commas": CLEAN.replace(",", ", "),
    "single spaces": SPACES,
    "aligned": ALIGNED,
    "aligned with thousands": ALIGNED.replace(" 1250", "1 250"),
    "aligned with tabs": TABS.replace("\t3", "\t\t3"),
    "title": "Pets, weighed in 2024\n\n" + CLEAN,
    "title touching": "Table 1\n" + CLEAN,
    "title over spaces": "Pets of the second floor\n" + SPACES,
    "title with quotes": '"Pets" of mine\n' + CLEAN,
    "padded title": "Pets;;\nExported;2024;\n;;\n" + EUROPEAN,
    "comments": f"# 4 pets, 2 kinds, 1 scale\n#\n{HEADER}\n# a note\n{BODY}# 1,2,3\n",
    "numpy's header": "# " + SPACES,
    "units": f"{HEADER}\ncm,g,\n{BODY}",
    "groups": f"Body,,Other\n{CLEAN}",
    "empty rows": "\n\n" + CLEAN.replace("dog\n", "dog\n\n,,\n  \n"),
    "empty columns": each_line(CLEAN, lambda _, line: f",{line.replace(',', ',,', 1)},"),
    "R's write.csv": each_line(CLEAN, lambda n, line: f'"{n or ""}",{line}'),
    "R's write.table": each_line(
        SPACES, lambda n, line: f'"{n}" {line}' if n else '"len" "mass" "kind"'
    ),
    "R's named rows": each_line(TABS, lambda n, line: f"pet{n}\t{line}" if n else line),
    "R's print": each_line(ALIGNED, lambda n, line: f"{n or ' '} {line}"),
    "pandas' index": each_line(CLEAN, lambda n, line: f"{n - 1 if n else ''},{line}"),
    "pandas' index twice": each_line(
        CLEAN, lambda n, line: f"{n - 1},{n + 6},{line}" if n else f",Unnamed: 0,{line}"
    ),
    "orange": TABS.replace("kind\n", "kind\nc\tc\td\n\t\tclass\n"),
    "orange, no flags": TABS.replace("kind\n", "kind\ncontinuous\tcontinuous\tcat dog\n\t\t\n"),
    "class first": each_line(CLEAN, lambda _, line: "{2},{0},{1}".format(*line.split(","))),
    "stray spaces and case": CLEAN.replace("2400,cat", "2400, CAT ").replace("125,dog", "125,Dog"),
}
UNNAMED = {
    "no header": BODY,
    "no header, title": "Pets\n" + BODY,
    "no header, european": EUROPEAN.split("\n", 1)[1],
    "no header, aligned": ALIGNED.split("\n", 1)[1],
    "no header, index": each_line(BODY, lambda n, line: f"{n},{line}"),
}


@pytest.fixture
def read(tmp_path):
    def call(content, labelled=None, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(Source(path, **options), labelled)

    return call


@pytest.mark.parametrize("form", [*NAMED, *UNNAMED])
def test_each_form_gives_the_clean_table(read, form):
    loaded = read({**NAMED, **UNNAMED}[form])
    assert loaded.sample.points == Points(XY, [0, 1, 0, 1])
    assert loaded.sample.class_names == ("cat", "dog")
    assert loaded.sample.axis_names == (("len", "mass") if form in NAMED else None)
    assert (loaded.labelled, loaded.skipped) == (True, 0)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ("длина тела", "масса", "порода", "кошка", "собака")),
        ("cp1252", ("Körperlänge", "Größe", "Tierart", "Kätzchen", "Käuzchen")),
        ("utf-16", ("длина, см", "масса, г", "порода", "кошка", "собака")),
    ],
)
def test_encodings(read, encoding, names):
    text = EUROPEAN
    for english, name in zip(("len", "mass", "kind", "cat", "dog"), names, strict=True):
        text = text.replace(english, name)
    sample = read(text.encode(encoding)).sample
    assert (sample.axis_names, sample.class_names) == (names[:2], names[3:])
    assert sample.points == Points(XY, [0, 1, 0, 1])


def test_an_encoding_can_be_named(read):
    data = CLEAN.replace("dog", "пёс").encode("koi8-r")
    assert read(data, encoding="koi8-r").sample.class_names == ("cat", "пёс")


def test_letters_far_down_count_for_the_encoding(read):
    data = ("x,y,class\n" + "1.5,2.5,a\n" * 25_000 + "1.5,2.5,собака\n").encode("cp1251")
    # One word is too little to tell the alphabet by, but the file must not be taken for UTF-8.
    assert np.bincount(read(data).sample.points.labels).tolist() == [25_000, 1]


@pytest.mark.parametrize(
    ("cells", "names", "labels"),
    [
        ("1 0 1 0", ("0", "1"), [1, 0, 1, 0]),
        ("+1 -1 1 −1", ("-1", "1"), [1, 0, 1, 0]),
        ("1.000000 0.000000 1 -0.0", ("0", "1"), [1, 0, 1, 0]),
        ("10 9 2 10", ("2", "9", "10"), [2, 1, 0, 2]),
        ("b A a None", ("A", "b", "None"), [1, 0, 0, 2]),
        ("Na K Na K", ("K", "Na"), [1, 0, 1, 0]),
        ("#1 #2 #1 #2", ("#1", "#2"), [0, 1, 0, 1]),
    ],
)
def test_classes(read, cells, names, labels):
    text = "".join(f"{x},{y},{cell}\n" for (x, y), cell in zip(XY, cells.split(), strict=True))
    sample = read(text).sample
    assert (sample.class_names, sample.points) == (names, Points(XY, labels))


@pytest.mark.parametrize("text", [SPACES, ALIGNED, SPACES.split("\n", 1)[1]])
def test_classes_of_two_words_among_spaces(read, text):
    sample = read(text.replace("cat", "big cat").replace("dog", "big dog")).sample
    assert (sample.class_names, sample.points) == (("big cat", "big dog"), Points(XY, [0, 1, 0, 1]))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1.5 -2.25 0.5 4\n1250.5 3 2400 -0.125", None),
        ("My curve\nt;1,5;-2,25;0,5;4\nv;1250,5;3;2400;-0,125\n", ("t", "v")),
        ("t,v\n1.5,1250.5\n-2.25,3\n0.5,2400\n4,-0.125\n", ("t", "v")),
        ("y,x\n1250.5,1.5\n3,-2.25\n2400,0.5\n-0.125,4\n", ("x", "y")),
        ("1,5;1250,5\n-2,25;3\n0,5;2400\n4;-0,125\n", None),
        (",0,1\n0,1.5,1250.5\n1,-2.25,3\n2,0.5,2400\n3,4,-0.125\n", ("0", "1")),
        ("x,y,z\n1.5,1250.5,.1\n-2.25,3,.2\n0.5,2400,.3\n4,-0.125,.4\n", ("x", "y")),
    ],
)
def test_tables_for_regression(read, text, names):
    loaded = read(text)
    assert (loaded.sample.points, loaded.sample.axis_names) == (Points(XY), names)
    assert not loaded.labelled


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1.5,2,0\n3,4.5,1\n", Points([[1.5, 2], [3, 4.5]], [0, 1])),
        ("a,b,c,d\n1,2,3.5,4.5\n5,6,7.5,8.5\n", Points([[1, 2], [5, 6]])),
        ("x, y\n0.5, 12\n1, 13\n", Points([[0.5, 12], [1, 13]])),
        ("1,2\n", Points([[1, 2]])),
        ("0,1\n1,2.7\n2,7.4\n", Points([[0, 1], [1, 2.7], [2, 7.4]])),
        ("1,.5,0\n2,.6,1\n3,.7,0\n", Points([[1, 0.5], [2, 0.6], [3, 0.7]], [0, 1, 0])),
        ("town,2019,2020\nA,1.5,2\nB,3,4\n", Points([[1.5, 2], [3, 4]], [0, 1])),
    ],
)
def test_small_tables_are_not_taken_for_something_else(read, text, points):
    assert read(text).sample.points == points


@pytest.mark.parametrize(
    ("text", "decimal", "x"),
    [
        ("x;y\n1,234;5\n2,345;6\n", None, [1.234, 2.345]),
        ("x\ty\n1,234\t0,5\n2,345\t6\n", None, [1.234, 2.345]),
        ("x\ty\n1,234\t0.5\n950\t6\n", None, [1234, 950]),
        ("x;y\n1.234;0,5\n950;6\n", None, [1234, 950]),
        ("x y\n1.234 5\n2.345 6\n", None, [1.234, 2.345]),
        ("x\ty\n1,234\t5\n1,234,567\t6\n", None, [1234, 1234567]),
        ("x;y\n1.5;5\n2,5;6\n", None, [1.5, 2.5]),
        ("x\ty\n1,234\t5\n2,345\t6\n", ",", [1.234, 2.345]),
        ("x\ty\n1,234\t5\n2,345\t6\n", ".", [1234, 2345]),
    ],
)
def test_three_digits_after_a_mark_are_read_by_the_rest_of_the_table(read, text, decimal, x):
    assert read(text, decimal=decimal).sample.points.x.tolist() == x


@pytest.mark.parametrize(
    "row", ["NA,1,cat", "1,,cat", "1,2,", "1,2", ",,cat", "NA,NA,NA", "nan,1,ox"]
)
@pytest.mark.parametrize("layout", ["{header}\n{row}\n{body}", "{row}\n{body}", "{body}{row}\n"])
def test_rows_with_a_gap_are_left_out_and_counted(read, layout, row):
    loaded = read(layout.format(header=HEADER, row=row, body=BODY))
    assert (loaded.sample.points, loaded.skipped) == (Points(XY, [0, 1, 0, 1]), 1)
    assert loaded.sample.class_names == ("cat", "dog")


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_in_random_dialects(read, seed):
    chance = np.random.default_rng(seed)
    delimiter, mark = [(",", "."), (";", ","), (";", "."), ("\t", ","), ("  ", "."), (" ", ",")][
        seed % 6
    ]
    digits = chance.choice([1, 2, 4, 6])
    xy = chance.normal(0, 10.0 ** chance.integers(0, 5), (chance.integers(5, 400), 2)).round(digits)
    labels = np.arange(len(xy)) % 3
    lines = [["u", "v", "w"]] * (seed % 5 > 1) + [
        [f"{x:.{digits}f}", f"{y:.{digits}f}", str(label)]
        for (x, y), label in zip(xy, labels, strict=True)
    ]
    text = "\n".join(delimiter.join(line).replace(".", mark) for line in lines)
    assert read(text).sample.points == Points(xy, labels)


@pytest.mark.parametrize(
    ("classes", "axes"),
    [
        (("'tis", "-a", "<b>", "=1+1", "@x", 'a,"b"', "a;b", "Ёж"), ("$x$", "=y")),
        (("-1", "1"), ("1", "2")),
        (("only",), ("id", "% fat")),
        ((), ("# of cats", "length, mm")),
        ((), ("x", "y")),
    ],
)
@pytest.mark.parametrize("count", [8, 300])
def test_exported_points_read_back_exactly(read, classes, axes, count):
    chance = np.random.default_rng(0)
    xy = chance.normal(size=(count, 2)) * 10.0 ** chance.integers(-30, 30, (count, 1))
    points = Points(xy, np.arange(count) % max(len(classes), 1))
    sample = Sample(points, extent_of(xy), len(classes) or 1, classes, axes)
    assert read(points_csv(sample, classes, axes)).sample == sample


def test_text_is_written_so_that_no_spreadsheet_runs_it():
    written = table_csv(["=a", "b"], [["-1.5", "-x"], [np.float64(0.1), None], [3, "'q"]])
    assert written == "\ufeff'=a,b\r\n-1.5,'-x\r\n0.1,\r\n3,''q\r\n".encode()
