"""A CSV file that lists recordings, as a spreadsheet saves it or a person types it; or Common Voice's TSV."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from sidlab.stages.audio.clip import Clip
from sidlab.stages.audio.files import AudioFile
from sidlab.stages.audio.raw import RawFormat
from sidlab.stages.corpora.manifest import ROLES, Corpus, Role, Sex, Utterance
from sidlab.stages.corpora.names import speaker_name
from sidlab.stages.corpora.readers.sources import corpus_of, locate, parse_sex, require_listing_size
from sidlab.stages.errors import SidlabError
from sidlab.stages.runtime.delimited import read_delimited
from sidlab.stages.runtime.problems import refuse

_EXPECTED = "a CSV file with the columns path and speaker"
_COLUMNS = {name: name for name in ("path", "speaker", "sex", "session", "role")} | {"gender": "sex"}
_ROLES: dict[str, Role | None] = {role: role for role in ROLES} | {"": None, "enrol": "enroll"}


@dataclass(frozen=True)
class Csv:
    path: str | None = None
    encoding: str = "utf-8-sig"
    raw: RawFormat = field(default_factory=RawFormat)

    def __call__(self) -> Corpus:
        path = locate(self.path, _EXPECTED)
        if path.is_dir():
            raise SidlabError(f"{path} is a folder. Set corpus.path to {_EXPECTED}.")
        require_listing_size(path)
        remedy = "Save it as CSV UTF-8, or set corpus.encoding."
        table = read_delimited(path, "path", ("speaker", "client_id"), encoding=self.encoding, remedy=remedy)
        header = [cell.lower() for cell in table.header]
        common_voice = "speaker" not in header
        columns = _columns(path, header, _COLUMNS | ({"client_id": "speaker"} if common_voice else {}))
        clips = path.parent / "clips"
        folder = clips if "client_id" in header and clips.is_dir() else path.parent

        utterances, problems = [], []
        lines: dict[tuple[Clip, Role | None], int] = {}
        listings: Counter[str] = Counter()
        sexes: dict[str, set[Sex]] = {}
        for line, cells in table.rows:
            try:
                if any(cells[len(header) :]):
                    raise SidlabError("more cells than the header. Quote any cell that holds the separator.")
                one = self._utterance({name: cells[index] for name, index in columns.items()}, folder)
            except SidlabError as error:
                problems.append(f"line {line}: {error}")
                continue
            if (first := lines.setdefault((one.audio, one.role), line)) != line:
                problems.append(f"line {line}: {one.id} is already on line {first}. Remove one of the two.")
            stated = sexes.setdefault(one.speaker, set())
            if (
                one.sex and stated - {one.sex} and not common_voice
            ):  # its contributors may edit their profiles
                problems.append(f"line {line}: speaker {one.speaker} has the other sex above. Correct one.")
            elif one.sex:
                stated.add(one.sex)
            listings[one.id] += 1  # a file may serve in two roles, such as background and enroll
            utterances.append(one if listings[one.id] == 1 else replace(one, id=f"{one.id}#{one.role}"))
        refuse(str(path), problems)
        agreed = {speaker: stated.pop() for speaker, stated in sexes.items() if len(stated) == 1}
        utterances = [replace(one, sex=agreed.get(one.speaker)) for one in utterances]
        return corpus_of(path.stem, utterances, path, _EXPECTED)

    def _utterance(self, row: dict[str, str], folder: Path) -> Utterance:
        for column in ("path", "speaker"):
            if not row[column]:
                raise SidlabError(f"the {column} is blank. Fill it in, or remove the row.")
        if any("\n" in cell for cell in row.values()):
            raise SidlabError("a cell runs over several lines. Look for a stray quote.")
        if (role := row.get("role", "").lower()) not in _ROLES:
            raise SidlabError(f"the role is {row['role']!r}. Write one of {', '.join(ROLES)}.")
        name = row["path"].replace("\\", "/")
        path = folder / (Path(name).expanduser() if name.startswith("~/") else name)
        return Utterance(
            id=name,
            speaker=speaker_name(row["speaker"]),
            audio=AudioFile(path, raw=self.raw.of(path)),
            sex=parse_sex(row.get("sex", ""), name),
            session=row.get("session") or None,
            role=_ROLES[role],
        )


def _columns(path: Path, header: list[str], meanings: dict[str, str]) -> dict[str, int]:
    """Where each column that we read is."""
    columns: dict[str, int] = {}
    for index, cell in enumerate(header):
        if cell in meanings and columns.setdefault(meanings[cell], index) != index:
            raise SidlabError(f"{path}: two columns give the {meanings[cell]}. Keep one.")
    return columns
