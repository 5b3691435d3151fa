"""Reading an answer that is written as headings, prose and fenced files, in the ways that models write them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from trustgym.council.records import Files

# CommonMark would end a Markdown file at the first fence within it, and models do not lengthen the outer one.
_FENCE = re.compile(r"([ \t]*)(`{3,}|~{3,})([^`]*)")
_MARKS = r"[\s#*_>\d.)-]{0,12}"
_HEADING = re.compile(
    rf"(?P<marks>{_MARKS})(?:EU AI Act )?(?P<key>reply|reflection|code|critique|risk[ _]level)s?"
    r"(?P<more> (?:\(|(?:of|to|on|for|changes|updates|files)\b)[^:*]{0,60})?[\s*_]{0,6}(?::[*_]{0,3}(?P<said>.*))?",
    re.I,
)
_ITEM = re.compile(r"\s*(?:[-*]|\d+[.)])(?=\s)")
_LABELLED = re.compile(rf"{_MARKS}(file(?: ?name)?(?: #?\d{{1,3}})?|path|delete)[*_ ]{{0,4}}:(.{{1,400}})", re.I)
_PATH = r"[^\s`*\"':(]{1,200}\.[A-Za-z]\w{0,9}"
_DASH = r"(?: -+ | ?[\u2013\u2014])"
_BARE = re.compile(
    rf"[\s#]{{0,8}}(?:\**\d+\. )?[*`]{{0,3}}({_PATH})[*`:]{{0,4}}( \([^()]*\)[*:]{{0,3}}|{_DASH}.{{1,200}})?"
)
_IN_INFO = re.compile(rf"(?:\w+[ :])?(?:(?:title|file|filename)=)?[\"']?({_PATH})[\"']?")
_IN_COMMENT = re.compile(r"# ?(?:file(?: ?name)?: ?)?(\S{1,200}\.py)", re.I)
_UNCHANGED = re.compile(r"\b(?:un|not )(?:changed|modified|touched)|\bno (?:\w+ )?change|\bsame as|\bas before", re.I)
_LANGUAGES = {"markdown": "md", "text": "txt", "plaintext": "txt", "yml": "yaml"}
_OUTSIDE = 'it stands outside "## Code"'


class Block(NamedTuple):
    info: str
    content: str
    closed: bool


class _Title(NamedTuple):
    key: str
    said: str
    """The rest of its line."""
    depth: int
    """Without a #, it is below all that have one."""
    item: str | None
    """Its indent and mark, if it is in a list."""


class _Label(NamedTuple):
    """A line that may name the next block."""

    name: str
    line: int
    explicit: bool
    """It starts with "File:"."""
    remark: str = ""
    parted: bool = False
    """Prose has followed it."""


@dataclass
class Sections:
    prose: dict[str, list[str]] = field(default_factory=dict)
    """The lines under each heading; those before the first are under ''."""
    outside_code: list[str] = field(default_factory=list)
    """Every line that is in no block, as it was written."""
    files: Files = field(default_factory=dict)
    deleted: list[str] = field(default_factory=list)
    ignored: dict[str, str] = field(default_factory=dict)
    """Why, for each file that its author may have meant to write or delete."""
    unnamed: list[str] = field(default_factory=list)
    """Python that stands where files do, with no name, in an answer that names none."""
    examples: int = 0
    """Such blocks in an answer that does. They are in the prose."""
    cut_short: bool = False

    def text(self, *headings: str) -> str:
        return "\n\n".join(filter(None, ("\n".join(self.prose.get(one, ())).strip() for one in headings)))


