"""Splitting a formula's tokens into chains, across rows, columns, commas and text."""

from collections.abc import Container, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct, field

from notes2cards.check.syntax import commands
from notes2cards.check.syntax.tokens import Token, split_tokens

ROW_BREAK = "\\\\"
_MODULUS_COMMANDS = (r"\pmod", r"\mod", r"\pod")
_SEPARATOR_PRECEDENCE = {"": 0, "&": 1, r"\quad": 2, ROW_BREAK: 3, ",": 4, ";": 4}
_FACTOR_COMMANDS = (r"\frac", r"\sqrt", r"\int", r"\sum", r"\prod", r"\lim")
_SYSTEM_ENVIRONMENTS = commands.ROW_ENVIRONMENTS | {"cases", "dcases", "array"}
_AMBIGUOUS_LAYOUT = "the layout does not show where an expression ends"


class RawChain(Struct, eq=False):
    """A chain of token lists. `column` is the pair of alignment columns that it starts in."""

    separator: str
    leading_text: str
    column: int
    operands: list[list[Token]]
    relations: list[str] = field(default_factory=list)
    modulus: list[Token] | None = None
    trailing_text: str = ""

    @property
    def expects_operand(self) -> bool:
        last = self.operands[-1]
        return not last or (last[-1].text in commands.OPERATORS and last[-1].kind == "sign")


def flatten_rows(tokens: Sequence[Token]) -> list[Token]:
    """Replace `align` and similar environments, and systems of equations, by their content."""
    if len(tokens) == 1 and tokens[0].text == "{}":
        return flatten_rows(tokens[0].children)
    result: list[Token] = []
    for token in tokens:
        if token.kind == "environment" and token.text in commands.ROW_ENVIRONMENTS:
            result += flatten_rows(token.children)
        elif (not result or result[-1].text in commands.SEPARATORS) and (
            rows := _flatten_system(token)
        ):
            result += rows
        else:
            result.append(token)
    return result


def _flatten_system(token: Token) -> list[Token]:
    """Return the content of a `cases` or `array` in which every row has a relation."""
    if token.text == r"\{" and len(token.children) == 1:
        token = token.children[0]
    if token.kind != "environment" or token.text not in _SYSTEM_ENVIRONMENTS:
        return []
    rows = [row for row in split_tokens(token.children, ROW_BREAK) if row]
    cells = [split_tokens(row, "&")[0] if "cases" in token.text else row for row in rows]
    counts = [sum(each.text in commands.COMPARISONS for each in cell) for cell in cells]
    if not all(counts):
        return []
    # With one relation in each row, `&` only aligns the terms of that equation.
    return [each for each in token.children if each.text != "&" or max(counts) > 1]


def split_chains(tokens: list[Token], connectives: Container[str]) -> list[RawChain]:
    splitter = _ChainSplitter(connectives)
    for row in split_tokens(tokens, ROW_BREAK):
        splitter.read_row(row)
    if splitter.chains and splitter.text not in splitter.chains[-1].trailing_text:
        splitter.chains[-1].trailing_text += splitter.text
    for chain, following in pairwise(splitter.chains):
        first = following.operands[0][:1]
        is_after_gap = following.separator in (r"\quad", "&") and not following.leading_text
        if not (is_after_gap and chain.relations and first):
            continue
        if first[0].text == "-":  # a subtraction, or the sign of a new formula
            _refuse_last_operand(chain)
            _refuse_operand(following.operands[0])
        elif first[0].text in _FACTOR_COMMANDS and not following.relations:
            _refuse_last_operand(chain)
    return splitter.chains


def _refuse_last_operand(chain: RawChain) -> None:
    """The expression after it, which has no relation of its own, may be a further factor."""
    _refuse_operand(chain.operands[-1])


def _refuse_operand(operand: list[Token]) -> None:
    end = operand[-1].end if operand else 0
    operand.append(Token("refused", _AMBIGUOUS_LAYOUT, end, end))


