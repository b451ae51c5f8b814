"""Finite fields GF(p^k), as tables of sums and products."""

import itertools
from functools import cache
from typing import NamedTuple

Table = list[list[int]]
Polynomial = tuple[int, ...]  # its coefficients, from the constant upwards


class Field(NamedTuple):
    """A finite field. Its element n is the polynomial whose coefficients are n's digits in base p."""

    add: Table
    times: Table


def prime_powers(number: int) -> list[tuple[int, int]]:
    """Return the factors of a number, each as (prime, exponent)."""
    factors = []
    remaining = number
    for divisor in range(2, number + 1):
        exponent = 0
        while remaining % divisor == 0:
            remaining //= divisor
            exponent += 1
        if exponent:
            factors.append((divisor, exponent))
    return factors


@cache
def field(size: int) -> Field:
    """Return the field with so many elements, which must be a prime power."""
    [(prime, degree)] = prime_powers(size)
    polynomials = [_digits(n, prime, degree) for n in range(size)]
    element_of = {polynomial: n for n, polynomial in enumerate(polynomials)}

    add = [[0] * size for _ in range(size)]
    for a, b in itertools.product(range(size), repeat=2):
        total = tuple((x + y) % prime for x, y in zip(polynomials[a], polynomials[b]))
        add[a][b] = element_of[total]

    # Every element but zero is a power of x, so multiplying two of them adds their exponents.
    powers = [element_of[power] for power in _powers_of_x(polynomials, prime)]
    times = [[0] * size for _ in range(size)]
    for i, j in itertools.product(range(len(powers)), repeat=2):
        times[powers[i]][powers[j]] = powers[(i + j) % len(powers)]
    return Field(add, times)


def _digits(number: int, base: int, count: int) -> Polynomial:
    """Return so many of a number's digits, lowest first."""
    return tuple(number // base**place % base for place in range(count))


def _powers_of_x(polynomials: list[Polynomial], prime: int) -> list[Polynomial]:
    """Return 1, x, x² and so on, under the first rule for x^degree by which they run through every element but zero."""
    one = polynomials[1]
    nonzero_count = len(polynomials) - 1
    for rule in polynomials:
        powers = [one]
        for _ in range(nonzero_count):
            powers.append(_times_x(powers[-1], rule, prime))
        last = powers.pop()
        if last == one and len(set(powers)) == nonzero_count:
            return powers
    raise AssertionError("every finite field has a primitive polynomial")


def _times_x(polynomial: Polynomial, rule: Polynomial, prime: int) -> Polynomial:
    """Return a polynomial multiplied by x. `rule` is what x^degree stands for."""
    *lower, highest = polynomial
    shifted = (0, *lower)
    return tuple((coefficient + highest * term) % prime for coefficient, term in zip(shifted, rule))
