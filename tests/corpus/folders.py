"""Bundle folders and archives for the tests."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

PAGE = "<!doctype html>\n<title>Café</title>\n<p>Hello</p>\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
