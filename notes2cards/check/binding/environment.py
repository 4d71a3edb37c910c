"""The immutable mapping from symbols to their definitions."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from notes2cards.check.discourse.cues import Topic
from notes2cards.check.discourse.scope import Scope
from notes2cards.check.syntax.chains import Operand, RelationChain
from notes2cards.check.syntax.expr import Expr


class Binding(Struct, frozen=True, eq=False):
    """`chain` defines `name` as `value`. A function or a sequence has `parameters`.

    `shadowed` is the previous binding of the same name. Messages show `description`, if there is
    one, in place of `name = value`.
    """

    name: Operand
    value: Operand
    chain: RelationChain
    parameters: tuple[Expr, ...] = ()
    shadowed: "Binding | None" = None
    description: str = ""


class Environment(Struct, frozen=True, eq=False):
    """The bindings in force at `chain`, by the key of their name.

    With `reads_units`, words in formulas evaluate as physical units.
    """

    scope: Scope
    chain: RelationChain | None = None
    values: Mapping[str, Binding] = {}
    functions: Mapping[str, Binding] = {}
    reads_units: bool = False

    def has_topic(self, topic: Topic) -> bool:
        return topic in self.scope.topics

    def with_value(self, key: str, binding: Binding) -> "Environment":
        return replace(self, values={**self.values, key: binding})

    def without_names(self, *keys: str | None) -> "Environment":
        if not any(key in self.values or key in self.functions for key in keys):
            return self
        return replace(
            self,
            values={key: each for key, each in self.values.items() if key not in keys},
            functions={key: each for key, each in self.functions.items() if key not in keys},
        )
