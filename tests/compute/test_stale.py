"""A build with the cache equals a build without it, whatever was edited."""

import py_compile
import random
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import product

import pytest

from lassobook.authors.installation import library_stamp
from lassobook.config import read_book
from lassobook.errors import ContentError
from lassobook.pipeline import Options, build
from tests.labs import published, toy
from tests.running import visible_in
from tests.soaking import soak_all_but

PREAMBLE = "import os, sys\nfrom pathlib import Path\nHERE = Path(__file__).parent\n"
BY_SPEC = """\
import importlib.util as util
spec = util.spec_from_file_location('h', HERE / '../tools/h.py')
h = util.module_from_spec(spec)
spec.loader.exec_module(h)
"""
IN_A_THREAD = "from concurrent.futures import ThreadPoolExecutor as Pool\n"
RUN = "from subprocess import check_output as run\n"

# The lab's preamble, the expression that it publishes, and the other files. § is 1 and then 2.
REACHES = {
    "its own code": ("", "§", {}),
    "a constant": ("K = §\n", "K", {}),
    "a changed constant": ("K = {}\nK['a'] = §\n", "K['a']", {}),
    "a list changed by another name": ("K = []\nL = K\nL.append(§)\n", "K[0]", {}),
    "a list changed by a helper": (
        "K = [1, 2, 3]\ndef take(k): return k.pop()\n_ = [take(K) for _ in range(3 - §)]\n",
        "len(K)",
        {},
    ),
    "a generator that others drew from": (
        "import random\nR = random.Random(1)\nJITTER = [R.random() for _ in range(§)]\n"
        "S = random.Random(1)\n"
        "K = [S.random() for _ in range(3)].index(R.random())\n",
        "K",
        {},
    ),
    "a global set by a function": (
        "def setup(k):\n    global K\n    K = k\nDONE = setup(§)\n",
        "K",
        {},
    ),
    "a registry": (
        "ALL = {}\ndef register(f): ALL['f'] = f\n@register\ndef g(): return §\n",
        "ALL['f']()",
        {},
    ),
    "a case of a generic function": (
        "import functools\n@functools.singledispatch\ndef f(x): pass\n"
        "@f.register\ndef _(x: int): return §\n",
        "f(0)",
        {},
    ),
    "a list changed by a lambda": ("K = []\nadd = lambda k: K.append(k)\n_ = add(§)\n", "K[0]", {}),
    "an array": ("import numpy as np\nK = np.arange(5000) * §\n", "K[1]", {}),
    "a default": ("def f(k=§): return k\n", "f()", {}),
    "a closure": ("def make(k): return lambda: k\nf = make(§)\n", "f()", {}),
    "a class": ("class C:\n    @property\n    def k(self): return §\nc = C()\n", "c.k", {}),
    "a class's global": ("K = §\ndef f():\n    class C: K = K\n    return C.K\n", "f()", {}),
    "a control's label": ("C = Dial('d', '§', 0, 1, default=0)\n", "int(C.label)", {}),
    "a name in a string": ("K = §\n", "globals()['K']", {}),
    "a name in a query": (
        "import pandas as pd\nK = §\n",
        "len(pd.DataFrame({'a': [0, 1]}).query('a < @K'))",
        {},
    ),
    "lambdify": (
        "import sympy\nx = sympy.Symbol('x')\nf = sympy.lambdify(x, §*x**2)\n",
        "f(1)",
        {},
    ),
    "mpmath's precision": (
        "import mpmath\nmpmath.mp.dps = 20 + §\n",
        "len(str(mpmath.mpf(1) / 3)) - 22",
        {},
    ),
    "decimal's precision": (
        "import decimal as d\nd.getcontext().prec = §\n",
        "len(str(d.Decimal(1) / 3)) - 2",
        {},
    ),
    "a precision set beside the charts": (
        "from decimal import Decimal\nfrom charts import TITLE\n",
        "len(str(Decimal(1) / 3)) - 2",
        {"charts.py": "import decimal\nTITLE = 'T'\nc = decimal.getcontext()\nc.prec = §"},
    ),
    "a module": ("import helper\n", "helper.K", {"labs/helper.py": "K = §"}),
    "a module by getattr": ("import helper\n", "getattr(helper, 'K')", {"helper.py": "K = §"}),
    "a module's module": (
        "from _a import *\n",
        "f()",
        {"labs/_a.py": "import b\ndef f(): return b.K", "b.py": "K = §"},
    ),
    "a package": ("import kit.part\n", "kit.part.K", {"kit/part.py": "K = §"}),
    "a late import": (
        "def f():\n    import late\n    return late.K\n",
        "f()",
        {"late.py": "K = §"},
    ),
    "a late relative import": (
        "from kit.a import f\nfrom kit.b import other\n",
        "f()",
        {
            "kit/a.py": "def f():\n    from .b import g\n    return g()",
            "kit/b.py": "other = 0\ndef g(): return §",
        },
    ),
    "an import by name": (
        "import importlib, late\n",
        "importlib.import_module('late').K",
        {"late.py": "K = §"},
    ),
    "a folder put on the path": (
        "sys.path.insert(0, str(HERE / '../../lib'))\nimport far\n",
        "far.K",
        {"../lib/far.py": "K = §"},
    ),
    "runpy": (
        "import runpy\nK = runpy.run_path('tools/h.py')['K']\n",
        "K",
        {"tools/h.py": "K = §"},
    ),
    "a module from a spec": (BY_SPEC, "h.K", {"tools/h.py": "K = §"}),
    "a module that appears": (
        "try: from more2 import K\nexcept ImportError: K = 1\n",
        "K",
        {"more§.py": "K = 2"},
    ),
    "a file read on import": ("K = int(open(HERE / 'k.txt').read())\n", "K", {"labs/k.txt": "§"}),
    "a file read in compute": ("", "int((HERE / f'k{n}.txt').read_text())", {"labs/k1.txt": "§"}),
    "a file outside the book": ("", "int((HERE / '../../k.txt').read_text())", {"../k.txt": "§"}),
    "a file read in a thread": (
        IN_A_THREAD,
        "int(Pool().submit(Path('k.txt').read_text).result())",
        {"k.txt": "§"},
    ),
    "a folder's listing": ("", "len(list(HERE.glob('in/*')))", {"labs/in/§.txt": ""}),
    "a file that appears": ("", "1 + os.path.exists('flag2')", {"flag§": ""}),
    "a path that appears": ("", "1 + Path('../flag2').is_file()", {"../flag§": ""}),
    "a script": (RUN, "int(run([sys.executable, '-S', 's.py']))", {"s.py": "print(§)"}),
    "what a process finds by itself": (
        RUN,
        "int(run('cat ../far/*', shell=True))",
        {"../far/k": "§"},
    ),
}


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def value_after(build_site):
    def run(files):
        (value,) = set(published(build_site(files)))
        return value

    return run


