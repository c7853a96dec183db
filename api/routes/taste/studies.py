"""Studies. Making one and reading its report take the API key. Its id lets anyone take part."""

import asyncio
import mimetypes
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from api.dependencies import StudiesDep
from api.http.disconnect import while_connected
from api.responses.pictures import PICTURE
from api.routes.taste.elicitations import never_cached
from service.elicitations.views import PATH, ElicitationView
from service.studies.reporting import FILES, file_of, report_on
from service.studies.running import EntryView, JoinRequest, ReplyRequest, StudyRequest, StudyView

router = APIRouter(prefix="/v1/studies", tags=["studies"], dependencies=[Depends(never_cached)])
public_router = APIRouter(tags=["studies"], dependencies=[Depends(never_cached)])


@router.post("", status_code=201)
async def create_study(studies: StudiesDep, request: StudyRequest) -> StudyView:
    """Set up one of the eight studies. The reply holds the link for its participants."""
    return await studies.create(request)


@router.get("")
async def list_studies(studies: StudiesDep) -> list[StudyView]:
    """Every study, oldest first, with how many people have joined."""
    return await studies.all()


@router.get("/{id}/{file}")
async def study_report(
    studies: StudiesDep, id: str, file: Annotated[str, Path(json_schema_extra={"enum": list(FILES)})]
) -> Response:
    """The study's estimate, interval and verdict, and how its elicitations went: as HTML, JSON or CSV."""

    def written() -> bytes:
        return file_of(report_on(studies.store, studies.context.catalogue, [id]), file)

    content = await asyncio.to_thread(written)
    return Response(content, media_type=mimetypes.guess_type(file)[0], headers={"Cache-Control": "no-store"})


@public_router.get("/v1/join/{id}")
async def check_link(studies: StudiesDep, id: str, request: Annotated[JoinRequest, Query()]) -> EntryView:
    """Whether a study's link lets this person in. It is refused as joining would be, and enrols nobody."""
    return await studies.entry(id, request)


@public_router.post("/v1/studies/{id}/participants", status_code=201)
async def join_study(studies: StudiesDep, id: str, request: JoinRequest | None = None) -> ElicitationView:
    """Start or resume a participant's sitting. 409 if they have taken part, their retest is not due, or it is full."""
    return await studies.join(id, request or JoinRequest())


@public_router.get(
    f"{PATH}/{{id}}/questions/{{question}}/cards/{{position}}", response_class=Response, responses={200: PICTURE[200]}
)
async def question_card(studies: StudiesDep, request: Request, id: str, question: int, position: int) -> Response:
    """A card of the open `question`. It has no ETag, which would tell which cards are the same."""
    job = await studies.exhibit(id, question, position)
    async with while_connected(request):
        picture = await studies.context.renders.get(job)
    return Response(picture, media_type=f"image/{job.frame.format}", headers={"Cache-Control": "no-store"})


@public_router.post(f"{PATH}/{{id}}/responses")
async def reply_to_question(studies: StudiesDep, id: str, request: ReplyRequest) -> ElicitationView:
    """Reply to the open `question`. Repeating the latest reply counts once, and a stale one gets 409."""
    return await studies.reply(id, request)
