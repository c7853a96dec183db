"""How a step of an elicitation fails, beyond bad input."""


class ConflictError(Exception):
    """The request does not fit the state that the elicitation is in: it is stale, or contradicts an earlier one."""


class StoreError(Exception):
    """The database of elicitations cannot be reached or used. The message names the cause and the way out."""
