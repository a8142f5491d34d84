import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from pcabook import PCA
from pcabook.symbolic import (
    ProofError,
    exact_pca,
    matrix,
    named,
    norm2,
    prove,
    prove_at_most,
    prove_steps,
    trace,
)

a, b, lam = sp.symbols("a b lambda")
d, k = sp.symbols("d k", integer=True, positive=True)
A, B, S = (sp.MatrixSymbol(name, d, d) for name in "ABS")
u, v = (sp.MatrixSymbol(name, d, 1) for name in "uv")
U = sp.MatrixSymbol("U", d, k)
M = sp.Matrix([[a, b], [1, a]])
w = sp.Matrix([a, b])
P = U * U.T
x, y = sp.symbols("x y", real=True)
s = sp.Symbol("s", positive=True)
Id, Ik = sp.Identity(d), sp.Identity(k)
C, W, p, q = matrix("C", d, d), matrix("W", d, k), matrix("p", d), matrix("q", d)
empty, rest = matrix("E", d, d - k), sp.Identity(d - k)  # nothing at all, if d = k

TRUE = [
    (x, 0, {x * Id: 0}),
    (Id @ C @ p, C * p, None),
    ((a + b) ** 2, a**2 + 2 * a * b + b**2, None),
    (sp.sin(a) ** 2 + sp.cos(a) ** 2, 1, None),
    (M * M.inv(), sp.eye(2), None),
    (w.T * w, a**2 + b**2, None),
    (M - M, 0, None),
    ((A * B).T, B.T * A.T, None),
    ((A + B) * (A - B), A * A - A * B + B * A - B * B, None),
    (sp.Trace(A * B), sp.Trace(B * A), None),
    (sp.Trace((A + B) * S), sp.Trace(S * A) + sp.Trace(B * S), None),
    (w * w.T * w, w, {a**2 + b**2: 1}),
    (S * u + S.T * u, 2 * S * u, {S.T: S}),
    (u.T * S * u, lam, {S * u: lam * u, u.T * u: 1}),
    (v.T * S * u, 0, {S * u: lam * u, v.T * u: 0}),
    (P * P, P, {U.T * U: sp.Identity(k)}),
    (
        (sp.Identity(d) - P) * (sp.Identity(d) - P),
        sp.Identity(d) - P,
        {U.T * U: sp.Identity(k)},
    ),
    ((1 - 1 / d) * u, (d - 1) / d * u, None),
    (sp.sqrt(2) * a, sp.sqrt(2), {a: 1}),
    (A * A * A, A, {A: A * A}),
    (A * u, B * u, {A: B, B: A}),
    (0 * p, 0, None),
    (p.T * C * p, 0, {C.T: -C}),
    (p.T * p, 1, {C * p: s**2 * p, p.T * C * p: s**2}),
    (A * B * A * B, B * A * B * B, {A * B * A: B * A * B}),  # The rules never run out.
    (norm2(B), sp.Trace(B * B), {B * S: S * B, B.T: B, S * v: s * v}),
    ((A * B).T, B.T * A.T, {A * B * A: B * A * B + A, A.T: A, B.T: B}),
    (norm2(C * p) ** sp.Rational(1, 2), s, {C * p: s * p, p.T * p: 1}),
    (sp.log(sp.Trace(A)), 0, {sp.Trace(A): 1}),
    ((p.T * q) ** 2 / d, s * x**2, {p.T * q: x * sp.sqrt(s * d)}),
    (C.inv().T, C.inv(), {C.T: C}),
    ((C + s * Id).inv() * p, p / (x + s), {C * p: x * p}),
    ((W * W.T + s * Id).inv(), (Id - W * (W.T * W + s * Ik).inv() * W.T) / s, None),
    (trace(Id - p * p.T / d), d - 1, {p.T * p: d}),
    (norm2(W.T * q), norm2(q), {p * p.T + W * W.T: Id, p.T * q: 0}),
]
FALSE = [
    (sp.Trace(P), d, {U.T * U: Id}),
    (sp.Trace(u * u.T), d, {u * u.T: 1}),
    (sp.sqrt(A * A), A, None),
    (a**2 * u, 4 * u, {a: 1, a**2: 4}),
    (u, v, {S * u: u, S.T: S, u.T * S: 2 * u.T, u.T * u: 1}),
    (a, 7, {s: -1}),
    (u, 0, {a * u: 0}),
    (A, B, {A * S: B * S}),
    (p * q.T, q * p.T, None),
    (named("J", sp.ones(2)).inv() * sp.ones(2), sp.eye(2), None),
    ((named("J", sp.ones(2)).inv() + M).inv(), M, None),
    (norm2(p) ** sp.Rational(1, 2), x, {p.T * p: x**2}),
    (p / norm2(q) ** sp.Rational(1, 2), 0, {q.T * q: 0, p: 0}),
    (W * W, W * W, None),
    (C + W, W + C, None),
    (trace(W), trace(W.T), None),
    (W.inv() * W, Ik, None),
    ((C - C).inv() * (C - C), Id, None),
    (p.T * p / (p.T * p), 1, {p: 0}),
    (q / (p.T * C * q), q / (p.T * C * q), {C * q: 0}),
    (matrix("A*B", d, d), A * B, None),
    (sp.Symbol("tr(A)"), sp.Trace(A), None),
    ((C + Id).inv(), C.inv() + Id, None),
    (named("x", x) ** 2, x * y, None),
    (sp.Sum(sp.Trace(k * A), (k, 1, 3)), 3 * sp.Trace(k * A), None),
    (sp.Determinant(A + B), sp.Determinant(A) + sp.Determinant(B), None),
    (sp.sin(A) * sp.sin(B), sp.sin(B) * sp.sin(A), None),
    ((C + C.T) ** 40, 0, None),
    ((a + b) ** 2, a**2 + b**2, None),
    (sp.sqrt(a**2), a, None),
    (1 + sp.Rational(1, 10**40), 1, None),
    (sp.oo, sp.oo, None),
    (M, M.T, None),
    (M, 0, None),
    (M, a, None),
    (sp.zeros(2, 1), sp.zeros(1, 2), None),
    (A * B, B * A, None),
    ((A * B).T, A.T * B.T, None),
    (sp.Trace(A * B * S), sp.Trace(B * A * S), None),
    (sp.Trace(A * B), sp.Trace(A.T * B), None),
    (S * u + S.T * u, 2 * S * u, None),
    (u.T * S * u, lam, {S * u: lam * u}),
    (P, sp.Identity(d), {U.T * U: sp.Identity(k)}),
    (a, 1, {a**2 + b**2: 1}),
    (a, 7, {b: 1, b**2: 2}),
    (b / b**2 * (a - 1), 0, {a: 1, b: 0}),
    (x, 0, {x * sp.Identity(d - 1): 0}),
    (x, 1, {empty.T * empty: x * sp.Identity(d - k), empty.T * C * empty: rest, C: Id}),
    (sp.Abs(x), x, {x**2: 1}),
    (sp.log(x * y), sp.log(x) + sp.log(y), None),
    (((p.T * q) ** 2) ** sp.Rational(1, 2), p.T * q, None),
    (A[0, 1], A[1, 0], None),
    (matrix("N", 2, 2) * M, M * matrix("N", 2, 2), None),
    (sp.Trace(sp.BlockMatrix([[A, B], [B, A]])), sp.Trace(A), None),
]


