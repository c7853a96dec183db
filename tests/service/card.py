"""A small page on the shadcn tokens, on which every knob shows."""

from pathlib import Path

CARD = Path(__file__).with_suffix(".html").read_text()
