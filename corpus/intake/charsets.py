"""Pages in a legacy encoding that they declare, and their stylesheets and scripts, as UTF-8."""

import codecs
import re

import webencodings
from w3lib.encoding import html_body_declared_encoding

UTF8 = "utf-8"

_HEAD = 1 << 16  # Bytes in which a page may declare its encoding.
_CHARSET_RULE = re.compile(rb'@charset "([\w-]+)";')


def encoding_of_page(html: bytes | str) -> str:
    """The codec of its `<meta>`: https://html.spec.whatwg.org/#prescan-a-byte-stream-to-determine-its-encoding."""
    return html_body_declared_encoding(html[:_HEAD]) or UTF8


def as_utf8(data: bytes, media_type: str, page_encoding: str = UTF8) -> bytes:
    """A stylesheet or a script that says nothing has its page's encoding. A byte order mark overrules all else."""
    encoding = encoding_of_page(data) if media_type == "text/html" else page_encoding
    if media_type == "text/css" and (rule := _CHARSET_RULE.match(data)):
        encoding = encoding_of_page(b"<meta charset=%b>" % rule[1])
    if encoding == UTF8:
        return data
    codec = webencodings.Encoding(encoding, codecs.lookup(encoding))
    text: str = webencodings.decode(data, codec)[0]
    return text.encode()
