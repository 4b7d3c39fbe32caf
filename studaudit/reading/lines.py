"""Parses single lines with a Lark grammar, and remembers what Lark made of them.

A line's rule gives its `kind`. Each rule inside it that is named in `fields` gives a value: its
token, converted; or, if it holds another rule, that rule's name; or, if it holds nothing, True.

Lark is slow, so there are two memos. One holds whole lines. The other holds shapes: a line that
Lark parsed, with the grammar's own terminals in the place of its cards, amounts and names.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from operator import call, itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from studaudit.cards import Cards
from studaudit.events import Claim
from studaudit.money import Money
from studaudit.reading.grammars import bare, expected_terminals, in_words

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

Convert = Callable[[str], Any]

MEMO_SIZE = 40_000  # entries in each memo; 0 turns them off
_LONGEST_REMEMBERED = 400
_START, _SHAPES_OF_A_START = 4, 24  # shapes are filed under a line's first few characters
_FIGURE = re.compile(r"[0-9][-0-9]*")
_VALUES = frozenset({"NUMBER", "CARDS"})


class Line(NamedTuple):
    """A line that was understood. It starts with the same fields that an Event ends with."""

    kind: str
    amount: Money | None = None
    total: Money | None = None
    cards: Cards = ()
    all_in: bool = False
    held: Cards = ()
    claim: Claim | None = None
    player: int | None = None  # an index into the seat list
    seat: int | None = None
    name: str | None = None
    facts: Mapping[str, Any] = {}  # every other field


class Misread(NamedTuple):
    """A line that was not."""

    column: int  # from 1
    cause: str
    matters: bool  # it broke at or after an amount or a card, so it is no mere notice
    kind: str = "misread"


_INDEX = {name: index for index, name in enumerate(Line._fields)}
_new_line = tuple.__new__


class _Shape(NamedTuple):
    line: Line  # the one that Lark parsed
    converters: list[Convert]  # one for each group of the pattern
    pick: Callable[[tuple[Any, ...]], tuple[Any, ...]]  # the fields, from the Line and the groups
    facts: list[tuple[str, int]]  # each with its place among the same
    recurs: bool  # whether its lines come again, and are worth remembering whole


class _Memo(dict[str, Line | Misread]):
    """Parses what it does not hold, so that a hit costs no call of ours."""

    def __init__(self, ask_lark: Callable[[str], Line | Misread]) -> None:
        self.ask_lark = ask_lark
        self.shapes: dict[str, list[tuple[Callable[[str], re.Match[str] | None], _Shape]]] = {}

    def __missing__(self, text: str) -> Line | Misread:
        for match, shape in self.shapes.get(text[:_START], ()):
            if found := match(text):
                try:
                    values = (*shape.line, *map(call, shape.converters, found.groups()))
                except ValueError:
                    break
                fields = shape.pick(values)
                if shape.facts:
                    facts = {field: values[place] for field, place in shape.facts}
                    fields = (*fields[:-1], fields[-1] | facts)
                line = _new_line(Line, fields)
                return self.keep(text, line) if shape.recurs else line
        return self.keep(text, self.ask_lark(text))

    def keep(self, text: str, line: Line | Misread) -> Line | Misread:
        if len(self) >= MEMO_SIZE:
            self.clear()
        if MEMO_SIZE and len(text) <= _LONGEST_REMEMBERED:
            self[text] = line
        return line


class LineParser:
    def __init__(
        self, lark: Lark, start: str, fields: Mapping[str, Convert], lifted: tuple[str, ...]
    ) -> None:
        """`lifted` are the terminals that a shape leaves open. Figures always are."""
        self._lark, self._start, self._fields, self._lifted = lark, start, fields, lifted
        self._patterns = {t.name: _without_groups(t.pattern.to_regexp()) for t in lark.terminals}
        self._converters = {field: lru_cache(MEMO_SIZE // 8)(fields[field]) for field in fields}
        self._seen_once: set[str] = set()
        self._memo = _Memo(self._ask_lark)
        self.parse: Callable[[str], Line | Misread] = self._memo.__getitem__

    def _ask_lark(self, text: str) -> Line | Misread:
        from lark import UnexpectedInput

        try:
            tree: Any = self._lark.parse(text, self._start).children[0]
        except UnexpectedInput as error:
            return self._misread(text, error)
        found = list(self._fields_in(tree))
        values = {}
        for field, value in found:
            is_token = hasattr(value, "start_pos")
            try:
                if field:
                    values[field] = self._fields[field](str(value)) if is_token else value
            except ValueError as error:
                return Misread(value.start_pos + 1, str(error), True)
        own = {field: values.pop(field) for field in list(values) if field in _INDEX}
        line = Line(bare(tree.data).replace("_", "-"), **own, facts=values)
        if MEMO_SIZE and len(text) <= _LONGEST_REMEMBERED:
            self._learn(text, line, found)
        return line

    def _fields_in(self, tree: Tree[Token]) -> Iterator[tuple[str | None, Any]]:
        """Each field with its token or its value. A token outside any field comes with None."""
        for child in tree.children:
            if isinstance(child, str):
                yield None, child
            elif (field := bare(child.data)) not in self._fields:
                yield from self._fields_in(child)
            elif not child.children:
                yield field, True
            elif isinstance(inner := child.children[0], str):
                yield field, inner
            else:
                yield field, bare(inner.data).replace("_", "-")

    def _learn(self, text: str, line: Line, found: list[tuple[str | None, Any]]) -> None:
        last = dict(found)  # where a field repeats, the last one counts
        converters: list[Convert] = []
        places: dict[str, int] = {}
        pattern, position = "", 0
        for field, token in found:
            if not hasattr(token, "start_pos"):
                continue
            guard = "" if bare(token.type) in self._lifted else "(?=[0-9])"
            if guard and not _FIGURE.fullmatch(token):
                continue
            # Atomic, because the lexer never goes back into a token.
            terminal = f"{guard}(?>{self._patterns[token.type]})"
            pattern += re.escape(text[position : token.start_pos])
            pattern += f"({terminal})" if field else terminal
            position = token.end_pos
            if field:
                if last[field] is token:
                    places[field] = len(line) + len(converters)
                converters.append(self._converters[field])
        if position and self._has_come_before(pattern := pattern + re.escape(text[position:])):
            pick = itemgetter(*[places.pop(field, place) for field, place in _INDEX.items()])
            recurs = not (places or line.held or line.cards[1:] or line.name)
            shape = _Shape(line, converters, pick, list(places.items()), recurs)
            shapes = self._memo.shapes.setdefault(text[:_START], [])
            shapes.append((re.compile(pattern).fullmatch, shape))
            del shapes[:-_SHAPES_OF_A_START]

    def _has_come_before(self, pattern: str) -> bool:
        """A shape costs more than a parse, and one that holds chat never comes again."""
        if pattern in self._seen_once:
            return True
        if len(self._seen_once) >= MEMO_SIZE // 16:
            self._seen_once.clear()
            self._memo.shapes.clear()
        self._seen_once.add(pattern)
        return False

    def _misread(self, text: str, error: Any) -> Misread:
        at_end = getattr(getattr(error, "token", None), "type", None) == "$END"
        position = len(text.rstrip()) if at_end else error.pos_in_stream
        expected = expected_terminals(error)
        before = set(map(bare, _terminals_in(error.state.value_stack)))
        matters = position > 0 and bool(_VALUES & (before | set(map(bare, expected))))
        return Misread(position + 1, f"expected {in_words(self._lark, expected)}", matters)


def _terminals_in(nodes: list[Any]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node.type  # type: ignore[attr-defined]
        else:
            yield from _terminals_in(node.children)


def _without_groups(pattern: str) -> str:
    return re.sub(r"(\\.|\[(?:\\.|[^\]])+\])|\((?!\?)", lambda m: m[1] or "(?:", pattern)