@pytest.mark.parametrize(("lhs", "rhs", "given"), TRUE)
def test_a_true_identity_is_shown(lhs, rhs, given, capsys):
    prove(lhs, rhs, given=given)
    assert capsys.readouterr().out.startswith(f"{lhs} = {rhs}")


@pytest.mark.parametrize(("lhs", "rhs", "given"), FALSE)
def test_a_false_identity_raises_and_shows_nothing(lhs, rhs, given, capsys):
    with pytest.raises(ProofError):
        prove(lhs, rhs, given=given)
    assert capsys.readouterr().out == ""


def test_a_failure_says_what_is_left_over():
    with pytest.raises(ProofError, match=r"Left over: 2\*a\*b"):
        prove((a + b) ** 2, a**2 + b**2)


@pytest.mark.parametrize("side", [1.0 + 1e-20, sp.Float(1), None, "1", True])
def test_only_exact_things_can_be_sides(side):
    with pytest.raises(TypeError, match="Rational"):
        prove(side, 1)


@pytest.mark.parametrize(
    ("lhs", "rhs", "given", "condition"),
    [
        (S * u / lam, u, {S * u: lam * u}, "lambda != 0"),
        ((a**2 - a) / (a - 1), a, {a**2: 1}, "a - 1 != 0"),
        (C.inv() * C, Id, None, "C is invertible"),
        (named("x", x) / x, 1, None, "x != 0"),
        (p / (p.T * q) * (q.T * p), p, None, "p.T * q != 0"),
        (u / (d - 1), 0, {(d - 1) * u: 0}, "d - 1 != 0"),
    ],
)
def test_a_condition_that_is_relied_on_is_shown(lhs, rhs, given, condition, capsys):
    prove(lhs, rhs, given=given)
    assert capsys.readouterr().out.endswith(f", provided {condition}\n")


