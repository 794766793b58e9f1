"""The report on a folder, or on many robots: the worst findings in full, the rest in tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from urdf_tools.engine.relevance import UNUSED
from urdf_tools.engine.run import Result
from urdf_tools.finding import SEVERITIES, NotChecked
from urdf_tools.reports import text
from urdf_tools.reports.grouping import FindingGroup, by_cause
from urdf_tools.reports.styled import STYLES, Line
from urdf_tools.wording import count, series

MOST_LINES = 150
# These leave more than half of the lines to the findings.
_MOST_RULES = 20
_MOST_ROBOTS = 25
_MOST_NOTES = 8
_FIRST_TURNS = 3  # a rule's fourth finding teaches less than another rule's first


def lines(results: Sequence[Result], detail: text.Detail) -> Iterator[Line]:
    groups = by_cause([detail.shown(result) for result in results])
    blocks = {group: [*text.group_lines(group, results), []] for group in _worst_first(groups)}
    if detail.quiet or detail.verbose or any(result.confirmed for result in results):
        yield from (line for block in blocks.values() for line in block)
        yield from _each_robot(results, groups, detail)
        return
    ending = [
        *_by_rule(groups, results),
        *_by_robot(results, groups, detail),
        *_notes(results),
        *text.vendor_note(results, detail),
        *text.totals(results, groups, detail),
    ]
    if sum(map(len, blocks.values())) + len(ending) <= MOST_LINES:
        yield from (line for block in blocks.values() for line in block)
        yield from ending
        return
    chosen = _fitting(blocks, MOST_LINES - len(ending) - 1)
    yield from (line for group in chosen for line in blocks[group])
    yield from ending
    yield [
        f"{len(chosen)} of {count(len(groups), 'finding')} shown. To see the rest: --select RULE,"
        " the path of one robot, --format concise or --verbose."
    ]


def _worst_first(groups: Sequence[FindingGroup]) -> list[FindingGroup]:
    def rank(group: FindingGroup) -> tuple[int, int]:
        return SEVERITIES.index(group.first.severity), -len(group.robots)

    return sorted(groups, key=rank)


def _fitting(blocks: dict[FindingGroup, list[Line]], room: int) -> list[FindingGroup]:
    """The rules take turns, so that one rule does not hide the others."""
    seen: Counter[object] = Counter()
    turns = {}
    for group in blocks:
        kind = group.first.rule, group.first.severity
        seen[kind] += 1
        turn = seen[kind]
        turns[group] = turn > _FIRST_TURNS, SEVERITIES.index(group.first.severity), turn
    chosen = set()
    for group in sorted(blocks, key=turns.__getitem__):
        if (room := room - len(blocks[group])) < 0:
            break
        chosen.add(group)
    return [group for group in blocks if group in chosen]


def _each_robot(
    results: Sequence[Result], groups: Sequence[FindingGroup], detail: text.Detail
) -> Iterator[Line]:
    for result in results:
        yield from text.closing(result, detail)
        yield from [] if detail.quiet else [[]]
    yield from [] if detail.quiet else text.totals(results, groups, detail)


def _by_rule(groups: Sequence[FindingGroup], results: Sequence[Result]) -> list[Line]:
    rules: dict[tuple[str, str], list[FindingGroup]] = {}
    for group in groups:
        rules.setdefault((group.first.severity, group.first.rule), []).append(group)
    order = sorted(rules, key=lambda key: (SEVERITIES.index(key[0]), -len(rules[key]), key))
    rows: list[Line] = []
    for severity, rule in order:
        own = rules[severity, rule]
        robots = {results[index].path for group in own for index in group.robots}
        rows.append([f"{len(own):8}{len(robots):8}  ", (f"{severity}[{rule}]", STYLES[severity])])
    header: Line = [("findings  robots  rule", "bold")]
    return [header, *_cut(rows, _MOST_RULES, "rule"), []] if rows else []


def _by_robot(
    results: Sequence[Result], groups: Sequence[FindingGroup], detail: text.Detail
) -> list[Line]:
    """A model's sets of arguments share its row."""
    groups = [*groups, *by_cause([detail.of_vendors(result) for result in results])]
    models: dict[str, set[int]] = {}
    for index, result in enumerate(results):
        models.setdefault(result.path, set()).add(index)
    rows: list[tuple[tuple[bool, int, int], Line]] = []
    for path, indices in models.items():
        variants = [results[index] for index in sorted(indices)]
        found = Counter(g.first.severity for g in groups if not indices.isdisjoint(g.robots))
        name = text.label(variants[0]) if len(variants) == 1 else path
        numbers = [
            (f"{found[level]:{width}}", STYLES[level] if found[level] else "dim")
            for level, width in ((SEVERITIES[0], 8), (SEVERITIES[1], 10))
        ]
        remarks = "; ".join(_remarks(variants))
        row: Line = [*numbers, f"  {name}", (f"  ({remarks})" if remarks else "", "dim")]
        passes = not any(variant.exit_status() for variant in variants)
        rows.append(((passes, -found["error"], -found["warning"]), row))
    ranked = [row for _, row in sorted(rows, key=lambda pair: pair[0])]
    return [[("  errors  warnings  robot", "bold")], *_cut(ranked, _MOST_ROBOTS, "robot"), []]


