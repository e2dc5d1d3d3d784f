"""Any brand colour may be chosen, and text must stay readable. The formulas are WCAG 2's."""

from dataclasses import dataclass

WHITE, BLACK = "#ffffff", "#000000"
# WCAG asks for 4.5; the rest allows for the page's tinted backgrounds.
READABLE = 5.2


@dataclass(frozen=True)
class Palette:
    brand: str
    # Text on the brand colour.
    ink: str
    # The brand colour, dark enough for text on white.
    accent: str


def palette(brand: str) -> Palette:
    accent = brand
    while contrast(accent, WHITE) < READABLE:
        accent = "#" + bytes(int(0.95 * value) for value in bytes.fromhex(accent[1:])).hex()
    return Palette(brand, WHITE if contrast(brand, WHITE) >= 4.5 else BLACK, accent)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = [value / 255 for value in bytes.fromhex(colour[1:])]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
