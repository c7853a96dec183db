"""Reading one bundle that arrives as bytes: an HTML file, or a ZIP archive of a bundle's folder."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from core.errors import CorpusError
from corpus.bundle import Bundle, id_from
from corpus.intake import archive
from corpus.intake.discovery import sources
from corpus.intake.loading import META, PAGE, decode, load
from corpus.meta import read_meta

_NAMELESS = ("bundle", "index")


def read_upload(data: bytes, name: str, meta: bytes | None, max_bytes: int) -> Bundle:
    """The id is the name of the folder in the archive, or else of the file. `meta` takes the place of `meta.json`."""
    with TemporaryDirectory(prefix="fourup-") as scratch:
        folder = Path(scratch, id_from(PureWindowsPath(name).stem))
        folder.mkdir()
        zipped, shown = data.startswith(archive.MAGIC), PureWindowsPath(name).name[:200] or "The upload"
        try:
            if zipped:
                archive.unpack(BytesIO(data), shown, folder, max_bytes)
            else:
                (folder / PAGE).write_bytes(data)
            bundle = _only_bundle(folder, meta, max_bytes)
        except CorpusError as error:
            # The user knows their file, and not the folder that it was put in.
            message = str(error) if zipped else str(error).replace(str(folder / PAGE), shown)
            raise CorpusError(message.replace(str(folder), shown), field="file") from None
    # Every harvested page is called bundle.html, which tells none from another.
    return replace(bundle, id=f"upload-{bundle.digest[:12]}") if bundle.id.lower() in _NAMELESS else bundle


def _only_bundle(folder: Path, meta: bytes | None, max_bytes: int) -> Bundle:
    source, *others = sources(folder)
    if others:
        raise CorpusError(
            f"The archive holds {len(others) + 1} bundles: upload one at a time, or give it to `fourup corpus add`."
        )
    bundle = load(source, max_bytes)
    return bundle if meta is None else replace(bundle, meta=read_meta(decode(meta, META), META))
