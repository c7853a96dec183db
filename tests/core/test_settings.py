import re
from pathlib import Path

import pytest

from core.errors import InputError
from core.settings import Settings, read_settings


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("cache_bytes", "512MB", 512_000_000),
        ("cache_bytes", "2 gib", 2 * 1024**3),
        ("cache_bytes", "1000", 1000),
        ("cors_origins", "https://a.example, https://b.example,", ("https://a.example", "https://b.example")),
        ("redis_url", "", None),
        ("redis_url", " redis://127.0.0.1:6379/0\r", "redis://127.0.0.1:6379/0"),
        ("api_key", "key\r\n", "key"),
        ("slots", "3\r", 3),
        ("home", "~/stimuli", Path.home() / "stimuli"),
        ("home", "stimuli", Path.cwd() / "stimuli"),
    ],
)
def test_a_setting_is_read_as_people_type_it(monkeypatch, name, text, value):
    monkeypatch.setenv(f"FOURUP_{name.upper()}", text)
    assert getattr(read_settings(), name) == value


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("FOURUP_CACHE_BYTES", "plenty"),
        ("FOURUP_CACHE_BYTES", "0"),
        ("FOURUP_DEADLINE", "nan"),
        ("FOURUP_SLOTS", "0"),
        ("FOURUP_HOME", "~no-such-user/data"),
        ("FOURUP_PUBLIC_URL", "cards.example"),
        ("FOURUP_CORS_ORIGINS", "https://a.example,localhost:5173"),
        ("FOURUP_REDIS_URL", "localhost:6379"),
        ("FOURUP_REDIS_URL", "redis://:hunter2@localhost:port/0"),
        ("FOURUP_REDIS_URL", "redis://:hunter2/x@localhost/0"),
        ("FOURUP_REDIS_URL", "redis://localhost/cache"),
        ("FOURUP_REDIS_URL", "redis://:hunter2@localhost:99999"),
        ("FOURUP_REDIS_URL", "redis://:hunter2@localhost?db=cache"),
        ("FOURUP_REDIS_URL", "redis://:hunter2@localhost?socket_timeout=0.5"),
        ("FOURUP_REDIS_URL", "redis://:hunter2@localhost?decode_responses=true"),
        ("FOURUP_REDIS_URL", "redis://:hunter2@localhost?ssl_cert_reqs=required"),
        ("FOURUP_REDIS_URL", "rediss://:hunter2@localhost?ssl_cert_reqs=maybe"),
        ("FOURUP_REDIS_URL", "rediss://:hunter2@localhost?ssl_ca_certs=/no/such/file"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(monkeypatch, variable, text):
    monkeypatch.setenv(variable, text)
    with pytest.raises(InputError, match=variable) as raised:
        read_settings()
    assert "hunter2" not in str(raised.value)


def test_secrets_stay_out_of_logs(monkeypatch):
    for name in ("API_KEY", "SECRET", "DATABASE_URL", "REDIS_URL"):
        monkeypatch.setenv(f"FOURUP_{name}", "redis://:hunter2@localhost/0")
    assert "hunter2" not in repr(read_settings())


def test_the_manual_lists_every_setting_with_its_default(monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "operations.md").read_text()
    rows = dict(re.findall(r"^\| `FOURUP_(\w+)` \|([^|]*)\|", page, re.MULTILINE))
    assert {name.lower() for name in rows} == set(Settings.model_fields)
    defaults = read_settings()
    for name, default in rows.items():
        if number := re.fullmatch(r" `(\d\w*)` ", default):
            monkeypatch.setenv(f"FOURUP_{name}", number[1])
    assert read_settings() == defaults