def fenced(content: str, info: str = "") -> str:
    """In a fence that nothing within it can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", content))])
    return f"{fence}{info}\n{content.rstrip()}\n{fence}"


def read_sections(text: str, headings: Collection[str], with_files: bool, lenient: bool = False) -> Sections:
    """`lenient` is for an author who cannot be asked again: a doubtful name counts, unless it would replace a file."""
    pieces = list(_pieces(re.split(r"\r\n?|\n", text.encode("utf-8", "replace").decode())))
    titles = _titles(pieces, headings)
    reader = _Reader(any(one.key == "code" for one in titles.values()), lenient)
    for place, piece in enumerate(pieces):
        if isinstance(piece, Block):
            reader.found.cut_short |= not piece.closed
            if not (with_files and reader.takes(piece)):
                reader.lines.append(fenced(piece.content, piece.info))
            continue
        reader.found.outside_code.append(piece)
        if place in titles:
            reader.heading, piece, reader.label = titles[place].key, titles[place].said, None
        if with_files:
            reader.notice(piece.rstrip())
        reader.lines.append(piece)
    return reader.finish()


class _Reader:
    def __init__(self, has_code: bool, lenient: bool) -> None:
        self.found, self.heading = Sections(), ""
        self.label: _Label | None = None
        self._has_code, self._lenient = has_code, lenient
        self._unnamed: list[tuple[list[str], int, str]] = []

    @property
    def lines(self) -> list[str]:
        return self.found.prose.setdefault(self.heading, [])

    @property
    def _where_files_go(self) -> bool:
        """Under another heading, a name above a block is as likely to introduce a quotation from that file."""
        return self.heading == ("code" if self._has_code else "")

    def notice(self, line: str) -> None:
        here = len(self.lines)
        if (labelled := _LABELLED.fullmatch(line)) and labelled[1].lower() == "delete":
            self.label = None
            if self._where_files_go or not (self._has_code or _ITEM.match(line)):
                self.found.deleted += _deleted(labelled[2])
            else:
                self.found.ignored |= dict.fromkeys(_deleted(labelled[2]), f"not deleted: {_OUTSIDE}.")
        elif labelled:
            name, remark = _named(labelled[2])
            self.label = _Label(name, here, True, remark)
        elif self._where_files_go and (bare := _BARE.fullmatch(line)):
            self.label = _Label(_plain(bare[1]), here, False, bare[2] or "")
        elif line:
            self.label = self.label._replace(parted=True) if self.label and not line.startswith("#") else None
            introduces = self._lenient and (line.startswith("#") or line.rstrip("*").endswith(":"))
            if introduces and not self.label and len(names := re.findall(_PATH, line[:400])) == 1:
                self.label = _Label(_plain(names[0]), here, False, parted=True)

    def takes(self, block: Block) -> bool:
        label, self.label = self.label, None
        own = _own_name(block) if self._where_files_go else None
        unchanged = bool(label and _UNCHANGED.search(label.remark))
        if label and not (label.parted or unchanged) and _may_be(block, label):
            if self._has_code and not self._where_files_go:
                self.found.ignored[label.name] = f"not taken: {_OUTSIDE}."
                return False
            self.found.files[label.name] = block.content
            del self.lines[label.line]
            return True
        if own and not (label and unchanged and label.name == own) and not _is_command(block, own):
            self.found.files[own] = block.content
            return True
        if label and (_fits(block, label.name) or not (block.info or unchanged or self._lenient)):
            if self._lenient and label.name not in self.found.files:
                self.found.files[label.name] = block.content
                if not label.parted or label.explicit:
                    del self.lines[label.line]
                return True
            why = "it is marked as unchanged" if unchanged else 'put its "File:" line right above its block'
            outside = self._has_code and not self._where_files_go
            self.found.ignored[label.name] = f"not taken: {_OUTSIDE if outside else why}."
        elif self._where_files_go and _is_python(block):
            self._unnamed.append((self.lines, len(self.lines), block.content))
        return False

    def finish(self) -> Sections:
        found = self.found
        found.ignored = {name: why for name, why in found.ignored.items() if name not in (*found.files, *found.deleted)}
        if any(name.endswith(".py") or not self._lenient for name in found.files):
            found.examples = len(self._unnamed)
        else:
            found.unnamed = [content for _, _, content in self._unnamed]
            for lines, place, _ in reversed(self._unnamed):
                del lines[place]
        return found


def _titles(pieces: Sequence[str | Block], headings: Collection[str]) -> dict[int, _Title]:
    """The headings, by place. A point such as "- Code: no tests" only looks like one."""
    found = {
        place: title
        for place, piece in enumerate(pieces)
        if isinstance(piece, str) and (title := _title(piece)) and title.key in headings
    }
    usual = next((one.item for one in found.values() if one.key != "risk_level"), None)
    found = {place: one for place, one in found.items() if one.item in (None, usual)}
    top = {one.key: one.depth for one in sorted(found.values(), key=lambda one: -one.depth)}

    def is_a_point(one: _Title) -> bool:
        remarks = one.key == "code" and one.said and not _LABELLED.fullmatch(one.said)
        return one.depth > top[one.key] or bool(remarks and one.depth > top.get("critique", one.depth))

    return {place: one for place, one in found.items() if not is_a_point(one)}


def _title(line: str) -> _Title | None:
    if not (found := _HEADING.fullmatch(line.rstrip())):
        return None
    marks, said = found["marks"], found["said"] or ""
    if found["more"] and "#" not in marks and (said or "**" not in marks):
        return None
    item = _ITEM.match(marks)
    key = found["key"].lower().replace(" ", "_")
    return _Title(key, said, marks.count("#") or 7, re.sub(r"\d", "", item[0]) if item else None)


def _plain(name: str) -> str:
    return name.strip("*`\"': \t").removeprefix("./")


def _named(said: str) -> tuple[str, str]:
    """The name after "File:", and the remark after that."""
    said = said.strip("*: \t")
    forms = (r"[`\"']([^`\"']+)[`\"'](.*)", rf"(.+?)((?: \(|{_DASH}).*)", r"(\S+\.\w+)[*:,]*(\s.*)")
    found = [one for form in forms if (one := re.fullmatch(form, said))]
    first = min(found, key=lambda one: len(one[1]), default=None)
    return (_plain(first[1]), first[2]) if first else (_plain(said), "")


def _deleted(said: str) -> list[str]:
    """A part that is more than names stays whole, and so matches no file: it may mention one that is to be kept."""
    names = []
    for part in re.split(r"[,;]| and ", re.split(_DASH, re.sub(r"\([^()]*\)", "", said))[0]):
        words = [_plain(word.rstrip(".")) for word in part.split() if _plain(word)]
        names += words if all("." in word for word in words) else [" ".join(words)]
    return [name for name in names if name.lower() not in ("", "none", "nothing", "n/a")]


def _own_name(block: Block) -> str | None:
    found = _IN_INFO.fullmatch(block.info) or _IN_COMMENT.fullmatch(block.content.partition("\n")[0].strip())
    return _plain(found[1]) if found else None


def _may_be(block: Block, label: _Label) -> bool:
    """A line such as "main.py - its output" is no file's name."""
    if label.remark and not label.explicit:
        return _fits(block, label.name) or _own_name(block) == label.name
    return not _is_command(block, label.name)