class _ChainSplitter:
    def __init__(self, connectives: Container[str]) -> None:
        self.connectives = connectives
        self.chains: list[RawChain] = []
        self.current: RawChain | None = None
        self.separator = self.text = ""
        self.cell_index = self.row_start_index = 0
        self.is_at_alignment = False
        self.by_column: dict[int, RawChain] = {}
        """The chain that a row continues if it has a relation and no left operand there."""
        self.last_in_row: RawChain | None = None

    @property
    def _column(self) -> int:
        return self.cell_index // 2

    @property
    def _expects_operand(self) -> bool:
        return bool(self.current and self.current.expects_operand and not self.current.modulus)

    def read_row(self, row: list[Token]) -> None:
        self.cell_index, self.last_in_row, self.row_start_index = 0, None, len(self.chains)
        if self.chains and not (self.current and self.current.expects_operand):
            self._end_chain(ROW_BREAK)
            if _continues_operand(row):
                self.current = self.by_column.get(0) or self.chains[-1]
                indent = list(takewhile(lambda token: token.text in ("&", r"\quad"), row))
                row = [token for token in indent if token.text == "&"] + row[len(indent) :]
        for index, token in enumerate(row):
            following = row[index + 1] if index + 1 < len(row) else None
            if token.kind == "sign":
                self._read_sign(token, following)
            elif _is_modulus(token):
                self._start_modulus(list(token.children[1:]))
            elif token.kind in ("words", "name") and self._is_prose(token, following):
                self._read_prose(token.text)
            else:
                self._append_token(token)

    def _read_sign(self, token: Token, following: Token | None) -> None:
        text = token.text
        if text == "&":
            self.cell_index += 1
            self.is_at_alignment = bool(following and following.text in commands.RELATIONS)
            is_continued = self._expects_operand or (following and following.text == "+")
            if self.cell_index % 2 == 0 and not self.is_at_alignment and not is_continued:
                self._end_chain("&")
        elif text in commands.RELATIONS:
            self._read_relation(text)
            self.is_at_alignment = False
        elif text == r"\quad" and (self._expects_operand or self._continues_after_gap(following)):
            pass
        elif text in commands.SEPARATORS or (
            text == "." and following and following.kind == "words"
        ):
            self._end_chain(text, commands.SEPARATOR_WORDS.get(text, ""))
        elif text in _MODULUS_COMMANDS:
            self._start_modulus([])
        elif text == ":" and self._ends_label():
            self._end_chain(text)
        else:
            self._append_token(token)

    def _continues_after_gap(self, following: Token | None) -> bool:
        """After a gap, a minus sign starts a new chain if the current one has a relation."""
        if not following or following.text not in commands.OPERATORS:
            return False
        return following.text != "-" or not (self.current and self.current.relations)

    def _ends_label(self) -> bool:
        chain = self.current
        return not chain or not (
            chain.relations or any(t.kind == "number" for t in chain.operands[0])
        )

    def _is_prose(self, token: Token, following: Token | None) -> bool:
        """Distinguish `and` or a remark from a unit and from a quantity named in words."""
        text = token.text
        if token.kind == "name":
            return len(text) > 1 and text in self.connectives
        first_word = text.split()[0].strip(",.:").lower()
        if text[0] in "(,.;[" or text[-1] in ":,":
            return True
        if len(first_word) > 1 and first_word in self.connectives:
            return True
        if self.current is not None:
            return not self._expects_operand and text.count(" ") > 2
        if following is None:
            return True
        is_operand = following.text in commands.RELATIONS or following.text in commands.OPERATORS
        return (
            not is_operand and following.text != "&" and (" " in text or following.kind != "group")
        )

    def _read_prose(self, text: str) -> None:
        if self.chains and self.separator not in (ROW_BREAK, ",", ";"):
            self.chains[-1].trailing_text += " " + text
        self._end_chain(self.separator, text)

    def _end_chain(self, separator: str, text: str = "") -> None:
        self.current = None
        if _SEPARATOR_PRECEDENCE.get(separator, 5) >= _SEPARATOR_PRECEDENCE.get(self.separator, 5):
            self.separator = separator
        if text:
            self.text += " " + text

    def _start_chain(self) -> RawChain:
        self.current = RawChain(self.separator, self.text.strip(), self._column, [[]])
        self.chains.append(self.current)
        self.separator = self.text = ""
        return self.current

    def _append_token(self, token: Token) -> None:
        if not _is_empty_group(token):
            chain = self.current or self._start_chain()
            (chain.operands[-1] if chain.modulus is None else chain.modulus).append(token)

    def _read_relation(self, symbol: str) -> None:
        column = max(self.cell_index - 1, 0) // 2
        chain = self.current or self._continue_row() or self._find_continued_chain(column)
        chain = chain or self._start_chain()
        if self.text and self.text not in chain.trailing_text:
            chain.trailing_text += self.text
        self.current = self.last_in_row = chain
        self.separator = self.text = ""
        if chain.modulus and not chain.relations:
            # In `17 \mod 5 = 2`, `\mod` is the remainder operation.
            start = chain.modulus[0].start
            chain.operands[-1] += [Token("sign", r"\bmod", start, start), *chain.modulus]
            chain.modulus = None
        if chain.relations and not chain.operands[-1]:
            # A relation repeated after a row break counts once; `\not =` is not an equality.
            chain.relations[-1] = symbol if chain.relations[-1] == symbol else r"\not"
        else:
            chain.relations.append(symbol)
            chain.operands.append([])
        is_remark = chain.separator == r"\quad" or bool(chain.leading_text and self.cell_index)
        if not is_remark or column not in self.by_column or self.is_at_alignment:
            self.by_column[column] = chain

    def _continue_row(self) -> RawChain | None:
        """An earlier cell of the row that has no relation yet is the left operand."""
        latest = self.chains[-1] if self.chains else None
        is_in_row = latest is not None and len(self.chains) > self.row_start_index
        return (
            latest
            if is_in_row and self.separator == "&" and latest and not latest.relations
            else None
        )

    def _find_continued_chain(self, column: int) -> RawChain | None:
        """Return the chain that supplies the left operand of a relation that has none."""
        if self.separator not in (ROW_BREAK, r"\quad", "&", ",", r"\implies") or not self.chains:
            return None
        latest, above = self.chains[-1], self.by_column.get(column)
        if self.separator == r"\quad" or not self.by_column:
            return latest
        if column and (above is None or above.column != column):
            return self.last_in_row or above
        is_fragment = latest.separator == ROW_BREAK and not (
            latest.relations or latest.leading_text
        )
        if above and is_fragment and latest.column == column:
            _refuse_last_operand(above)
        return above

    def _start_modulus(self, tokens: list[Token]) -> None:
        if self.chains:
            self.current = self.current or self.chains[-1]
            self.current.modulus = tokens
            self.separator = self.text = ""


def _continues_operand(row: list[Token]) -> bool:
    r"""True for a row such as `&\quad + c`, false for `-x + y &= 3`."""
    visible = [t for t in row if t.text not in ("&", r"\quad") and not _is_empty_group(t)]
    if not visible or visible[0].text not in commands.OPERATORS:
        return False
    has_relation = any(token.text in commands.RELATIONS for token in visible)
    return visible[0].text != "-" or row[0].text == "&" or not has_relation


def _is_empty_group(token: Token) -> bool:
    return token.text == "{}" and not token.children


def _is_modulus(token: Token) -> bool:
    """True for `(mod n)` in plain letters."""
    return token.text == "()" and len(token.children) > 1 and token.children[0].text in commands.MOD
