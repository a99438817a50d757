"""The source (13): its coefficients, and paths drawn from it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lagreg.arithmetic.enclosure import Enclosure
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import entries, floats
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.logistic import Floats, sigmoid
from lagreg.model.spectra import tail_energy

Symbols = NDArray[np.int8]
Theta = str | Iterable[Any]

LONGEST_SIMULATION = 10**8
MOST_LAGS = 2**24
NEGLIGIBLE_KL = 1e-9
_PIECE = 2**15  # rounds drawn at a time: they stay in the cache
_COEFFICIENTS, _INPUTS, _MARKS, SURPRISES = range(4)  # independent random streams of one seed


class Piece(NamedTuple):
    """Consecutive rounds of a path: U_t, Y_{t+1}, and the true logit η_{t+1}."""

    inputs: Symbols
    marks: Symbols
    logits: Floats


def coefficients(envelope: Envelope, theta: Theta, n: int, seed: int = 0) -> Floats:
    """θ_1..θ_n in the box (16), from "corner" (θ = r), "zero", "random" (uniform) or a list.

    A list is continued with zeros. A random θ_j does not depend on n.
    """
    envelope, theta, n = check_envelope(envelope), read_theta(theta), parse_integer(n, "n", 0)
    if theta == "corner":
        return np.array(envelope.radii(n))
    if theta == "zero":
        return np.zeros(n)
    if theta == "random":
        return envelope.radii(n) * random_stream(seed, _COEFFICIENTS).uniform(-1, 1, n)
    listed = _listed_coefficients(envelope, theta)[:n]
    return np.pad(listed, (0, n - len(listed)))


def kept_coefficients(
    envelope: Envelope, theta: Theta, T: int, seed: int, most: int
) -> tuple[Floats, Enclosure]:
    """The first L coefficients, and a bound on the energy V_T(θ, L) of (24) that the others have.

    Dropping those moves the law of the path by a KL of at most V/8, by (27). L grows until that is
    NEGLIGIBLE_KL or L is `most`. Zero and a list are kept whole.
    """
    if (theta := read_theta(theta)) not in ("corner", "random"):
        values = np.zeros(1) if theta == "zero" else _listed_coefficients(envelope, theta)
        return np.append(values, 0.0)[: min(T, max(1, len(values)))], Enclosure.of(0)
    last = max(1, min(T, T if envelope.lags is None else envelope.lags))
    lags = min(last, 64)
    while (energy := tail_energy(envelope, T, lags, digits=3)).upper / 8 > NEGLIGIBLE_KL and lags < most:
        lags = min(2 * lags, last, most)
    return coefficients(envelope, theta, lags, seed), energy


def simulate(envelope: Envelope, T: int, theta: Theta = "corner", seed: int = 0) -> tuple[Symbols, Symbols]:
    """The inputs U_1..U_T and the marks Y_2..Y_{T+1} of one path of (13), to a KL of 1e-9 in law."""
    envelope, T = check_envelope(envelope), parse_integer(T, "T")
    if T > LONGEST_SIMULATION:
        raise InputError(f"T = {T} is too long to hold in memory: the limit is {LONGEST_SIMULATION:,}")
    kept, energy = kept_coefficients(envelope, theta, T, seed, MOST_LAGS)
    if energy.upper / 8 > NEGLIGIBLE_KL:
        raise InputError(f"T = {T} is too long for radii this slow: at most {MOST_LAGS:,} lags may matter")
    pieces = draw_path(kept, T, seed)
    inputs, marks = zip(*(piece[:2] for piece in pieces), strict=True)
    return np.concatenate(inputs), np.concatenate(marks)


def draw_path(theta: Floats, T: int, seed: int = 0, path: int = 0) -> Iterator[Piece]:
    """Path number `path` of a seed, piece by piece, in memory that depends on len(theta) alone.

    The random draws depend on neither θ nor T, so a longer path continues a shorter one.
    """
    input_stream, mark_stream = random_stream(seed, _INPUTS, path), random_stream(seed, _MARKS, path)
    convolution = Convolution(theta[:T], T)
    for start in range(0, T, convolution.piece):
        n = min(convolution.piece, T - start)
        bits = np.unpackbits(np.frombuffer(input_stream.bytes((n + 7) // 8), np.uint8), count=n)
        inputs = 2 * bits.view(np.int8) - 1
        logits = convolution.extend(inputs)
        yield Piece(inputs, (mark_stream.random(n) < sigmoid(logits)).view(np.int8), logits)


class Convolution:
    """The logits Σ_j θ_j U_{t+1-j} of a stream of about T inputs, by overlap-save FFTs."""

    def __init__(self, theta: Floats, T: int) -> None:
        lags = len(theta)
        length = min(max(512, 4 * lags), T + lags + 64)
        self._size = 1 << (length - 1).bit_length()
        self._hop = (self._size - lags + 1) // 64 * 64  # whole words of random bits
        self._spectrum = np.fft.rfft(theta, self._size)
        self._past = np.zeros(self._size - self._hop)
        self.piece = self._hop * max(1, _PIECE // self._hop)

    def extend(self, inputs: Symbols) -> Floats:
        """The logits of the next rounds."""
        n, overlap = len(inputs), len(self._past)
        padded = np.concatenate([self._past, inputs, np.zeros(-n % self._hop)])
        self._past = padded[n : n + overlap].copy()
        blocks = sliding_window_view(padded, self._size)[:: self._hop]
        spectra = np.fft.rfft(blocks)
        spectra *= self._spectrum
        return np.fft.irfft(spectra, self._size)[:, overlap:].ravel()[:n]


def read_theta(theta: Theta) -> str | list[Any]:
    """One of the three names, or the entries of a list. An iterator can be read only once."""
    if isinstance(theta, str) and (name := theta.strip().lower()) in ("corner", "zero", "random"):
        return name
    if not (items := entries(theta, "theta")) and isinstance(theta, str):
        raise InputError("theta is empty: it must be corner, zero, random or a list of numbers")
    return items


def random_stream(seed: int, *key: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(parse_integer(seed, "seed", 0), spawn_key=key))


def _listed_coefficients(envelope: Envelope, theta: Theta) -> Floats:
    try:
        values = floats(theta, "an entry")
    except InputError as error:
        raise InputError(f"theta must be corner, zero, random or a list of numbers: {error}") from None
    radii = envelope.radii(len(values))
    # A radius that was rounded to a float on the way here still counts as the radius.
    outside = np.flatnonzero(~(np.abs(values) <= radii * (1 + 1e-13)))
    if outside.size:
        j = outside[0]
        raise InputError(
            f"theta_{j + 1} = {values[j]} is outside the envelope: |theta_{j + 1}| <= {radii[j]}"
        )
    return np.clip(values, -radii, radii)