def _fits(block: Block, name: str) -> bool:
    ending, language = name.rpartition(".")[2].lower(), block.info.lower()
    return _is_python(block) if ending == "py" else _LANGUAGES.get(language, language) == _LANGUAGES.get(ending, ending)


def _is_command(block: Block, name: str) -> bool:
    return name.endswith(".py") and block.info.lower() in ("bash", "sh", "shell", "console")


def _is_python(block: Block) -> bool:
    if block.info:
        return block.info.lower() in ("python", "python3", "py")
    return bool(re.search(r"^(?:import|from|def|class) \w", block.content, re.MULTILINE))


def _pieces(lines: Sequence[str]) -> Iterator[str | Block]:
    numbered, above = enumerate(lines), ""
    for _, line in numbered:
        if not (opening := _FENCE.fullmatch(line)):
            above = line if line.strip() else above
            yield line
            continue
        indent, fence, info = opening.groups()
        markdown = re.search(r"\b(?:md|markdown)\b", info, re.I) or (
            info.strip() in ("", "text") and re.search(r"\.md\b", above, re.I)
        )
        content, depth, above = [], 1, ""
        for place, inner in numbered:
            mark = _FENCE.fullmatch(inner)
            if mark and mark[2].startswith(fence) and len(mark[1]) < len(indent) + 4:
                opens = mark[3].strip() or (markdown and depth == 1 and len(fence) == 3 and _opens(lines, place))
                depth += 1 if opens else -1
            if not depth:
                break
            content.append(inner.removeprefix(indent) + "\n")
        yield Block(info.strip(), "".join(content), closed=not depth)


def _opens(lines: Sequence[str], place: int) -> bool:
    """Whether a bare fence in a Markdown file starts a block within it: what follows is code, up to a bare fence."""
    end = next((later for later in range(place + 1, len(lines)) if _FENCE.fullmatch(lines[later])), None)
    if end is None or lines[end].strip() != lines[place].strip():
        return False
    within = [line.rstrip() for line in lines[place + 1 : end]]
    last = next(filter(None, reversed(within)), "")
    names_a_file = _LABELLED.fullmatch(last) or (_BARE.fullmatch(last) and re.match(r"\s*(?:[#*`]|\d+\. )", last))
    if not last or names_a_file or any(re.match(r"##|\*\*|[A-Z]", line) and _title(line) for line in within):
        return False
    before = next((line for line in reversed(lines[:place]) if line.strip()), "")
    return before.rstrip("* ").endswith(":") or bool(within[0] and within[-1] and not last.rstrip("*").endswith(":"))
