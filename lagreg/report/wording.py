"""Ranks texts by the words of a query, whatever their case, endings, dashes and small slips."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from math import log
from typing import TypeVar

from lagreg.arithmetic.letters import spelled

Key = TypeVar("Key")
Fields = Sequence[tuple[float, str]]  # texts, each with its weight
Phrase = tuple[str, ...]

_IDLE = set("a an and are as at by for from in is it its of on or s that the to with".split())  # noqa: SIM905
# They say what kind of thing is sought, so a text that lacks them may still be it.
_KINDS = "inequality lemma theorem formula bound rule identity definition function property"
_ENDINGS = re.compile(
    r"(?<=...)(?:i[sz](?:ations?|ers?|ing|e[sd]?)|i?ations?|it(?:y|ies)|ing|ies|e[sd]?|ly|y|(?<![su])s)$"
)
_SYNONYM, _SLIP, _PREFIX = 0.85, 0.8, 0.6  # the worth of a word that is not the one typed


@cache
def _stem(word: str) -> str:
    word = re.sub(r"(?<=..t)re(?=[sd]?$)", "er", word.replace("ices", "ix").replace("bour", "bor"))
    return _ENDINGS.sub("", word.replace("centerd", "center"))


@cache
def words(text: str) -> Phrase:
    plain = "".join(x for x in unicodedata.normalize("NFKD", text) if not unicodedata.combining(x))
    found = re.findall(r"[a-z]+|\d+(?:\.\d+)?", spelled(re.sub("[Α-ω]", r" \g<0> ", plain)).casefold())
    return tuple(_stem(word) for word in found if word not in _IDLE)


def _weights(fields: Fields) -> dict[str, float]:
    """Of each word and each pair of neighbours. A word counts for more in a short text."""
    found = defaultdict[str, float](float)
    for weight, text in fields:
        share = weight * (0.7 + 0.9 / (2 + len(each := words(text))))
        for word in {*each, *map(" ".join, pairwise(each))}:
            found[word] = max(found[word], share) + min(found[word], share) / 5
    return dict(found)


def _meanings(
    query: Phrase, known: set[str], synonyms: Sequence[Sequence[Phrase]]
) -> list[dict[Phrase, float]]:
    """For each word, the phrases that would answer it, with their worth."""
    joined = {
        word.replace(" ", ""): tuple(word.split()) for word in sorted(known, reverse=True) if " " in word
    }
    single = sorted({word for word in known if " " not in word} | {x for g in synonyms for p in g for x in p})
    found: list[dict[Phrase, float]] = []
    for word in query:
        unsure = single if len(word) > 3 and word not in single else []
        near, longer = get_close_matches(word, unsure, 2, 0.82), [x for x in unsure if x.startswith(word)]
        found.append({(x,): _PREFIX for x in longer} | {(x,): _SLIP for x in near} | {(word,): 1})
        found[-1] |= {joined[word]: 1} if word in joined else {}  # logsum
    for i, pair in enumerate(pairwise(query)):
        for each in found[i : i + 2] if (whole := _stem("".join(pair))) in known else ():  # sub-density
            each[(whole,)] = 1
    typed = [{phrase[0] for phrase, worth in each.items() if worth >= _SLIP} for each in found]
    for group in synonyms:
        for phrase, start in ((x, i) for x in group for i in range(len(query) - len(x) + 1)):
            if all(word in typed[start + i] for i, word in enumerate(phrase)):
                for each in found[start : start + len(phrase)]:
                    each |= {other: _SYNONYM for other in group if other not in each and other != phrase}
    return found


def ranked(
    query: str, texts: Mapping[Key, Fields], synonyms: Sequence[Sequence[str]] = ()
) -> dict[Key, float]:
    """A score for each text that answers most of the query. Rare words count for more."""
    whole_query = words(query)
    typed = tuple(word for word in whole_query if len(word) > 1 or word.isdigit()) or whole_query
    weights = {key: _weights(fields) for key, fields in texts.items()}
    groups = [[words(phrase) for phrase in group] for group in synonyms]
    meanings = _meanings(typed, {word for each in weights.values() for word in each}, groups)

    def answer(text: dict[str, float], phrases: dict[Phrase, float]) -> float:
        pieces = {phrase: [*map(" ".join, pairwise(phrase))] or phrase for phrase in phrases}
        return max(worth * min(text.get(x, 0) for x in pieces[phrase]) for phrase, worth in phrases.items())

    answers = {key: [answer(text, each) for each in meanings] for key, text in weights.items()}
    counts = [sum(bool(each[i]) for each in answers.values()) for i in range(len(typed))]
    telling = [bool(count) and word not in words(_KINDS) for word, count in zip(typed, counts, strict=True)]
    if not any(telling) and not all(counts):  # all that is left of "Markov's inequality" is its kind
        return {}
    rarities = [
        log(1 + len(texts) / (1 + n)) * (1 if tells else 0.2)
        for n, tells in zip(counts, telling, strict=True)
    ]
    shares, scores = [rarity / sum(rarities) for rarity in rarities], {}
    for key, each in answers.items():
        if (met := sum(share for share, worth in zip(shares, each, strict=True) if worth)) >= 0.5:
            worth = sum(share * worth for share, worth in zip(shares, each, strict=True))
            in_order = sum(weights[key].get(" ".join(pair), 0) for pair in pairwise(typed)) / (2 * len(typed))
            whole = [weight for weight, text in texts[key] if words(text) in (typed, whole_query)]
            scores[key] = met * (worth + in_order) + max(whole, default=0) / 4
    return scores