def test_a_chain_says_which_link_fails():
    with pytest.raises(ProofError, match=r"Step 2 of 3 .* Left over: .*p.T\*q"):
        prove_steps(norm2(p + q), (p + q).T * (p + q), norm2(p) + norm2(q), 0)


def test_cauchy_and_schwarz_are_right(capsys):
    half = sp.Rational(1, 2)
    sides = (p.T * q) ** 2, norm2(p) * norm2(q)
    prove_at_most(*sides, squares=[(half, p * q.T - q * p.T)])
    assert capsys.readouterr().out.startswith("(p.T * q)**2 <= |p|**2 * |q|**2, ")


@pytest.mark.parametrize(
    ("small", "large", "squares", "reason"),
    [
        (x**2 + y**2, 2 * x * y, [x - y], "Left over"),
        (1, 0, [sp.I], "real"),
        (norm2(p), 0, [sp.I * p], "real"),
        (0, a**2, [a], "real"),
        (0, x, [sp.sqrt(x)], "real"),
        (0, p.T * q, [(p.T * q) ** sp.Rational(1, 2)], "real"),
        (0, sp.Trace(A), [sp.Matrix([sp.sqrt(sp.Trace(A))])], "real"),
        (0, x, [(x, 1)], "negative"),
        (0, -1 / s, [(-1 / s, 1)], "negative"),
        (0, trace(C), [(trace(C), 1)], "negative"),
        (0, C.T * C, [C], "Only numbers"),
        (k, d, [rest], "suppose that d - k >= 0"),
        (0, x, [sp.Identity(x)], "suppose that x >= 0"),
        (0, 0, [0 * (p * p.T).inv()], "suppose that .* is invertible"),
    ],
)
def test_a_false_inequality_is_refused(small, large, squares, reason):
    with pytest.raises(ProofError, match=reason):
        prove_at_most(small, large, squares=squares)


@pytest.mark.parametrize(
    ("lhs", "rhs", "given"),
    [
        (trace(matrix("C", k, k)), k, {C: Id, matrix("C", k, k): Ik}),
        (sp.Symbol("x") - x, 1, {sp.Symbol("x"): x + 1}),
        (named("x", 2 * x), 2 * x, None),
        (named("z", x) + 1, named("z", x + 1), None),
        (named(r"\lambda", 0), 0 * named("a", lam), None),
    ],
)
def test_one_name_cannot_mean_two_things(lhs, rhs, given):
    with pytest.raises(ProofError, match="Two different things"):
        prove(lhs, rhs, given=given)


def test_the_name_of_a_derivation_cannot_pass_for_something_else():
    with pytest.raises(ProofError, match="Two different things"):
        prove_steps(x + y, y + x, name="x")
    with pytest.raises(ValueError, match="letter"):
        prove(2, 2, name="1")