def lab_of(before, value):
    return toy(f"return State(value={value})", PREAMBLE + before, values="[1]", seeds=1)


@pytest.mark.parametrize(("before", "value", "files"), REACHES.values(), ids=REACHES)
def test_a_change_to_what_compute_reaches_is_never_stale(value_after, before, value, files):
    book = lab_of(before, value) | files
    for k in "12":
        edit = {name.replace("§", k): text.replace("§", k) for name, text in book.items()}
        assert value_after(edit) == int(k)


@pytest.mark.parametrize(
    "asking", ["os.environ['SCALE']", "os.getenv('SCALE')", "dict(os.environ)['SCALE']"]
)
def test_an_environment_variable_counts_but_is_not_kept(value_after, monkeypatch, tmp_path, asking):
    for k in (1, 2):
        monkeypatch.setenv("SCALE", f"secret{k}")
        assert value_after(lab_of("", f"int({asking}[-1])")) == k
    cache = visible_in(tmp_path / ".lassobook-cache")
    assert cache
    assert not any(b"secret" in data for data in cache.values())


def test_an_editable_package_counts_even_beside_its_old_bytecode(
    value_after, tmp_path, monkeypatch
):
    (source := tmp_path / "src/kit/__init__.py").parent.mkdir(parents=True)
    monkeypatch.syspath_prepend(tmp_path / "src")
    source.write_text("K = 0")
    py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    for k in (1, 2):
        source.write_text(f"K = {k}")
        assert value_after(lab_of("import kit\n", "kit.K")) == k


def write_sqlite(path, values):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("create table if not exists t (k)")
        database.execute("delete from t")
        database.executemany("insert into t values (?)", [[k] for k in values])


def write_parquet(path, values):
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.table({"k": values}), path)


READERS = {
    "sqlite": (
        write_sqlite,
        "import sqlite3\n",
        "sqlite3.connect({}).execute('select k from t').fetchall()[n][0]",
    ),
    "parquet": (
        write_parquet,
        "import pyarrow.parquet as pq\n",
        "pq.read_table({})['k'][n].as_py()",
    ),
}
PLACES = ["'../data/t.x'", "'link/t.x'", "str(HERE.parents[1] / 'data' / 't.x')"]


@pytest.mark.parametrize(
    ("reader", "place"),
    soak_all_but(
        [*product(["sqlite"], PLACES), ("parquet", PLACES[0])], list(product(READERS, PLACES))
    ),
)
def test_one_cell_of_a_file_that_python_never_opens_counts(
    build_site, make_book, tmp_path, reader, place
):
    write, before, value = READERS[reader]
    (tmp_path / "data").mkdir()
    book = toy(f"return State(value={value.format(place)})", PREAMBLE + before, "range(60)", 1)
    (make_book(book) / "link").symlink_to(tmp_path / "data")
    for values in ([0] * 60, [0] * 59 + [7]):  # One state, which a sample would hardly find.
        write(tmp_path / "data/t.x", values)
        assert published(build_site({})) == values


