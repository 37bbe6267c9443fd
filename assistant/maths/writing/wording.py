"""A tree put into English that reads back to the same meaning."""

from random import Random

from assistant.maths.reading.number_names import fraction_name, name_of, ordinal_name
from assistant.maths.tree import A_NUMBER, Node, Num, Op, Var, is_op, number
from assistant.maths.units import has_units
from assistant.maths.writing.notation import written

_VERBS = {
    "=": ("is", "equals", "is equal to"),
    "!=": ("is not equal to",),
    "<": ("is less than",),
    ">": ("is greater than", "is more than"),
    "<=": ("is at most", "is less than or equal to"),
    ">=": ("is at least", "is greater than or equal to"),
}
_PAIRS = {"add": "sum", "sub": "difference", "mul": "product", "div": "quotient", "compared": "ratio"}
_BETWEEN = {
    "add": ("{a} plus {b}", "{b} more than {a}", "{a} increased by {b}", "{b} added to {a}"),
    "sub": ("{a} minus {b}", "{b} less than {a}", "{a} decreased by {b}", "{b} subtracted from {a}"),
    "mul": ("{a} times {b}", "{a} multiplied by {b}"),
    "div": ("{a} divided by {b}",),
}
_FUNCTIONS = {
    "neg": "opposite", "abs": "absolute value", "ln": "natural log", "sin": "sine", "cos": "cosine",
    "tan": "tangent",
}  # fmt: skip
_LARGEST_NAMED = 10**6


def in_words(node: Node, chance: Random) -> str:
    """One of the ways to say a tree. Parts that English has no words for stay as symbols."""
    return _Speaker(chance).phrase(node)


class _Speaker:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._spell = chance.random() < 0.5

    def phrase(self, node: Node) -> str:
        match node:
            case Op("and" | "or" as link, (a, b)):
                return f"{self.phrase(a)} {link} {self.phrase(b)}"
            case Op(kind, (a, b)) if kind in _VERBS:
                return f"{self.phrase(a)} {self._chance.choice(_VERBS[kind])} {self.phrase(b)}"
            case Op("ratio", (a, b)):
                return f"the ratio of {self._closed(a)} to {self._closed(b)}"
            case Op(kind) if kind == "ratio" or has_units(node):
                return written(node)
            case Num(value) if value.denominator == 1 and 0 <= value < _LARGEST_NAMED:
                return name_of(int(value))
        if simple := self._simple(node, spell=True) if is_op(node, "div", "percent", "neg") else None:
            return simple
        return self._infix(node) or self._closed(node)

    def _infix(self, node: Node) -> str | None:
        match node:
            case Op("pow", (base, Num(power))) if (said := self._simple(base)) and isinstance(
                base, Num | Var
            ):
                if power in (2, 3) and said[0] != "-":
                    return f"{said} {'squared' if power == 2 else 'cubed'}"
            case Op("add" | "sub" as kind, (a, b)) if (
                not is_op(b, "percent") and self._chance.random() < 0.75
            ):
                first, second = self._term(a) or (is_op(a, "pow") and self._infix(a)), self._simple(b)
                if first and second:
                    return self._chance.choice(_BETWEEN[kind]).format(a=first, b=second)
            case Op("mul" | "div"):
                return self._term(node) if self._chance.random() < 0.75 else self._scaled(node)
        return None

    def _term(self, node: Node) -> str | None:
        """Words that are safe at either side of "plus" or "less than"."""
        if simple := self._simple(node):
            return simple
        match node:
            case Op("mul" | "div" as kind, (a, b)) if (first := self._simple(a)) and (
                second := self._simple(b)
            ):
                if kind == "mul" and a == number(2) and self._chance.random() < 0.5:
                    return f"twice {second}"
                return self._chance.choice(_BETWEEN[kind]).format(a=first, b=second)
        return None

    def _scaled(self, node: Op) -> str | None:
        count = self._simple(node.args[0])
        return f"{count} times {self._closed(node.args[1])}" if count and node.kind == "mul" else None

    def _simple(self, node: Node, spell: bool = False) -> str | None:
        spell = spell or self._spell
        match node:
            case Num(value) if spell and value.denominator == 1 and 0 <= value < 100:
                return name_of(int(value))
            case Num() | Var() if "/" not in written(node):
                return A_NUMBER.name if node == A_NUMBER else written(node)
            case Op("neg", (Num(value),)) if value > 0 and (size := self._simple(node.args[0], spell)):
                return f"negative {size}"
            case Op("percent", (Num(value),)) if value >= 0 and (size := self._simple(node.args[0], spell)):
                return f"{size} percent"
            case Op("div", (Num(top), Num(bottom))) if top % 1 == bottom % 1 == 0 and 0 < top < bottom:
                return fraction_name(int(top), int(bottom))
        return None

    def _closed(self, node: Node) -> str:
        """Words that say their operation first, as "the sum of" does, and so need no brackets."""
        if simple := self._simple(node):
            return simple
        match node:
            case Op(kind, (a, b)) if kind in _PAIRS:
                first, second = self._closed(a), self._closed(b)
                comma = "," if " and " in first else ""
                return f"the {_PAIRS[kind]} of {first}{comma} and {second}"
            case Op("pow" | "root" as kind, (a, Num(n))) if n.denominator == 1 and 2 <= n <= 20:
                named = {2: "square", 3: "cube"}.get(int(n))
                if kind == "root":
                    return f"the {named or ordinal_name(int(n))} root of {self._closed(a)}"
                return f"the {named or ordinal_name(int(n)) + ' power'} of {self._closed(a)}"
            case Op(kind, (a,)) if kind in _FUNCTIONS:
                return f"the {_FUNCTIONS[kind]} of {self._closed(a)}"
        return f"({written(node)})" if " " in written(node) else written(node)
