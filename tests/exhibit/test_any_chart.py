"""A chart works as Altair's own documents write it, or is refused with advice that works."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from lassobook.errors import ContentError
from tests.browser.reader import Lab
from tests.labs import model_of, toy

ROWS = "alt.Chart(data('t')).mark_point()"
TABLE = "x=[1, 2], word=['a', 'b'], day=['2024-03-01', None], gap=[None, None]"
TABLE += ", late=[None, n - 1 or None]"  # Only the last state has a value.


def book(drawing, options="", table=TABLE):
    chart = f"charts=[Chart(lambda: {drawing}, 'T', 'D', {options})]"
    return toy(f"return State(t=Table({table}))", seeds=1, more=chart)


def test_a_field_takes_the_type_of_its_values(build_site):
    drawing = (
        f"{ROWS}.transform_calculate(long='datum.word + datum.x', when='datetime(2024, datum.x)')"
        ".transform_fold(['x']).encode(x='late', y='max(day)', shape='x', color='key',"
        " size='value', tooltip=['long', 'when', 'distinct(word)'], detail='x:O')"
    )
    encoding = model_of(build_site(book(drawing)), "toy")["charts"][0]["spec"]["encoding"]
    types = [encoding[channel] for channel in ("x", "y", "shape", "color", "size", "detail")]
    assert "".join(entry["type"][0] for entry in types + encoding["tooltip"]) == "qtnnqontq"


SEARCH = f"{ROWS}.add_params(alt.param(bind=alt.binding(input='search')))"
MENU = f"{ROWS}.add_params(alt.param(bind=alt.binding_select(options=['a'])))"
SIDES = f"{ROWS}.encode(x='x') | {ROWS}.encode(x='x')"
NOW = "alt.Chart(data()).mark_point().encode(x='n', y='seed')"
MAP = "alt.Chart({}).mark_geoshape()"
FILE = "alt.Data(values=__import__('json').load(open('map.json'))['features'])"
LAYERS = f"({ROWS}.encode(x='x'){{}} + {NOW}).facet('word', data=data('t')){{}}"
STEP = ".transform_filter('datum.x > 0')"


@pytest.mark.parametrize(
    ("wrong", "advice", "right"),
    [
        ((f"{ROWS}.encode(x='gap')",), 'Write "gap:Q"', (f"{ROWS}.encode(x='gap:Q')",)),
        ((SEARCH,), "alt.binding_select", (MENU,)),
        ((NOW, "drag=('n', 'sed')"), 'Did you mean "seed"', (NOW, "drag=('n', 'seed')")),
        (
            (SIDES, "drag=('n', 'seed')"),
            'x="n", y="seed"',
            (f"{SIDES} | {NOW}", "drag=('n', 'seed')"),
        ),
        ((MAP.format("alt.topo_feature('map.json', 'a')"),), "for GeoJSON", (MAP.format(FILE),)),
        ((LAYERS.format("", STEP),), "each layer its own", (LAYERS.format(STEP, ""),)),
    ],
    ids=["type", "input", "control", "view", "url", "layers"],
)
def test_a_refusal_gives_advice_that_works(build_site, wrong, advice, right):
    point = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 0]}}
    files = {"map.json": json.dumps({"features": [point]})}
    with pytest.raises(ContentError, match=rf"toy\.py:7: .*{advice}"):
        build_site(book(*wrong) | files)
    assert "role-mark" in (build_site(book(*right)) / "index.html").read_text("utf-8")


@pytest.fixture
def server():
    """An address on this computer, and the paths that have been asked of it."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as host:
        Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}", asked
        host.shutdown()


def test_neither_the_build_nor_the_browser_fetches_what_a_chart_names(build_site, page, server):
    url, asked = server
    images = "alt.Chart(data('t')).mark_image(width=9, height=9).encode(x='x', url='address')"
    lookup = f"{ROWS}.transform_lookup('x', alt.LookupData(alt.UrlData('{url}/a'), 'x', ['y']))"
    for refused in (book(lookup), book(images, table=f"x=[1], address=['{url}/b']")):
        with pytest.raises(ContentError, match="cannot load"):
            build_site(refused)
    site = build_site(book(images, table=f"x=[n], address=['data:,' if n == 1 else '{url}/c']"))
    Lab.open(page, (site / "index.html").as_uri(), "toy").move("n", 2).ready()
    page.goto(f"{url}/last")
    assert [path for path in asked if "favicon" not in path] == ["/last"]
