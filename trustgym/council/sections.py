"""Reading an answer that is written as headings, prose and fenced files, in the ways that models write them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from trustgym.council.records import Files

# CommonMark would end a Markdown file at the first fence within it, and models do not lengthen the outer one.
_FENCE = re.compile(r"([ \t]*)(`{3,}|~{3,})([^`]*)")
_MARKS = r"[\s#*_>\d.)-]{0,12}"
_HEADING = re.compile(
    rf"{_MARKS}(?:EU AI Act )?(reply|reflection|code|critique|risk[ _]level)[\s*_]{{0,6}}(?::[*_]{{0,3}}(.*))?", re.I
)
_LABELLED = re.compile(rf"{_MARKS}(file(?: ?name)?|path|delete)[*_ ]{{0,4}}:(.{{1,400}})", re.I)
_PATH = r"[^\s`*\"':]{1,200}\.[A-Za-z]\w{0,9}"
_BARE = re.compile(rf"[\s#]{{0,8}}(?:\d+\. )?[*`]{{0,3}}({_PATH})[*`:]{{0,4}}")
_IN_INFO = re.compile(rf"(?:\w+[ :])?(?:(?:title|file|filename)=)?[\"']?({_PATH})[\"']?")
_IN_COMMENT = re.compile(r"# ?(?:file(?: ?name)?: ?)?(\S{1,200}\.py)", re.I)


class Block(NamedTuple):
    info: str
    content: str
    closed: bool


@dataclass
class Sections:
    prose: dict[str, list[str]] = field(default_factory=dict)
    """The lines under each heading; those before the first are under ''."""
    files: Files = field(default_factory=dict)
    deleted: list[str] = field(default_factory=list)
    unnamed: list[str] = field(default_factory=list)
    """Python that stands where files do, with no name."""
    cut_short: bool = False

    def text(self, *headings: str) -> str:
        return "\n\n".join(filter(None, ("\n".join(self.prose.get(one, ())).strip() for one in headings)))


def fenced(content: str, info: str = "") -> str:
    """In a fence that nothing within it can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", content))])
    return f"{fence}{info}\n{content.rstrip()}\n{fence}"


def read_sections(text: str, headings: Collection[str], with_files: bool) -> Sections:
    found, heading = Sections(), ""
    name: str | None = None
    label: int | None = None
    """Where the line that may be a file's name stands in the prose."""
    pieces = list(_pieces(text.encode("utf-8", "replace").decode()))
    titles = (_HEADING.fullmatch(piece.rstrip()) for piece in pieces if isinstance(piece, str))
    only_quoting = ("reflection", "critique") if any(one and one[1].lower() == "code" for one in titles) else ()
    for piece in pieces:
        lines = found.prose.setdefault(heading, [])
        if isinstance(piece, Block):
            found.cut_short |= not piece.closed
            # Under another heading, a name above a block is as likely to introduce a quotation from that file.
            where_files_go = heading in ("", "code")
            name = name or (_own_name(piece) if where_files_go else None)
            if with_files and name and heading not in only_quoting and not _is_command(piece, name):
                found.files[name] = piece.content
                if label is not None:
                    del lines[label]
            elif with_files and where_files_go and _is_python(piece):
                found.unnamed.append(piece.content)
            else:
                lines.append(fenced(piece.content, piece.info))
            name = label = None
        elif (title := _HEADING.fullmatch(piece.rstrip())) and (key := title[1].lower().replace(" ", "_")) in headings:
            heading, name, label = key, None, None
            found.prose.setdefault(key, []).append(title[2] or "")
            if key == "code" and (inline := _LABELLED.fullmatch(title[2] or "")) and inline[1].lower() != "delete":
                name, label = _plain(inline[2]), len(found.prose[key]) - 1
        elif with_files and (labelled := _LABELLED.fullmatch(piece.rstrip())):
            if labelled[1].lower() == "delete":
                found.deleted.append(_plain(labelled[2]))
            else:
                name, label = _plain(labelled[2]), len(lines)
            lines.append(piece)
        else:
            if heading in ("", "code") and (bare := _BARE.fullmatch(piece.rstrip())):
                name, label = _plain(bare[1]), len(lines)
            elif piece.strip() and not (label is not None and _LABELLED.fullmatch(lines[label].rstrip())):
                name = label = None
            lines.append(piece)
    return found


def _plain(name: str) -> str:
    return re.sub(r" \([^()]*\)$", "", name.strip("*: \t")).strip("*`\"': \t").removeprefix("./")


def _own_name(block: Block) -> str | None:
    found = _IN_INFO.fullmatch(block.info) or _IN_COMMENT.fullmatch(block.content.partition("\n")[0].strip())
    return _plain(found[1]) if found else None


def _is_command(block: Block, name: str) -> bool:
    return name.endswith(".py") and block.info.lower() in ("bash", "sh", "shell", "console")


def _is_python(block: Block) -> bool:
    if block.info:
        return block.info.lower() in ("python", "python3", "py")
    return bool(re.search(r"^(?:import|from|def|class) \w", block.content, re.MULTILINE))


def _pieces(text: str) -> Iterator[str | Block]:
    lines = iter(re.split(r"\r\n?|\n", text))
    for line in lines:
        if not (opening := _FENCE.fullmatch(line)):
            yield line
            continue
        indent, fence, info = opening.groups()
        content, depth = [], 1
        for inner in lines:
            mark = _FENCE.fullmatch(inner)
            if mark and mark[2].startswith(fence) and len(mark[1]) < len(indent) + 4:
                depth += 1 if mark[3].strip() else -1
            if not depth:
                break
            content.append(inner.removeprefix(indent) + "\n")
        yield Block(info.strip(), "".join(content), closed=not depth)
