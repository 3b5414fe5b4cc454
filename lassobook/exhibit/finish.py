"""Make the exhibits of labs whose states are computed: add pictures, and pack shards."""

import pickle
from collections.abc import Iterator, Mapping

from lassobook.compute.cache import Record
from lassobook.compute.calls import digest_of
from lassobook.errors import Problems
from lassobook.exhibit import Display, Exhibit, Outline
from lassobook.exhibit.plan import Plan, Plans


def draw_charts(plans: Plans, problems: Problems) -> dict[str, Outline]:
    """Each changed lab with the pictures that are seen until the runtime wakes."""
    drawn = {}
    for name, plan in plans.changed.items():
        from lassobook.exhibit.pictures import with_all_pictures

        with problems.gathering():
            calls = plans.records[name].calls
            drawn[name] = plan.drawn or with_all_pictures(plan.outline, plan.model, calls)
    return drawn


def make_exhibits(plans: Plans, drawn: Mapping[str, Outline]) -> dict[str, Exhibit]:
    made = {n: _exhibit(plan, drawn[n], plans.records[n]) for n, plan in plans.changed.items()}
    return dict(sorted((plans.recalled | made).items()))


def _exhibit(plan: Plan, outline: Outline, record: Record) -> Exhibit:
    from lassobook.codec.shards import pack_shards, shard_url
    from lassobook.exhibit.model import as_script

    store, grid = plan.work.store, plan.work.grid

    def pack() -> Iterator[tuple[bytes, int]]:
        yield from pack_shards(store.blocks(grid))
        store.prune(grid if plan.model["controls"] == outline.controls else None)

    packed = record.packed((store.shelf.edition, grid), pack)
    index = [(shard.digest[:12], blocks) for shard, blocks in packed]
    shards = {shard_url(outline.name, shard.digest[:12]): shard for shard, _ in packed}
    script = as_script(plan.model | {"shards": index})
    display = Display(outline.parts, outline.controls, outline.excerpts, script, index)
    pickled, *downloads = record.keep([pickle.dumps(display), *outline.downloads.values()])
    exhibit = Exhibit(
        *(outline.name, outline.title, outline.place, outline.states, outline.factors),
        digest=digest_of((outline, script)),
        has_charts=bool(outline.parts.charts),
        handoffs=outline.handoffs,
        downloads=dict(zip(outline.downloads, downloads, strict=True)),
        shards=shards,
        pickled=pickled,
    )
    record.remember(exhibit, plan.reads | store.reads)
    return exhibit
