"""How much a piece of evidence counts, where an onboarding click made today counts 1."""

from datetime import datetime

HALF_LIFE_DAYS = 365  # No people have been measured. At 180, a top-up left simulated clients worse off.
DELIVERY_WEIGHT = 3  # A verdict on delivered work is considered, and is given on the real thing.


def weight_at(given: datetime, now: datetime) -> float:
    """Age is in whole days, so the answers of one sitting count the same however long it takes."""
    return float(0.5 ** (max((now - given).days, 0) / HALF_LIFE_DAYS))
