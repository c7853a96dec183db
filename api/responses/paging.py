"""The headers of a list that comes a page at a time."""

from fastapi import Request, Response


def paged(request: Request, response: Response, *, total: int, next_offset: int) -> None:
    response.headers["X-Total-Count"] = str(total)
    if next_offset < total:
        response.headers["Link"] = f'<?{request.url.include_query_params(offset=next_offset).query}>; rel="next"'
