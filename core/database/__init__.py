"""The one database, SQLite or PostgreSQL. Start at `access.py`; `schema.py` has the tables."""
