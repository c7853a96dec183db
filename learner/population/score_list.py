"""The list of pictures that an outside predictor scores. A picture's name holds its screen and its seven levels."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from statistics import fmean

from core.errors import InputError
from learner.model.space import NAMES, as_vector
from learner.population.scoring import Stimulus

MAX_BYTES = 20_000_000
_NAME = re.compile(rf"(?:.*[/\\])?([^/\\]+)-(\d{{{len(NAMES)}}})(?:\.[a-z]+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_UNSCORED = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "null", "none"})
_DELIMITERS = ",;\t|"


def file_of(stimulus: Stimulus) -> str:
    levels = "".join(f"{level:.0f}" for level in stimulus.knobs.levels().values())
    return f"pictures/{stimulus.screen}-{levels}.png"


def write_list(stimuli: Iterable[Stimulus]) -> str:
    text = io.StringIO()
    rows = ((file_of(it), *map(round, it.knobs.levels().values()), "") for it in stimuli)
    csv.writer(text, lineterminator="\n").writerows([("file", *NAMES, "score"), *rows])
    return text.getvalue()


def read_scores(data: bytes) -> list[tuple[Stimulus, float]]:
    """Needs the columns `file` and `score`. Unscored rows are left out, and a picture's several scores averaged."""
    if len(data) > MAX_BYTES:
        raise InputError(f"A list of scores has at most {MAX_BYTES // 10**6} MB: keep only `file` and `score`.")
    try:
        cells = [it for it in _cells(data.decode("utf-8-sig")) if it[2].lower() not in _UNSCORED]
    except UnicodeDecodeError:
        raise InputError("The list of scores is not UTF-8 text: save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise InputError(f"The list of scores is not CSV ({error}).") from None
    decimal_commas = any("," in score and not _THOUSANDS.fullmatch(score) for *_, score in cells)
    decimal_commas |= all("," in score for *_, score in cells)  # Thousands or not, the scale does not matter.
    scores: dict[Stimulus, list[float]] = {}
    for line, file, score in cells:
        try:
            scores.setdefault(_stimulus(file), []).append(_number(score, decimal_commas=decimal_commas))
        except InputError as error:
            raise InputError(f"Line {line} of the scores: {error}") from None
    return [(stimulus, fmean(own)) for stimulus, own in scores.items()]


def _cells(text: str) -> Iterator[tuple[int, str, str]]:
    """The line, file and score of each row below the header, which also settles the delimiter."""
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        lowered = ([cell.strip().lower() for cell in row] for row in reader)
        if header := next((row for row in lowered if {"file", "score"} <= set(row)), None):
            break
    else:
        raise InputError("The list of scores has no header with the columns `file` and `score`: add one.")
    if header.count("score") > 1:
        raise InputError("The list of scores has several columns named `score`: keep one.")
    for row in reader:
        if any(cell.strip() for cell in row[len(header) :]):
            raise InputError(
                f"Line {reader.line_num} of the scores has more cells than the header: quote a decimal comma."
            )
        named = dict(zip(header, (cell.strip() for cell in row), strict=False))
        if named.get("score", "").lower() != "score":
            yield reader.line_num, named.get("file", ""), named.get("score", "")


def _stimulus(file: str) -> Stimulus:
    if not (found := _NAME.fullmatch(file[-1000:])):
        raise InputError(f"{file!r:.80} is not the name of a picture from `fourup study stimuli`.")
    try:
        return Stimulus(found[1].casefold(), as_vector(map(float, found[2])))
    except ValueError:
        raise InputError(f"{file!r:.80} names a level that does not exist.") from None


def _number(text: str, *, decimal_commas: bool) -> float:
    if _THOUSANDS.fullmatch(text) and not decimal_commas:
        raise InputError(f"the comma in {text!r} could mark decimals or thousands: write a point, or no comma.")
    try:
        number = float(text.replace("\N{MINUS SIGN}", "-").replace(",", ".").removesuffix("%"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{text!r:.40} is not a score: give a number, or leave the cell empty.")
    return number / 100 if text.endswith("%") else number
