"""The signs and words by which people name a currency."""

import csv
import re
from importlib import resources

from triflow_graph.text.lists import table, words

_COUNTRIES = resources.files("triflow_graph.data").joinpath("currencies.csv").read_text(encoding="utf-8")
BY_COUNTRY = {
    country: row["currency"] for row in csv.DictReader(_COUNTRIES.splitlines()) for country in row["countries"].split()
}
CODES = frozenset(BY_COUNTRY.values())

# Where a mark has several meanings, the first stands unless the place in question uses another.
_MARKS = table(
    """USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL: $;
    USD CAD AUD NZD SGD HKD TWD: dollar, dollars, buck, bucks, dolars; USD: us$, us dollars, american dollars;
    EUR: €, euro, euros; GBP EGP LBP: pound, pounds; GBP: £, quid, sterling, pounds sterling;
    JPY CNY: ¥, ￥; JPY: yen, japanese yen, 円; CNY: yuan, rmb, renminbi, kuai, 元, chinese yuan;
    CAD: c$, ca$, canadian dollars; AUD: a$, au$, australian dollars; NZD: nz$; HKD: hk$; TWD: nt$; MXN: mx$;
    SGD: s$, singapore dollars; CHF: fr, franc, francs, swiss francs; SEK: kronor, swedish kronor;
    SEK NOK DKK ISK: kr; SEK NOK DKK ISK CZK: crowns; NOK DKK: kroner, krone; ISK: kronur;
    PLN: zl, zł, zloty, złoty, zlotys; CZK: kč, kc, koruna, korunas; HUF: ft, forint, forints; INR: ₹;
    INR NPR LKR PKR MUR: rupee, rupees, rs; KRW: ₩, won; THB: ฿, baht; BRL: r$, reais; TRY: ₺, lira; ZAR: rand;
    MXN ARS CLP COP PHP DOP UYU CUP: peso, pesos; PHP: ₱; AED MAD: dirham, dirhams; RSD JOD TND DZD KWD BHD: dinars;
    PEN: soles; GEL: lari, ₾; MYR: ringgit; IDR: rupiah; RON MDL: lei; UAH: hryvnia, ₴; RUB: roubles, rubles, ₽;
    NGN: naira, ₦; KES TZS UGX: shillings; SAR QAR: riyals; KZT: tenge, ₸; ILS: ₪, shekels; VND: ₫, dong;
    PHP: philippine pesos, filipino pesos; MXN: mexican pesos; ARS: argentine pesos, argentinian pesos;
    CLP: chilean pesos; COP: colombian pesos; INR: indian rupees; NPR: nepalese rupees; LKR: sri lankan rupees;
    PKR: pakistani rupees; NOK: norwegian kroner, norwegian crowns; DKK: danish kroner, danish crowns;
    SEK: swedish crowns; CZK: czech crowns; GBP: british pounds; EGP: egyptian pounds; THB: thai baht;
    NZD: new zealand dollars; HKD: hong kong dollars; TWD: taiwan dollars; KRW: korean won; TRY: turkish lira;
    BRL: brazilian reais; PLN: polish zloty; HUF: hungarian forints; AED: uae dirhams; MAD: moroccan dirhams;
    CRC: ₡; PYG: ₲; LAK: ₭; MNT: ₮; GHS: ₵; AZN: ₼; KHR: ៛; BDT: ৳"""
)
MEANINGS = {code.lower(): (code,) for code in CODES} | {mark: tuple(codes.split()) for mark, codes in _MARKS.items()}
# In running text these codes are also words, so they count only in capitals.
WORDLIKE = words("all bam bob cop cup dop gel kid mad mop pen rub sos top try")
# Beside a figure in running text, these are more likely Friday and feet.
_ONLY_IN_PRICES = words("fr ft")


def _pattern(marks: set[str]) -> str:
    return "|".join(map(re.escape, sorted(marks, key=lambda mark: (-len(mark), mark))))


SIGNS = "".join(sorted(mark for mark in _MARKS if len(mark) == 1 and not mark.isalpha()))  # for a character class
PRICE_MARK = _pattern(set(_MARKS))  # in a cell or a tag that holds a price; codes are not among them
MARK = _pattern(MEANINGS.keys() - _ONLY_IN_PRICES)  # in running text, in lower case


def currencies_meant(mark: str) -> tuple[str, ...]:
    """The codes that a sign, a word or a code may stand for. Empty if it is no currency."""
    return MEANINGS.get(mark.strip(". ").lower(), ())


def currency_meant(mark: str, local: str | None) -> str | None:
    """The `local` currency if the mark can mean it, and else its usual meaning."""
    meanings = currencies_meant(mark)
    return local if local in meanings else next(iter(meanings), None)
