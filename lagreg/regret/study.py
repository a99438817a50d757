"""A regret experiment: several predictors at several horizons, against one source."""

from collections.abc import Iterable, Iterator, Set
from typing import Any, NamedTuple

from lagreg.arithmetic.enclosure import Enclosure, certify
from lagreg.arithmetic.errors import InputError
from lagreg.arithmetic.lists import in_order, listed, words
from lagreg.arithmetic.parser import parse_integer
from lagreg.model.envelopes import Envelope, check_envelope
from lagreg.model.experiments import MAX_DIMENSION, box_experiment
from lagreg.model.source import Theta, kept_coefficients, read_theta
from lagreg.model.spectra import gamma_ball
from lagreg.regret.exact import cheap_sum, check_enumerable, exact_regret
from lagreg.regret.guarantees import PREDICTORS, Guaranteed, Setting
from lagreg.regret.mixture import mixture_regret
from lagreg.regret.simulated import check_size, simulated_regret
from lagreg.regret.workers import Workers

MOST_LAGS = 2**18  # of the simulated source; it keeps memory flat in T


class Result(NamedTuple):
    """`omitted` bounds the KL between the source and the one simulated, which has only `lags` lags."""

    T: int
    predictor: str
    regret: Enclosure
    bound: Enclosure | None
    claim: str | None
    half_gamma: Enclosure
    paths: int | None
    lags: int
    omitted: Enclosure
    note: str | None


class Study:
    """All input is checked here, before any work starts. Predictors at one horizon meet the same paths."""

    def __init__(
        self,
        envelope: Envelope,
        horizons: Iterable[Any],
        predictors: Iterable[str] = ("ons",),
        theta: Theta = "corner",
        exact: bool = False,
        paths: Any = None,
        seed: int = 0,
    ) -> None:
        check_envelope(envelope)
        self.exact, self.seed = exact, parse_integer(seed, "seed", 0)
        self.paths, self._paths_asked = check_size(1, paths)[1], paths
        self.names = list(dict.fromkeys(map(_known_name, words(predictors) or [""])))
        self._plan: list[tuple[Setting, list[Guaranteed]]] = []
        # Their order does not matter, and in one text a comma may group digits.
        horizons = listed(horizons) if isinstance(horizons, str | Set) else in_order(horizons, "the horizons")
        theta = read_theta(theta)
        for T in [check_size(T, self.paths)[0] for T in horizons]:
            setting = Setting(envelope, T, *kept_coefficients(envelope, theta, T, self.seed, MOST_LAGS))
            entries = [PREDICTORS[name](setting) for name in self.names]
            for name, entry in zip(self.names, entries, strict=True):
                if exact and name == "mixture":
                    box_experiment(envelope.radii(min(T, MAX_DIMENSION)), T)  # it refuses too many designs
                elif exact:
                    check_enumerable(entry.predictor, T)
            self._plan.append((setting, entries))

    @property
    def rounds(self) -> int:
        """How many rounds of the source a simulation plays."""
        return self.paths * sum(
            T
            for (_, T, theta, _), entries in self._plan
            if self._paths_asked or not all(cheap_sum(entry.predictor, theta, T) for entry in entries)
        )

    def results(self, workers: Workers | None = None) -> Iterator[Result]:
        """One result for each horizon and predictor, in the order given, as soon as it is known."""
        for setting, entries in self._plan:
            envelope, T, theta, omitted = setting
            half_gamma = certify(lambda: gamma_ball(envelope, T) / 2)  # noqa: B023
            source = len(theta), Enclosure.of(omitted.ball() / 8)
            for name, entry, regret in zip(
                self.names, entries, self._regrets(setting, entries, workers), strict=True
            ):
                paths = self.paths if regret.basis == "statistical" else None
                yield Result(
                    T, name, regret, entry.bound, entry.claim, half_gamma, paths, *source, entry.note
                )

    def _regrets(
        self, setting: Setting, entries: list[Guaranteed], workers: Workers | None
    ) -> Iterator[Enclosure]:
        _, T, theta, _ = setting
        predictors: list[Any] = [entry.predictor for entry in entries]
        if not self.exact:
            yield from simulated_regret(predictors, theta, T, self._paths_asked, self.seed, workers)
            return
        for name, predictor in zip(self.names, predictors, strict=True):
            if name == "mixture":
                yield mixture_regret(predictor.radii, theta[: len(predictor.radii)], T)
            else:
                yield exact_regret(predictor, theta, T)


def _known_name(text: str) -> str:
    name = text.lower()
    if name not in PREDICTORS:
        raise InputError(f"predictor {text!r:.40}: it must be one of {', '.join(PREDICTORS)}")
    return name
