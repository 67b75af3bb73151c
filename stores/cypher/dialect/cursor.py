"""A place in a query's tokens, from which the parser reads on."""

from collections.abc import Callable
from typing import TypeVar

from domain.errors import InputError
from stores.cypher.spelling import KEYWORDS, did_you_mean
from stores.cypher.tokens import NAME_KINDS, Kind, Token, refusal, significant_tokens

T = TypeVar("T")


class Cursor:
    def __init__(self, query: str) -> None:
        self.query = query
        self._tokens = significant_tokens(query)
        self._end = Token(Kind.BLANK, "", len(query.rstrip()))
        self._position = 0

    @property
    def at(self) -> int:
        return self.peek().start

    def peek(self, ahead: int = 0) -> Token:
        position = self._position + ahead
        return self._tokens[position] if position < len(self._tokens) else self._end

    def advance(self) -> Token:
        token = self.peek()
        self._position += 1
        return token

    def sees(self, phrase: str, ahead: int = 0) -> bool:
        """`phrase` has a space between its tokens, as in "ORDER BY" and "< >"."""
        return all(self.peek(ahead + n).text.upper() == word for n, word in enumerate(phrase.split()))

    def sees_name(self, ahead: int = 0) -> bool:
        return self.peek(ahead).kind in NAME_KINDS

    def accept(self, *phrases: str) -> str | None:
        for phrase in phrases:
            if self.sees(phrase):
                self._position += len(phrase.split())
                return phrase
        return None

    def expect(self, phrase: str) -> None:
        for word in phrase.split():
            if not self.accept(word):
                raise self.unexpected(word)

    def name(self, what: str = "a name") -> str:
        if not self.sees_name():
            raise self.unexpected(what)
        return self.advance().name

    def whole_number(self) -> int | None:
        text = self.peek().text
        return int(self.advance().text) if text.isdigit() and len(text) < 20 else None

    def separated(self, read: Callable[[], T], separator: str = ",") -> tuple[T, ...]:
        items = [read()]
        while self.accept(separator):
            items.append(read())
        return tuple(items)

    def until(self, closing: str, read: Callable[[], T]) -> tuple[T, ...]:
        items = () if self.sees(closing) else self.separated(read)
        self.expect(closing)
        return items

    def past_brackets(self, ahead: int) -> int:
        """How far ahead the token stands that follows the bracket which opens `ahead`."""
        depth = 0
        while text := self.peek(ahead).text:
            depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
            ahead += 1
            if depth == 0:
                break
        return ahead

    def text_since(self, start: int) -> str:
        last = self._tokens[self._position - 1]
        return self.query[start : last.start + len(last.text)]

    def refuse(self, reason: str, remedy: str = "", at: int | None = None) -> InputError:
        return refusal(self.query, self.at if at is None else at, reason, remedy)

    def unexpected(self, wanted: str) -> InputError:
        token = self.peek()
        if not token.text:
            return self.refuse(f"The query ends where {wanted} should follow")
        hint = did_you_mean(token.text.upper(), KEYWORDS) if token.kind is Kind.WORD else ""
        return refusal(self.query, token.start, f"Expected {wanted}, not {token.text[:40]}", hint)
