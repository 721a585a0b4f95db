"""Short answers, as people type them."""

import re
from fractions import Fraction
from math import factorial

from ..exercise import plain, wrong_kind

NUMBER = r"-?\d{1,18}(?:\.\d{1,9})?"
FACTOR = rf"([*/])({NUMBER})(?:\^(\d{{1,2}})|(!))?"
RANGE = rf"({NUMBER})\s*(?:to|\.{{2,3}}|[-–…]|[<≤]=?\s*h(?:\(b\))?\s*[<≤]=?)\s*({NUMBER})"
SPELLINGS = {"**": "^", "×": "*", "x": "*", "·": "*"}
YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def pieces(text: str) -> list[str]:
    """The answers in 'yes, no, 0 to 5, [2, 4]' or in 'b = 3, d = 2'."""
    text = re.sub(r"(?i)^\s*b ?=|(?<=[ ,;])d ?=|\b(?:from|and)\b", " ", text)
    return [it[0] for it in re.finditer(rf"(?i){RANGE}|[(\[].*?[)\]]|[^\s,;]+", text)]


def yes_or_no(answer: object) -> bool:
    if (word := plain(str(answer)).rstrip(".")) not in YES_OR_NO:
        raise wrong_kind(answer, "Answer yes or no.")
    return YES_OR_NO[word]


def amount(answer: object) -> Fraction:
    """A number such as '1,024', or a product such as '12 * 2^3' or '9!/2'."""
    text = re.sub(r"^c\*=|(?<=\d),(?=\d{3}(?!\d))", "", plain(str(answer)))
    for theirs, ours in SPELLINGS.items():
        text = text.replace(theirs, ours)
    advice = "Give a number, such as 1024, or a product, such as 4 * 2^8 or 6!/2."
    if len(text) > 100 or not re.fullmatch(f"(?:{FACTOR})+", f"*{text}"):
        raise wrong_kind(answer, advice)
    value = Fraction(1)
    for sign, digits, power, is_factorial in re.findall(FACTOR, f"*{text}"):
        factor = Fraction(digits) ** int(power or 1)
        if (is_factorial and factor not in range(100)) or (sign == "/" and not factor):
            raise wrong_kind(answer, advice)
        factor = Fraction(factorial(int(factor))) if is_factorial else factor
        value = value * factor if sign == "*" else value / factor
    return value


def span(answer: object) -> tuple[float, float] | None:
    """The ends of '2 to 5', '2..5', '2 <= h(B) <= 5', [2, 5] or a single value; None for 'none'."""
    text = plain(str(answer)).removeprefix("from")
    if text == "none":
        return None
    for form in (RANGE, rf"[(\[]?({NUMBER}),({NUMBER})[)\]]?", rf"(({NUMBER}))"):
        if (ends := re.fullmatch(form, text)) and not re.search("<[^=]", text):
            return float(ends[1]), float(ends[2])
    raise wrong_kind(answer, "Give the lowest value and the highest, such as 20 to 25, or none.")
