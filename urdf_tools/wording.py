"""Small helpers that keep messages alike: numbers, lists, suggestions, safe text."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

# Controls, bidirectional overrides, line separators and lone surrogates.
_LIKENESS_OF_A_WORD = 0.6
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_OFF = re.compile(r"(no)?[_.xz-]* [_.xz-]*")


def number(value: float, digits: int = 4) -> str:
    """To that many significant digits. Below a million there is no positive exponent."""
    text = f"{value + 0.0:.{digits}g}"
    return f"{float(text):.0f}" if "e+" in text and abs(value) < 1e6 else text


def numbers(values: Iterable[float], digits: int = 4) -> str:
    return " ".join(number(value, digits) for value in values)


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount} {noun if amount == 1 else plural or noun + 's'}"


def series(items: Sequence[str], most: int = 6, last: str = "and") -> str:
    """`a, b and c`, cut short after `most` items."""
    if len(items) > most:
        return f"{', '.join(items[:most])} and {len(items) - most} more"
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def and_more(amount: int, noun: str = "more", plural: str = "more") -> str:
    """` (and 2 more)`, to follow the first of several; nothing if it is the only one."""
    return f" (and {count(amount, noun, plural)})" if amount else ""


def names(items: Iterable[str], most: int = 6) -> str:
    return series([f"'{item}'" for item in items], most)


def clipped(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def printable(text: str) -> str:
    """One line that cannot steer a terminal: control characters are spelt out."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def nearest(word: str, choices: Collection[str], cutoff: float = 0.6) -> str | None:
    """The choice most like `word`, if any is like it.

    `cutoff` is the least share of matching letters. It is higher where a wrong guess is likelier.
    """
    folded = {choice.casefold(): choice for choice in choices}
    from difflib import get_close_matches

    matches = get_close_matches(word.casefold()[:200], folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def respelt(name: str, choices: Collection[str], cutoff: float) -> str | None:
    """As `nearest`, but never a sibling: `arm_length` for `leg_length`, or `cam_2` for `cam_1`."""
    from difflib import SequenceMatcher

    def words(text: str) -> list[str]:
        return re.findall(r"[^\W\d_]+|\d+", text[:200].casefold().partition(".")[0])

    def is_sibling(choice: str) -> bool:
        ours, theirs = words(name), words(choice)
        a = "".join(word for word in ours if word not in theirs)
        b = "".join(word for word in theirs if word not in ours)
        if a.isdecimal() and b.isdecimal():
            return a.lstrip("0") != b.lstrip("0")
        return bool(a and b) and SequenceMatcher(None, a, b).ratio() < _LIKENESS_OF_A_WORD

    guess = nearest(name, choices, cutoff)
    return None if guess is None or is_sibling(guess) else guess


def is_typo(written: str, meant: str) -> bool:
    """Whether the two differ only by letter case and a keystroke (two in a long word).

    That is enough to suggest `meant`. Whether to write it, `analysis.syntax.typos` decides.
    """
    old, new = written.strip().casefold(), meant.casefold()
    return is_within(old, new, 1 if len(meant) < 7 else 2) and not is_switched_off(old, new)


def is_switched_off(written: str, name: str) -> bool:
    """Whether it is `name`, renamed so that nothing reads it: `_mimic`, `xvisual`, `mu1_`."""
    before, found, after = written.casefold().partition(name.casefold() or " ")
    return bool(found and (before or after) and _OFF.fullmatch(f"{before} {after}"))


def intended_name(written: str, choices: Iterable[str]) -> str | None:
    """The one choice that `written` is a typo of; None if there is none, or several."""
    typos = [choice for choice in choices if is_typo(written, choice)]
    recased = [typo for typo in typos if typo.casefold() == written.strip().casefold()]
    candidates = recased or typos
    return candidates[0] if len(candidates) == 1 else None


def is_within(a: str, b: str, edits: int) -> bool:
    """Whether so many edits make them equal: a letter added, dropped or replaced, two swapped."""
    if a == b or not edits or abs(len(a) - len(b)) > edits:
        return a == b
    same = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
    if same is None:
        return True
    a, b = a[same:], b[same:]
    rests = [(a[1:], b[1:]), (a[1:], b), (a, b[1:])]
    if a[:2] == b[1::-1]:
        rests.append((a[2:], b[2:]))
    return any(is_within(x, y, edits - 1) for x, y in rests)


def unknown_choice(kind: str, word: str, choices: Collection[str]) -> str:
    """`unknown target 'gazbo'; did you mean 'gazebo'?`, with the choices when they are few."""
    guess = nearest(word, choices)
    hint = f"; did you mean '{guess}'?" if guess else "."
    listed = f" Choose from: {', '.join(choices)}" if 0 < len(choices) <= 16 else ""
    return f"unknown {kind} '{word}'{hint}{listed}".removesuffix(".")
