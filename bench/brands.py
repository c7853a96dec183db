"""How many brand colours come back exactly, how far the rest move, and whether packs in them pass the gates."""

import random
from collections.abc import Sequence

from packs.colour.brand import fill_of
from packs.colour.maths import distance, swatch
from packs.gates import check
from packs.held import Held
from packs.knobs import Vector
from packs.minting.mint import mint

# The main colour of each, as it is commonly quoted. The code has no case for any of them.
KNOWN = frozendict(
    pair.split("=")
    for pair in """
    Adobe=fa0f00 Airbnb=ff5a5f Amazon=ff9900 Android=3ddc84 Asana=f06a6a Atlassian=0052cc Barbie=e0218a BBC=000000
    Booking=003580 Cadbury=482683 Caterpillar=ffcd11 Cloudflare=f38020 Coca-Cola=f40009 Coinbase=0052ff DHL=ffcc00
    Discord=5865f2 Docker=2496ed Dropbox=0061ff Duolingo=58cc02 Etsy=f1641e Facebook=1877f2 FedEx=4d148c
    Ferrari=d40000 GitHub=24292f GitLab=fc6d26 Google=4285f4 Heineken=008200 HubSpot=ff7a59 IBM=0f62fe IKEA=0058a3
    John-Deere=367c2b Klarna=ffb3c7 LinkedIn=0a66c2 Lyft=ff00bf Mailchimp=ffe01b McDonalds=ffc72c Netflix=e50914
    NVIDIA=76b900 PayPal=003087 Pinterest=e60023 Reddit=ff4500 Robinhood=ccff00 Salesforce=00a1e0 Samsung=1428a0
    Shopify=95bf47 Slack=4a154b Snapchat=fffc00 Spotify=1db954 Starbucks=00704a Stripe=635bff T-Mobile=e20074
    Target=cc0000 Tiffany=0abab5 Twitch=9146ff UPS=351c15 Visa=1a1f71 WhatsApp=25d366 Wise=9fe870 YouTube=ff0000
    Zoom=0b5cff
    """.split()  # noqa: SIM905
)
RANDOM = 500


def report(title: str, brands: Sequence[str], chance: random.Random) -> None:
    moves = [distance(swatch(brand), fill_of(swatch(brand), "light").colour) for brand in brands]
    failed = []
    for brand in brands:
        levels = {"contrast": chance.uniform(0, 4), "chroma": chance.uniform(0, 4), "border": chance.uniform(0, 3)}
        failed += [f"{brand}: {it}" for it in check(mint(Vector.of(levels), Held(brand))).failures[:1]]
    print(
        f"{title}: {moves.count(0)} of {len(brands)} exact, {sum(move <= 0.02 for move in moves)} within 0.02, "
        f"largest move {max(moves):.3f}; {len(brands) - len(failed)} packs pass the browserless gates",
        *failed,
        sep="\n  ",
    )


if __name__ == "__main__":
    seeded = random.Random(2027)
    report("Well-known", [f"#{colour}" for colour in KNOWN.values()], seeded)
    report("Random sRGB", [f"#{seeded.randbytes(3).hex()}" for _ in range(RANDOM)], seeded)
