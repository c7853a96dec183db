"""From a copied document to the page of a bundle."""

import asyncio
from collections.abc import Iterable

from jinja2 import Environment, PackageLoader

from renderer.live.credentials import Credentials
from renderer.live.files import Files
from renderer.messages import CopiedDocument, CopiedElement, CopiedSheet, SavedElement
from renderer.runtime import PAGE, link

MARK = '<meta name="generator" content="fourup capture">'


async def page_of(document: CopiedDocument, files: Files, credentials: Credentials) -> str:
    async def sheets(given: Iterable[CopiedSheet]) -> list[str]:
        return [await files.css(sheet["text"] or "", sheet["url"]) for sheet in given]

    async def nodes(given: Iterable[CopiedElement | str]) -> list[SavedElement | str]:
        return list(await asyncio.gather(*map(node, given)))

    async def node(given: CopiedElement | str) -> SavedElement | str:
        return credentials.clean(given) if isinstance(given, str) else await element(given)

    async def element(given: CopiedElement) -> SavedElement:
        attributes = credentials.clean_attributes(given["attributes"])
        if "url(" in (style := given["attributes"].get("style", "")):
            attributes["style"] = await files.css(style, document["base"])
        attributes |= {name: await files.name_for(url) for name, url in given["files"].items() if url}
        saved = SavedElement(tag=given["tag"], attributes=attributes, children=await nodes(given["children"]))
        if (sheet := given["sheet"]) and sheet["text"] is None:
            attributes["href"] = await files.name_for(sheet["url"])
        elif sheet:
            saved |= {"tag": "style", "children": [*await sheets([sheet])]}
        if given["namespace"]:
            saved["namespace"] = given["namespace"]
        if given["state"]:
            saved["state"] = given["state"]
        if given["shadow"] is not None:
            saved |= {"shadow": await nodes(given["shadow"]), "adopted": await sheets(given["adopted"])}
        return saved

    root = await element(document["root"])
    root["adopted"] = await sheets(document["adopted"])
    environment = Environment(loader=PackageLoader("renderer.live", "."), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    template = environment.get_template("page.html")
    script = link(PAGE, "live/rebuild.js")
    return template.render(has_doctype=document["hasDoctype"], mark=MARK, script=script, root=root)
