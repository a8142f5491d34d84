"""Matrix algebra at every size, done by rewriting words.

Each matrix is a letter, and its transpose is another. A product is then a word, and
any formula multiplies out to a sum of words with scalar coefficients. The empty word
is the identity. Every step replaces something by what the hypotheses make equal to it,
so a sum that ends as zero is zero. One that does not may be zero all the same.
"""

import functools
import re
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from math import comb, prod
from typing import Any

import sympy as sp

from pcabook.symbolic._formula import is_explicit, shape

Sum = dict[str, Any]  # The coefficient of each word.
MAX_STEPS, MAX_TERMS, MAX_DERIVED = 20_000, 2_000, 200


class ProofError(AssertionError):
    """A claim could not be established. That alone does not make it false."""

    def __str__(self) -> str:
        """Names may be LaTeX, but a message is read as plain text."""
        text = super().__str__().replace(r"\mathbf{1}", "ones")
        return re.sub(r"\\(\w+)\{(\w+)\}", r"\2_\1", text).replace("\\", "")


class Algebra:
    """What follows from some equations, where the given divisors are not zero."""

    def __init__(self, divisors: Iterable[Any]) -> None:
        self.letters: dict[str, Any] = {}  # The matrix that each letter stands for.
        self.weights: dict[str, int] = {}  # Rules replace heavy words by light ones.
        self.traces: dict[str, Any] = {}  # A scalar symbol for the trace of each word.
        self.rules: dict[str, Sum] = {}  # Words, and the sums that they equal.
        self.zeros: list[Any] = []  # Scalars that equal zero.
        self.steps = 0
        self.nonzero = {f for x in divisors for f in factors(self.scalar(x))}

    def total(self, terms: Iterable[tuple[str, Any]]) -> Sum:
        """Collect like terms. All work passes through here, so here it is limited."""
        found: Sum = {}
        for word, c in terms:
            self.steps += 1 + len(word) // 8
            if self.steps > MAX_STEPS:
                raise ProofError("Gave up. Take smaller steps, or fewer hypotheses.")
            found[word] = found.get(word, sp.S.Zero) + c
        tidy = {w: sp.cancel(c) if c.is_Add else c for w, c in found.items()}
        return {w: c for w, c in tidy.items() if c != 0}

    def times(self, a: Sum, b: Sum) -> Sum:
        return self.total((v + w, a[v] * b[w]) for v in a for w in b)

    def minus(self, a: Sum, b: Sum) -> Sum:
        return self.total([*a.items(), *((w, -c) for w, c in b.items())])

    def expand(self, x: Any) -> Sum:
        """Multiply a SymPy expression out. What is not understood becomes a letter."""
        if not x.is_Matrix:
            return {"": self.scalar(x)}
        if isinstance(x, sp.Identity | sp.ZeroMatrix):
            return {"": 1} if isinstance(x, sp.Identity) else {}
        if isinstance(x, sp.MatAdd):
            return self.total(t for part in x.args for t in self.expand(part).items())
        if isinstance(x, sp.Transpose):
            return transposed(self.expand(x.arg))
        if isinstance(x, sp.MatMul):
            return functools.reduce(self.times, map(self.expand, x.args))
        if isinstance(x, sp.MatPow):
            inverse = sp.MatPow(x.base, -1)
            base = {self.letter(inverse): 1} if x.exp < 0 else self.expand(x.base)
            return functools.reduce(self.times, [base] * abs(x.exp), {"": 1})
        return {self.letter(x): 1}

    def letter(self, x: Any) -> str:
        """The letter for a matrix. A new one weighs 2, or 1 if it is a vector."""
        new = chr(len(self.letters))
        a = next((a for a, m in self.letters.items() if m == x), new)
        if a == new:
            self.letters |= {a: x, flipped(a): sp.Transpose(x)}
            self.weights[a] = self.weights[flipped(a)] = 1 if 1 in x.shape else 2
        return a

    def scalar(self, x: Any) -> Any:
        """Put plain symbols in place of the matrices inside a scalar."""
        if isinstance(x, sp.Trace):
            if is_explicit(x.arg):
                return self.scalar(x.arg.doit().as_explicit().trace())
            return self.trace(self.reduce(self.expand(x.arg)), shape(x.arg)[0])
        if x.is_Add or x.is_Mul or x.is_Pow or x.is_Function and x.has(sp.Trace):
            if term_count(x := x.func(*map(self.scalar, x.args))) > MAX_TERMS:
                raise ProofError("Too long to multiply out. Give a part a symbol.")
        elif x.has(sp.MatrixExpr):  # Such as a determinant: an unknown 1 by 1 matrix.
            return self.trace({self.letter(sp.ImmutableMatrix([x])): 1}, 1)
        return x

    def trace(self, a: Sum, rows: Any) -> Any:
        """The trace of a sum. All the turns of a word share one symbol."""
        found = a.get("", sp.S.Zero) * rows
        for word in filter(None, a):
            form = min(turns(word), key=lambda w: (self.rows(w) != 1, w))
            name = f"{'tr' if self.rows(form) != 1 else ''}({self.spelt(form)})"
            found += a[word] * self.traces.setdefault(form, sp.Dummy(name))
        return found

    def rows(self, word: str) -> Any:
        return self.letters[word[0]].rows

    def spelt(self, word: str) -> str:
        return "*".join(str(self.letters[letter]) for letter in word)

    def apply(self, old: str, word: str, start: int) -> Sum:
        """Use the rule for ``old``, which stands at this place in the word."""
        before, after = word[:start], word[start + len(old) :]
        return {before + new + after: c for new, c in self.rules[old].items()}

    def step(self, word: str) -> Sum:
        """Apply one rule, or else take a 1 by 1 part out as a scalar."""
        for old in self.rules:
            if old in word:
                return self.apply(old, word, word.index(old))
        for i, j in combinations(range(len(word) + 1), 2):
            if self.rows(word[i]) == 1 and self.letters[word[j - 1]].cols == 1:
                return {word[:i] + word[j:]: self.trace({word[i:j]: 1}, 1)}
        return {word: 1}

    def reduce(self, a: Sum) -> Sum:
        """Take steps until none changes anything."""
        while True:
            b = self.total((v, a[w] * c) for w in a for v, c in self.step(w).items())
            if b == a:
                return b
            a = b

    def unsure(self, c: Any) -> Any:
        """The product of those factors of a scalar that might be zero."""
        return sp.Mul(*(f for f in factors(c) if f not in self.nonzero))

    def order(self, word: str) -> tuple[int, str]:
        """A rule replaces a word by ones earlier in this order, so rewriting ends."""
        return sum(self.weights[letter] for letter in word), word

    def assume(self, equations: list[tuple[Any, Any]]) -> None:
        """Make a rule of each equation, and of what follows where two rules overlap."""
        sides = [(self.expand(x), self.expand(y), shape(x)[0]) for x, y in equations]
        for left, right, _ in sides * 4:  # One definition may rest on another.
            self.prefer(left, right)
        for left, right, rows in islice(sides, len(sides) + MAX_DERIVED):  # It grows.
            zero = self.reduce(self.minus(left, right))
            old = max(zero, key=self.order, default="")
            if not old:  # With no rows, cI = 0 says nothing of c. So take the trace.
                self.zeros.append(self.trace(zero, rows))
            elif self.unsure(zero[old]) == 1:  # Or solving might divide by zero.
                self.rules[old] = {w: -zero[w] / zero[old] for w in zero if w != old}
                sides.append((transposed(zero), {}, self.rows(flipped(old))))
                for other in self.rules:
                    sides += [*self.overlaps(old, other), *self.overlaps(other, old)]

    def prefer(self, left: Sum, right: Sum) -> None:
        """Make the left side the heavier, by a letter that is not on the right."""
        old, new = (max(side, key=self.order, default="") for side in (left, right))
        for a in old:
            if not {a, flipped(a)} & set("".join(right)):
                extra = max(0, self.order(new)[0] - self.order(old)[0] + 1)
                self.weights[a] = self.weights[flipped(a)] = self.weights[a] + extra

    def overlaps(self, v: str, w: str) -> Iterator[tuple[Sum, Sum, Any]]:
        """Where w starts inside v, one word can be rewritten by either rule."""
        for i in range(len(v)):
            word = v + w[len(v) - i :]
            if word.startswith(w, i):
                yield self.apply(v, word, 0), self.apply(w, word, i), self.rows(word)

    def difference(self, x: Any, y: Any) -> Any:
        """Reduce x - y. With a symbol for each word, it is 0 only if each term is."""
        rest = self.reduce(self.minus(self.expand(x), self.expand(y)))
        return sum(c * sp.Dummy(self.spelt(w)) if w else c for w, c in rest.items())

    def scalar_zeros(self) -> list[Any]:
        """The scalars known to be zero, with what the rules say of each trace."""
        zeros, seen = list(self.zeros), set[str]()
        while fresh := sorted(self.traces.keys() - seen):
            seen.update(fresh)
            for word in fresh:
                for turn in turns(word):
                    value = self.trace(self.reduce({turn: 1}), self.rows(turn))
                    zeros.append(self.traces[word] - value)
        zeros = [self.unsure(zero) for zero in dict.fromkeys(zeros)]
        units = {
            s for s in sp.Tuple(*zeros).free_symbols if s.is_nonzero
        } | self.nonzero
        # What is not zero has a reciprocal. That lets it be cancelled.
        return zeros + [x * sp.Dummy(f"(1/({x}))") - 1 for x in sp.ordered(units)]


def flipped(word: str) -> str:
    """The transpose of a word. A letter and its transpose differ in their last bit."""
    return "".join(chr(ord(letter) ^ 1) for letter in reversed(word))


def transposed(a: Sum) -> Sum:
    return {flipped(word): c for word, c in a.items()}


def turns(word: str) -> list[str]:
    """The words with the same trace: each rotation of it, and of its transpose."""
    return [w[i:] + w[:i] for w in (word, flipped(word)) for i in range(len(word))]


def term_count(x: Any) -> int:
    """At most how many terms a scalar has, once it is multiplied out."""
    counts = [term_count(part) for part in x.args]
    if x.is_Pow and x.exp.is_Rational:
        return comb(int(abs(x.exp)) + counts[0] - 1, counts[0] - 1)
    return prod(counts) if x.is_Mul else sum(counts) or 1


def factors(x: Any) -> list[Any]:
    """The factors of a scalar's numerator, but for those that cannot be zero."""
    parts = sp.Mul.make_args(sp.factor(sp.numer(sp.together(x))))
    bases = (p.base if p.is_Pow and p.exp.is_positive else p for p in parts)
    bases = (-base if base.could_extract_minus_sign() else base for base in bases)
    return [base for base in bases if base.is_zero is not False]