@pytest.mark.parametrize(
    "side",
    [
        (a + b + x + y + s) ** 60,
        trace(C + A + B + S + P) ** 60,
        sp.prod(z + 1 for z in sp.symbols("z:22")),
        named("two", 2) ** 10**10,
        named("M", M) ** 10**9,
    ],
    ids=range(5),
)
def test_what_is_too_long_to_multiply_out_is_refused(side):
    with pytest.raises(ProofError, match="long to multiply out"):
        prove(side, 0)


def test_a_notebook_shows_the_sides_as_they_were_written():
    InteractiveShell.instance()
    try:
        with capture_output() as shown:
            prove_steps((C * p).T * (q - p), -(p.T * C.T * (p - q)), given={C.T: C})
    finally:
        InteractiveShell.clear_instance()
    tex = shown.outputs[0].data["text/latex"].replace(" ", "").replace(r"\,", "")
    assert r"(Cp)^\top(q-p)&=-p^\topC^\top(p-q)" in tex
    assert r"\text{given}C^\top=C" in tex


def test_it_needs_only_numpy_and_sympy():
    barred = ["scipy", "pandas", "matplotlib", "sklearn", "IPython", "tqdm", "narwhals"]
    code = f"import sys; sys.modules.update(dict.fromkeys({barred}))\n"
    code += "from pcabook.symbolic import prove; prove(1, 1)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1 = 1\n"


def test_rows_that_floats_cannot_tell_apart_have_a_variance():
    assert exact_pca([[10**20] * 2, [10**20 + 1, 10**20 + 3]]).variances == [5, 0]


@pytest.mark.parametrize(
    "rows",
    [[[1, 2]], [[1, 2], [1, 2]], [1, 2], ["12", "34"], [[1], [np.nan]], [[1], []], []],
)
def test_what_is_no_table_or_has_no_variance_is_refused(rows):
    with pytest.raises(ValueError, match=r"\w+ \w+ \w+"):
        exact_pca(rows)


def test_three_points_have_their_known_variances():
    centre, half_gap = sp.Rational(10, 3), sp.sqrt(397) / 6
    result = exact_pca([[1, 1], [2, 2], [4, 5]])
    assert result.variances == [centre + half_gap, centre - half_gap]


def test_decimals_are_taken_as_written():
    result = exact_pca([[0.1], [Fraction(3, 10)]])
    assert result.variances == [sp.Rational(1, 50)]


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 0], [-1, 0], [0, 1], [0, -1]],
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[1, 2, 3, 4], [2, 4, 6, 8]],
    ],
)
def test_tied_axes_are_exactly_orthonormal_eigenvectors(rows):
    variances, axes, _, covariance = exact_pca(rows)
    assert len(set(variances)) < len(variances)
    assert sp.simplify(axes * axes.T) == sp.eye(len(variances))
    assert sp.simplify(axes * covariance * axes.T) == sp.diag(*variances)


@pytest.mark.parametrize("columns", [1, 2, 3, 4])
def test_pca_agrees_with_exact_arithmetic(columns):
    X = np.random.default_rng(columns).integers(50, 70, (9, columns))
    exact, pca = exact_pca(X), PCA().fit(X)
    variances = np.array(exact.variances, dtype=float)
    np.testing.assert_allclose(pca.explained_variance_, variances, rtol=1e-12)
    np.testing.assert_allclose(pca.components_, np.array(exact.axes, float), atol=1e-12)


def test_columns_of_very_different_sizes_keep_the_sign_rule():
    X = np.random.default_rng(0).normal(size=(30, 4)) * [1e-30, 1, 1e30, 5]
    axes = np.array(exact_pca(X).axes.evalf(20, maxn=1000), float)
    np.testing.assert_allclose(axes.max(axis=1), 1, atol=0.2)


@pytest.mark.parametrize("shape", [(6, 5), (1001, 2)])
def test_a_table_past_the_limit_is_refused(shape):
    with pytest.raises(ValueError, match="at most 1000 rows and 4 columns"):
        exact_pca(np.ones(shape))


def test_a_refusal_spells_names_without_latex():
    mean, ones = matrix(r"\bar{x}", 3), matrix(r"\mathbf{1}", 3)
    with pytest.raises(ProofError, match="that x_bar = ones. Left over"):
        prove(mean, ones)
