"""What a client brings, and no knob moves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Held:
    brand: str | None = None
    font: str | None = None
    """A family that is here, by the name that its files give it."""
    exact_brand: bool = True
    """False holds only the brand's hue, as the shipped packs do, and the elicitations and cards of format 1."""
