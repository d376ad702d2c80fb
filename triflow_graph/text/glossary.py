"""Takes a place's name apart into what it is and what it is called, so that half a translation still matches."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from triflow_graph.text.lists import table

# Folded words for each English noun, in German, Dutch, Finnish, Swedish and the Romance languages.
_NOUNS = table(
    """cathedral: cathedral, dom, munster, kathedrale, tuomiokirkko, katedraali, domkyrka, duomo, catedral, cathedrale;
    church: church, kirche, pfarrkirche, kerk, kirkko, kyrka, kyrkan, eglise, iglesia, chiesa, igreja;
    chapel: chapel, kapelle, kappeli, kapell, chapelle, capilla, cappella, capela;
    mosque: mosque, moschee, mosquee, mezquita; synagogue: synagogue, synagoge, sinagoga;
    museum: museum, museo, museet, musee, museu; treasury: treasury, schatzkammer, tresor, tesoro;
    castle: castle, burg, schloss, kasteel, linna, slott, chateau, castillo, castello, castelo;
    palace: palace, palast, palais, paleis, palatsi, palacio, palazzo;
    townhall: townhall, rathaus, stadhuis, kaupungintalo, stadshus, ayuntamiento, mairie;
    tower: tower, turm, toren, torni, tornet, torre; gate: gate, tor, poort, portti, porte, puerta, porta;
    bridge: bridge, brucke, brug, silta, bron, puente, ponte; fountain: fountain, brunnen, fontaine, fuente, fontana;
    square: square, platz, plein, tori, aukio, torg, torget, plaza, piazza, praca;
    market: market, markt, marche, mercado, mercato; markethall: markethall, markthalle, kauppahalli, saluhall;
    park: park, parken, puisto, puistikko, parc, parque, parco; house: house, haus, huis, talo, maison, casa;
    garden: garden, garten, tuin, puutarha, tradgard, jardin, giardino, jardim;
    zoo: zoo, tierpark, tiergarten, dierentuin, elaintarha, zoologico; aquarium: aquarium, acuario, acquario;
    theatre: theatre, teatteri, teater, teatern, teatro; opera: opera, oper, ooppera;
    library: library, bibliothek, bibliotheek, kirjasto, bibliotek, bibliotheque, biblioteca;
    baths: baths, spa, therme, thermen, thermes, terme, termas; cemetery: cemetery, friedhof, hautausmaa, cimetiere;
    monument: monument, memorial, statue, denkmal, patsas, muistopatsas, muistomerkki, monumento"""
)
_QUALIFIERS = table(
    """old: alt, alte, alter, altes, oude, vanha, gamla, vieux, vieille; new: neu, neue, neues, nieuwe, uusi, nya;
    st: sankt, sint, san, santa, sao, sainte; holy: heilig, heilige, pyhan; cross: kreuz; ghost: geist, spirit;
    city: stadt, stads, kaupungin, municipal; national: kansallis, nazionale, nacional; art: kunst, taide, konst, arte;
    newspaper: zeitungs; railway: rautatien; trinity: dreifaltigkeits, kolminaisuuden; international: internationales,
    internationale; botanical: botanic, botanischer, botaniska, botanico, kasvitieteellinen"""
)
_TWO_WORDS = {("town", "hall"): "townhall", ("city", "hall"): "townhall", ("market", "hall"): "markethall"}
_EMPTY = frozenset({"de", "del", "della", "des", "du", "di", "la", "le", "der", "fur", "for", "thermal"})
_BY_LENGTH = sorted(_NOUNS, key=lambda noun: (-len(noun), noun))
_SHORTEST_STEM = 3


class NameParts(NamedTuple):
    """Elisenbrunnen has the noun "fountain" and the stem "elisen"."""

    nouns: frozenset[str]
    stems: tuple[str, ...]


def parts_of(words: Iterable[str]) -> NameParts:
    """Of a name's folded words."""
    merged: list[str] = []
    for word in words:
        if merged and (merged[-1], word) in _TWO_WORDS:
            word = _TWO_WORDS[merged.pop(), word]
        merged.append(word)
    pieces = [piece for word in merged if word not in _EMPTY for piece in _split(word)]
    stems = (_QUALIFIERS.get(piece, piece) for piece in pieces if piece not in _NOUNS)
    return NameParts(frozenset(_NOUNS[piece] for piece in pieces if piece in _NOUNS), tuple(sorted(stems)))


@lru_cache(maxsize=1 << 14)
def _split(word: str) -> tuple[str, ...]:
    """Many languages join the noun to the end of the name."""
    if word in _NOUNS:
        return (word,)
    noun = next((noun for noun in _BY_LENGTH if word.endswith(noun) and len(word) - len(noun) >= _SHORTEST_STEM), "")
    return (*_split(word.removesuffix(noun)), noun) if noun else (word,)


def same_stems(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """Endings may differ, as in Elise and Elisen, or Kaisaniemi and Kaisaniemen."""
    return len(ours) == len(theirs) and all(map(_same_stem, ours, theirs))


def _same_stem(a: str, b: str) -> bool:
    shared = Prefix.similarity(a, b)
    return a == b or (shared >= max(4, min(len(a), len(b)) - 1) and max(len(a), len(b)) - shared <= 2)


def names_a_sight(words: Iterable[str]) -> bool:
    """Whether a word ends as a sight's name does in one of the languages. Short endings are too often chance."""
    return any(len(pieces[-1]) > 3 and pieces[-1] in _NOUNS for pieces in map(_split, words))