def test_no_lab_inherits_the_settings_of_another(build_site):
    third = lab_of("import decimal as d\n", "len(str(d.Decimal(1) / 3)) - 2")
    coarse = third["labs/toy.py"] + "d.getcontext().prec = 3"
    site = build_site(third | {"labs/a.py": coarse, "facts.py": coarse}, jobs=1)
    assert (published(site, lab="a"), published(site)) == ([3], [28])


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, which is not watched")
def test_fresh_computes_what_no_cache_can_see(build_site):
    book = lab_of("", "int(open('/proc/self/cwd/k').read())")
    assert published(build_site(book | {"k": "1"})) == [1]
    assert published(build_site({"k": "2"})) == [1]
    assert published(build_site({}, fresh=True)) == [2]


def test_randomness_on_import_is_refused_by_every_command(make_book, site, tmp_path):
    from lassobook.commands.export import export
    from lassobook.commands.key import write_key

    more = "answers=[Answer('A', 'value')], export=Export(lambda n: {'x': [K]}, ['x'])"
    for draw in ("np.random.default_rng().random()", "np.random.random()"):
        files = toy("return State(value=K)", f"import numpy as np\nK = {draw}\n", more=more)
        book = read_book(make_book(files))
        for command, *arguments in [
            (build, site, Options()),
            (export, "toy", [], "csv"),
            (write_key, tmp_path / "key"),
        ]:
            with pytest.raises(ContentError, match="twice gave different results"):
                command(book, *arguments)


# Each § is a number that an edit can change. Only some of them change any state.
EDITABLE = {
    "labs/toy/lab.py": """\
import decimal
from lassobook.lab import *
from common.grid import CONTROLS, SEEDS
from .model import compute
from .words import TITLE
decimal.getcontext().prec = 3 + §
lab = Lab(title=TITLE, compute=compute, controls=CONTROLS, seeds=SEEDS,
          readouts=[Readout("value", "Value §")])
""",
    "labs/toy/model.py": """\
import os
from decimal import Decimal
from pathlib import Path
from common import grid
WEIGHTS = [§]
def compute(n, rng):  # §
    late = Path("late.txt").read_text() if n == 6 else "0"
    from .late import shift
    value = Decimal(sum(WEIGHTS) + shift(n) + int(late)) / 7 + grid.OFFSET
    return dict(value=float(value) + rng.integers(9) + os.path.exists(f"flags/{n}"))
""",
    "labs/toy/late.py": "UNUSED = §\ndef shift(n): return n * §",
    "labs/toy/words.py": "from .model import WEIGHTS\nTITLE = 'Title §'\nWEIGHTS.append(§)",
    "common/grid.py": """\
from lassobook.lab import Choice
OFFSET, SEEDS = §, §
CONTROLS = [Choice("n", "N §", range(1, 7 + §))]
""",
    "late.txt": "§",
    "flags/§": "",
    "facts.py": "from labs.toy.model import WEIGHTS\ntotal = sum(WEIGHTS) + §",
    "pages/index.md": "# Page §\n\n\\val{total}\n\n::: lab toy\n:::",
}


def test_after_any_edits_a_build_with_the_cache_equals_one_without(build_site, make_book, tmp_path):
    rng = random.Random(0)
    slots = [(name, i) for name, text in EDITABLE.items() for i in range((name + text).count("§"))]
    numbers = dict.fromkeys(slots, 1)
    for step, slot in enumerate([slots[0], *rng.sample(slots, len(slots)), *rng.sample(slots, 5)]):
        numbers[slot] = rng.choice([k for k in (1, 2, 3) if k != numbers[slot]])
        files = {}
        for name, text in EDITABLE.items():
            both = f"{name}\0{text}"
            for i in range(both.count("§")):
                both = both.replace("§", str(numbers[name, i]), 1)
            files.update([both.split("\0")])
        cached = visible_in(build_site(files))
        copy = shutil.copytree(make_book({}), tmp_path / str(step) / "content")
        build(read_book(copy), copy.parent / "site", Options())
        assert cached == visible_in(copy.parent / "site"), slot


def test_a_library_counts_by_its_files_and_not_by_where_it_is_installed(tmp_path, monkeypatch):
    stamps = []
    for number, (code, script) in enumerate([("a", "here"), ("a", "there"), ("b", "there")]):
        (info := tmp_path / str(number) / "kit-1.dist-info").mkdir(parents=True)
        (info / "RECORD").write_text(f"../../bin/kit,sha256={script},1\nkit.py,sha256={code},1\n")
        monkeypatch.setattr(sys, "path", [str(info.parent)])
        stamps.append(library_stamp())
    assert stamps[0] == stamps[1] != stamps[2]
