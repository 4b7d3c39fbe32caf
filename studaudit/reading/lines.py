"""Parses single lines with a Lark grammar, and remembers what Lark made of them.

A line's rule gives its `kind`. Each rule inside it that is named in `fields` gives a value: its
token, converted; or, if it holds another rule, that rule's name; or, if it holds nothing, True.

Lark is slow, so there are two memos. One holds whole lines. The other holds shapes: a line with
its cards, amounts and names lifted out, by the grammar's own terminals.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from operator import itemgetter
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


class _Template(NamedTuple):
    line: Line
    slots: list[tuple[int, int, Convert]]  # where in the parts, where in the Line, and how
    fact_slots: list[tuple[int, str | None, Convert]]  # None: only checked


class LineParser:
    def __init__(
        self, lark: Lark, start: str, fields: Mapping[str, Convert], lifted: tuple[str, ...]
    ) -> None:
        self._lark, self._start, self._fields = lark, start, fields
        self._patterns = {t.name: t.pattern.to_regexp() for t in lark.terminals}
        lifts = [self._patterns[name] for name in lifted if name in self._patterns]
        self._lift = re.compile(f"({'|'.join(map(_without_groups, lifts))})").split
        self._converters: dict[tuple[str, str | None], Convert] = {}
        self._shapes: dict[str, tuple[Callable[[list[str]], Any], dict[Any, _Template]]] = {}
        self._shape_count = 0
        self.memo: dict[str, Line | Misread] = {}

    def parse(self, text: str) -> Line | Misread:
        return self.memo.get(text) or self.parse_new(text)

    def parse_new(self, text: str) -> Line | Misread:
        """Parse a line that is not in `memo`."""
        if len(text) > _LONGEST_REMEMBERED or not MEMO_SIZE:
            return self._ask_lark(text, None)
        parts = self._lift(text)
        line = self._fill(parts) or self._ask_lark(text, parts)
        if len(parts) <= 5 and not getattr(line, "held", None):  # the rest seldom come again
            if len(self.memo) >= MEMO_SIZE:
                self.memo.clear()
            self.memo[text] = line
        return line

    def _fill(self, parts: list[str]) -> Line | None:
        shape = self._shapes.get("\n".join(parts[::2]))
        if not shape or not (template := shape[1].get(shape[0](parts))):
            return None
        line, slots, fact_slots = template
        values = list(line)
        try:
            for part, index, convert in slots:
                values[index] = convert(parts[part])
            if fact_slots:
                values[-1] = facts = dict(line.facts)
                for part, field, convert in fact_slots:
                    value = convert(parts[part])
                    if field:
                        facts[field] = value
        except ValueError:
            return None
        return _new_line(Line, values)

    def _ask_lark(self, text: str, parts: list[str] | None) -> Line | Misread:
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
        if parts and len(parts) > 1:
            self._learn(parts, line, found)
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

    def _learn(self, parts: list[str], line: Line, found: list[tuple[str | None, Any]]) -> None:
        """Remember the shape. A lifted part that Lark did not take as one token stays literal."""
        tokens = {(v.start_pos, str(v)): (f, v) for f, v in found if hasattr(v, "start_pos")}
        last = dict(found)  # where a field repeats, the last one counts
        template, literal, position = _Template(line, [], []), [0], 0
        for index, part in enumerate(parts):
            if index % 2 and (position, part) in tokens:
                field, token = tokens[position, part]
                convert = self._converter(token, field)
                if field in _INDEX and last[field] is token:
                    template.slots.append((index, _INDEX[field], convert))
                else:
                    template.fact_slots.append(
                        (index, field if last[field] is token else None, convert)
                    )
            elif index % 2:
                literal.append(index)
            position += len(part)
        if self._shape_count >= MEMO_SIZE // 4:
            self._shapes.clear()
            self._shape_count = 0
        self._shape_count += 1
        key, pick = "\n".join(parts[::2]), itemgetter(*literal)
        known_pick, templates = self._shapes.setdefault(key, (pick, {}))
        if known_pick(parts) == pick(parts):
            templates[pick(parts)] = template

    def _converter(self, token: Token, field: str | None) -> Convert:
        """Converts other text in this token's place, provided that the terminal matches it."""
        if (token.type, field) not in self._converters:
            matches = re.compile(self._patterns[token.type]).fullmatch
            convert = self._fields[field] if field else str

            def checked(text: str) -> Any:
                if not matches(text):
                    raise ValueError(text)
                return convert(text)

            # Free text, such as a name, is told by what surrounds it, which the shape holds.
            chosen = checked if matches(token) else convert
            self._converters[token.type, field] = lru_cache(MEMO_SIZE // 8)(chosen)
        return self._converters[token.type, field]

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