def _remarks(variants: Sequence[Result]) -> Iterator[str]:
    if len(variants) > 1:
        yield f"{len(variants)} sets of arguments"
    if unread := sum(variant.links is None for variant in variants):
        is_at_fault = any(v.links is None and v.count("error") for v in variants)
        why = "could not be read" if is_at_fault else "not checked"
        yield why if unread == len(variants) else f"{unread} {why}"
    if any(f.advice_because == UNUSED for variant in variants for f in variant.findings):
        yield "no launch file uses it, so see --info"
    targets = [(n, t) for v in variants for n, t in v.targets.items() if t.selected or t.used]
    for outcome, words in (("rejects", "rejected by"), ("alters", "altered by")):
        if names := list(dict.fromkeys(n for n, target in targets if target.outcome == outcome)):
            yield f"{words} {series(names)}"
    yield from dict.fromkeys(v.verdict.level for v in variants if v.verdict.ledger or v.require)


def _notes(results: Sequence[Result]) -> list[Line]:
    """What was not checked, once for all robots; first what kept a robot from being read."""
    reached: dict[NotChecked, dict[str, None]] = {}
    for result in sorted(results, key=lambda result: result.links is not None):
        for entry in result.not_checked:
            reached.setdefault(entry, {})[result.path] = None
    unchecked: list[Line] = [
        [("not checked: ", "bold"), f"{entry.what}: {entry.why}", (_who(entry, paths), "dim")]
        for entry, paths in sorted(reached.items(), key=lambda pair: _is_of_launch(pair[0]))
    ]
    shortfalls: list[Line] = [
        [f"{text.label(result)}: ", ("error: ", STYLES["error"]), shortfall]
        for result in results
        for shortfall in result.shortfalls
    ]
    return [*_cut(unchecked, _MOST_NOTES, "note"), *_cut(shortfalls, _MOST_NOTES, "error")]


def _is_of_launch(entry: NotChecked) -> bool:
    """A note on a launch file comes with the first robot, but is not about that one."""
    return "launch" in entry.what


def _who(entry: NotChecked, paths: Iterable[str]) -> str:
    first, *others = paths
    if others:
        return f"  ({len(others) + 1} robots)"
    return "" if _is_of_launch(entry) else f"  ({first})"


def _cut(rows: list[Line], most: int, noun: str) -> list[Line]:
    if len(rows) <= most:
        return rows
    rest = f"  and {count(len(rows) - most + 1, f'more {noun}')} (--verbose shows all)"
    return [*rows[: most - 1], [(rest, "dim")]]
