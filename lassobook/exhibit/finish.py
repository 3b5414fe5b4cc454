"""Make the exhibits of labs whose states are computed: add pictures, and pack shards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import orjson

from lassobook.codec.shards import pack_shards, shard_url
from lassobook.compute.cache import Record
from lassobook.compute.calls import reusing_from
from lassobook.errors import Problems
from lassobook.exhibit import Exhibit, Outline
from lassobook.exhibit.model import as_script
from lassobook.exhibit.parts import Excerpt
from lassobook.exhibit.plan import Plan, Plans
from lassobook.files import stats_of


def draw_charts(plans: Plans, problems: Problems) -> dict[str, Outline]:
    """Each changed lab with the pictures that are seen until the runtime wakes."""
    drawn = {}
    for name, plan in plans.changed.items():
        with problems.gathering(), reusing_from(plans.records[name].calls / "pictures"):
            drawn[name] = _drawn(plan)
    return drawn


def make_exhibits(plans: Plans, drawn: Mapping[str, Outline]) -> dict[str, Exhibit]:
    made = {n: _exhibit(plan, drawn[n], plans.records[n]) for n, plan in plans.changed.items()}
    return dict(sorted((plans.recalled | made).items()))


def _drawn(plan: Plan) -> Outline:
    from lassobook.exhibit.pictures import ALONE, BESIDE, WIDE, with_pictures

    outline, excerpts = plan.outline, dict(plan.outline.excerpts)
    charts = [
        with_pictures(part, model, f"{outline.name}-{i}", WIDE * part.span // 12, {})
        for i, (part, model) in enumerate(
            zip(outline.parts.charts, plan.model["charts"], strict=True)
        )
    ]
    for wanted, excerpt in outline.excerpts.items():
        if isinstance(excerpt, Excerpt) and excerpt.chart:
            model = orjson.loads(str(excerpt.script))["charts"][0]
            width = BESIDE if excerpt.controls or excerpt.readouts else ALONE
            chart = with_pictures(excerpt.chart, model, "excerpt", width, dict(wanted.setting))
            excerpts[wanted] = replace(excerpt, chart=chart)
    return replace(outline, parts=replace(outline.parts, charts=charts), excerpts=excerpts)


def _exhibit(plan: Plan, outline: Outline, record: Record) -> Exhibit:
    store, grid = plan.work.store, plan.work.grid

    def pack() -> Iterator[tuple[bytes, int]]:
        yield from pack_shards(store.blocks(grid))
        store.prune(grid if plan.model["controls"] == outline.controls else None)

    states = store.shelf.path
    packed = record.packed((states, stats_of(str(states)), grid), pack)
    index = [(shard.digest[:12], blocks) for shard, blocks in packed]
    shards = {shard_url(outline.name, shard.digest[:12]): shard for shard, _ in packed}
    script = as_script(plan.model | {"shards": index})
    exhibit = Exhibit(**vars(outline), script=script, shards=shards, shard_index=index)
    _ = exhibit.digest
    record.remember(exhibit, plan.reads | store.reads)
    return exhibit
