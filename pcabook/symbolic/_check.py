"""Decide whether equations follow from hypotheses, and on what conditions."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

import sympy as sp
from sympy.polys.groebnertools import groebner

from pcabook.symbolic._algebra import Algebra, ProofError
from pcabook.symbolic._formula import Formula, is_explicit, is_inverse, number, shape

Equation = tuple[Formula, Formula]
MAX_POWER = 100


def check(claims: list[Equation], facts: list[Equation]) -> list[Any]:
    """Establish the claims. Return the divisors and inverted matrices relied on."""
    parts = [p for pair in claims + facts for side in pair for p in inspect(side)]
    powers = [p for p in parts if p.is_Pow and not p.exp.is_nonnegative]
    divisors = [p.base for p in powers if p.base.is_zero is not False]
    divisors += [p.args[0] for p in parts if isinstance(p, sp.log)]
    inverted = list(dict.fromkeys(p.base for p in parts if is_inverse(p)))
    equations = [pair for fact in facts for pair in entries(*fact)]
    for x in inverted:
        inverse, eye = sp.MatPow(x, -1), sp.Identity(x.rows)
        equations += [(sp.MatMul(inverse, x), eye), (sp.MatMul(x, inverse), eye)]

    # The rules remove what matrices they can. What is left is a question of scalars.
    algebra = Algebra(divisors)
    with suppress(ProofError):  # The rules may never run out. Use those found so far.
        algebra.assume(equations)
    algebra.steps = 0
    gaps = [[algebra.difference(*pair) for pair in entries(*c)] for c in claims]
    bottoms = [algebra.scalar(x) for x in divisors]
    ring, polynomials = sp.sring(algebra.scalar_zeros(), order="grevlex", field=True)
    zeros = [p.as_expr() for p in groebner([p for p in polynomials if p], ring)]
    if any(algebra.unsure(x) == 1 for x in zeros):
        raise ProofError("The hypotheses contradict each other, or divide by zero.")
    if any(x.has(sp.zoo, sp.nan) or remainder(x, zeros) == 0 for x in bottoms):
        raise ProofError("This divides by something that is zero.")
    for i, ((a, b), gap) in enumerate(zip(claims, gaps), 1):
        rests = sp.Tuple(*(remainder(x, zeros) for x in gap))
        if any(x != 0 for x in rests):
            names = {s: sp.Symbol(s.name) for s in rests.atoms(sp.Dummy)}
            over = ", ".join(str(sp.factor(x)) for x in rests.xreplace(names))
            step = f"Step {i} of {len(claims)} fails. " if claims[1:] else ""
            raise ProofError(f"{step}Could not show that {a} = {b}. Left over: {over}")
    return divisors + inverted


def inspect(side: Formula) -> list[Any]:
    """List the parts of a formula, and refuse any that has no exact meaning."""
    parts = list(sp.preorder_traversal(side.value))
    for x in reversed(parts):
        if x.is_Float:
            raise TypeError("Floats are rounded and prove nothing. Use sp.Rational.")
        if x in (sp.oo, -sp.oo, sp.zoo, sp.nan) or x.is_Symbol and not x.is_commutative:
            raise ProofError(f"{x} is not a number.")
        sizes = [shape(part) for part in x.args if getattr(part, "is_Matrix", False)]
        power = x.exp if isinstance(x, sp.MatPow | sp.Pow) else sp.S.One
        if sizes and not power.is_Integer:
            raise ProofError(f"{x} is not a whole power. Give the root a symbol.")
        if power.is_number and abs(power.evalf()) > MAX_POWER:
            raise ProofError(f"Powers above {MAX_POWER} are too long to multiply out.")
        numeric = isinstance(x, sp.Add | sp.Mul | sp.Pow | sp.Function)
        if (
            (isinstance(x, sp.MatAdd) and len(set(sizes)) > 1)
            or (x.is_Mul and any(a[1] != b[0] for a, b in pairwise(sizes)))
            or (isinstance(x, sp.Trace | sp.MatPow) and sizes[0][0] != sizes[0][1])
            or (sizes and numeric and not x.is_Matrix)
        ):
            raise ProofError(f"The shapes in {side} do not fit: {sizes}.")
        if is_inverse(x) and is_explicit(x.base) and sp.det(x.base.doit()) == 0:
            raise ProofError(f"{x.base} has no inverse.")
    return parts


def entries(a: Formula, b: Formula) -> list[tuple[Any, Any]]:
    """Pair up the two sides, entry by entry if their entries can be written out."""
    x, y = a.value, b.value
    x, y = (sp.ZeroMatrix(*shape(q)) if p == 0 else p for p, q in [(x, y), (y, x)])
    if shape(x) != shape(y):
        raise ProofError(f"{a} and {b} differ in shape: {shape(x)} and {shape(y)}.")
    if is_explicit(x) and is_explicit(y):
        return list(zip(x.doit().as_explicit(), y.doit().as_explicit()))
    return [(number(x), number(y))]


def remainder(x: Any, zeros: list[Any]) -> Any:
    """Take multiples of the zeros from a scalar, by long division of polynomials."""
    top, bottom = sp.fraction(sp.together(x))
    _, (top, *basis) = sp.sring([top, *zeros], order="grevlex", field=True)
    rest = top.rem(basis).as_expr()
    for zero in zeros:  # Division cannot see into a root, so also substitute a trace.
        free = [t for t in sp.ordered(zero.atoms(sp.Dummy)) if zero.coeff(t).is_nonzero]
        rest = rest.subs({t: t - zero / zero.coeff(t) for t in free[:1]})
    return sp.simplify(rest) / bottom
