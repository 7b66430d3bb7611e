"""Reads a character sheet as people write it.

Discord turns the line breaks of a command's option into spaces, so an entry's end is found from
its shape, and not only from what parts it from the next.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from rules.basics.names import NAME_LENGTH, fold, tidy, unquote
from rules.basics.refusal import Refusal, quote
from rules.campaign.abilities import ATTRIBUTES, RANGED, family, key
from rules.campaign.sheet_notes import WrittenBelongings
from rules.state.unit import MOST_SPECIALTIES, Skill

LONGEST_SHEET = 4000
"""The most that one of Discord's forms holds."""

_ADVICE = "write each entry like Charm 4, Piloting 3 (Fighter) or Notice = 9"
_KNOWN = {fold(name): name for name in (*ATTRIBUTES, "Initiative", "Toughness", "Armour")}
_KNOWN["armor"] = "Armour"
_FORTUNE = {"fortune", "fortunepoints", "fp"}
_TELEPATH = {"p", "psi", "psip", "psirating", "psiratingp", "prating", "telepath", "telepathp"}
_TELEPATH |= {"telepathrating", "telepathratingp"}
_BRANCHING = {"tactics", "combat", "engineering", "medical", "science", "language"}
_KINDS = "primary|derived|cultural|mental|physical"
_OF_ATTRIBUTES = rf"(?:(?:{_KINDS}) )?(?:attributes?|stats)|(?:{_KINDS})(?= *:| *$)(?![ :]*[0-9])"
_HEADING = re.compile(
    rf"(?:(?P<attributes>{_OF_ATTRIBUTES})|skills?|abilities|character sheet)(?![\w-])[ :]*",
    re.IGNORECASE,
)
_GAP = re.compile(r"(?:[\s,;|•·▪◦‣●○■►→>#/]|[-+](?![0-9]))*")
_MARKED_HEADING = re.compile(r"\s*(?:#.*|[^:]*:|\*\*.*\*\*|__.*__|==.*|\[.*\])\s*")
_COLUMNS = re.compile(
    r"[ ,;|]*(?:name|score|value|level|rating|attribute|speciali?t(?:y|ies))\b[ ,;|]*",
    re.IGNORECASE,
)
_ROW = re.compile(r"^([^\d=]+\| *[0-9]+) *\|([^\d=()\[\]]*[^\W\d][^\d=()\[\]]*)$")
_SCORE_BELOW = re.compile(r"^([^\d\n]*[^\d\s])[^\S\n]*\n[^\S\n]*([0-9]+)[^\S\n]*$", re.MULTILINE)
_POINTS = re.compile(r"(?<=[0-9]) (?:points?|pts)\b(?![ :]*[0-9])", re.IGNORECASE)
_NUMBERED = re.compile(r"^\s*[0-9]{1,2}[.)]\s+")
_FENCE = re.compile(r"^```\w*\s*$", re.MULTILINE)
_SCORE_FIRST = re.compile(r"^([0-9]+)[ ,;|]+([^\W\d][^\d=]*)$")
_TEXT = re.compile(r"(name|race|species|weapon)(?: *[:=,;|]+ *| +(?![ 0-9(]))", re.IGNORECASE)
_NEXT_ENTRY = re.compile(r"[,;|•]| [-+] |(?<= )[^\W\d]+:? +[0-9]|(?<= )P[0-9]|$")
_SCORE = r"[0-9]+(?:\.0+)?(?![0-9]|\.[0-9])"
_ENTRY = re.compile(
    rf"(?P<name>[^\W\d][^\d()\[\]=;|]*+)(?P<early>(?:[(\[][^()\[\]]*[)\]] *)*+)[ :,;|+-]*+"
    rf"(?:(?P<level>{_SCORE})(?: *(?:/|(?i:(?:out )?of)) *(?P<full>{_SCORE}))?|(?==))"
)
_BRACKET = re.compile(r"[ ,;|]*[(\[]([^()\[\]]*)[)\]]")
_WORD = re.compile(r"(?: *\+ *| +(?:with +)?)([^\W\d]+)\b(?![ :|+-]*[0-9])")
_TOTAL = re.compile(rf" *=[ ,;|]*({_SCORE})")
_BRACKETED_TOTAL = re.compile(rf"(?:(?i:total|ability)[ :=]*|= *)?({_SCORE})")
_LOOSE_FIGURE = re.compile(r"(?:^-?|[ :=+]-?)[dDxX×]?[0-9]")
"""As in `+2`, `Fighter 2` or `d8`, and not in a name such as `EF-7`."""
_DIE_OR_FACTOR = re.compile(r"[ :,;|)\]][dDxX×] ?$")
_LEVEL_WORD = re.compile(r"(?<=\w)[ :,-]+(?:level|lvl?|rank|score|at)$", re.IGNORECASE)
_ALWAYS_BRANCHED = {"language", "languages"}
_AS_A_TOTAL = "Write a level like Piloting 3, or a whole ability like Piloting = 9"
_SCORED = re.compile(r"([^\W\d]+)[ :=,;|+-]*[0-9]")


@dataclass
class WrittenSheet:
    """What a sheet says. Whatever it leaves out is unset."""

    attributes: dict[str, int] = field(default_factory=dict)
    skills: list[Skill] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    """Any of `name`, `race`, `weapon`, `telepath`, `fortune` and `full_fortune`."""
    belongings: WrittenBelongings = field(default_factory=WrittenBelongings)


def read_sheet(text: str, name: str = "") -> WrittenSheet:
    """A line that only repeats the character's `name` is a heading."""
    if len(text) > LONGEST_SHEET:
        raise Refusal(
            f"A sheet has at most {LONGEST_SHEET:,} characters, and that has {len(text):,}."
        )
    text = unicodedata.normalize("NFKC", text.replace("…", " ")).replace("\t", " | ")
    reader = _Reader({fold(word) for word in _SCORED.findall(_bare(text))})
    for line in _SCORE_BELOW.sub(r"\1 \2", _FENCE.sub("", text)).splitlines():
        whole = _bare(_NUMBERED.sub("", line))
        bare = _in_order(reader.written.belongings.take_from(whole, _is_a_score))
        is_title = (
            bare == _in_order(whole)
            and _MARKED_HEADING.fullmatch(line)
            and not (re.search("[0-9]", line) or _TEXT.search(bare) or _is_a_score(bare))
        )
        if is_title:
            reader.of_attributes = bool(re.search(_OF_ATTRIBUTES, bare, re.IGNORECASE))
        elif fold(bare) != fold(name):
            reader.read(bare)
    if reader.written == WrittenSheet():
        raise Refusal("That sheet has no entry. Write them like: Coordination 6, Piloting 3")
    return reader.finished()


def _bare(line: str) -> str:
    """Without markdown, quotation marks, or the dots and dashes that lead the eye to a score."""
    line = re.sub(r"[‐‑‒–—−]", "-", re.sub(r"(?:^|(?<= ))\* ", "• ", line))
    return tidy(re.sub(r"[*_`~\"“”„]|\.{2,}|-{2,}|={2,}", " ", line))


def _in_order(line: str) -> str:
    """The name, its score, and then in brackets any further cells of a table's row."""
    line = _SCORE_FIRST.sub(r"\2 \1", _POINTS.sub("", line))
    line = re.sub(r"[(\[] *([Pp]-?[0-9]+) *[)\]]", r"\1", line)
    return _ROW.sub(lambda row: f"{row[1]} ({row[2].replace('|', ',')})", line)


def _is_a_score(name: str) -> bool:
    """So that `Charm:`, whose figure was forgotten, is not taken for a heading."""
    name = name.strip(" :#-•")
    return fold(name) in {*_KNOWN, *_FORTUNE} or (family(name) is not None)


def _unreadable(entry: str, why: str) -> Refusal:
    return Refusal(f"I cannot read {quote(entry.strip(' ,;|'))}: {why}. Nothing was saved.")


class _Reader:
    def __init__(self, scored: set[str]) -> None:
        self.written = WrittenSheet()
        self.of_attributes = False
        """Whether the entries that are being read stand under a heading of attributes."""
        self._lists_by_commas = False
        self._scored = scored
        self._seen = dict[str, object]()
        self._branched = set[str]()

    def read(self, rest: str) -> None:
        self._lists_by_commas = bool(re.search(r"[0-9)\]] *,", rest))
        while rest := _after(_GAP, rest):
            if heading := _HEADING.match(rest):
                self.of_attributes, rest = bool(heading["attributes"]), rest[heading.end() :]
                rest = rest if _COLUMNS.sub("", rest) else ""
            elif not _COLUMNS.sub("", rest).strip(": -"):
                return
            elif text := _TEXT.match(rest):
                rest = self._text(text[1].lower(), rest[text.end() :])
            else:
                rest = self._entry(rest).removeprefix(".")

    def _text(self, fact: str, rest: str) -> str:
        later = (m.start() for p in (_NEXT_ENTRY, _HEADING, _TEXT) if (m := p.search(rest, 1)))
        end = min(later, default=0)
        if not fold(rest[:end]):
            raise _unreadable(fact, "nothing follows it")
        self._fact(fact, "race" if fact == "species" else fact, unquote(rest[:end]))
        return rest[end:]

    def _entry(self, text: str) -> str:
        """Read one, and return what follows it."""
        entry = _ENTRY.match(text)
        if entry is None:
            raise _unreadable(re.split("[;|]|, ", text)[0], _ADVICE)
        name, rest = _name(entry, in_a_list=self._lists_by_commas), text[entry.end() :]
        notes = _BRACKET.findall(entry["early"])
        may_be_skill = fold(name) not in {*_KNOWN, *_FORTUNE, *_TELEPATH}
        while more := _BRACKET.match(rest) or (may_be_skill and self._attribute_after(rest)):
            notes, rest = [*notes, more[1]], rest[more.end() :]
        total = _TOTAL.match(rest)
        rest = rest[total.end() :] if total else rest
        whole = text[: len(text) - len(rest)]
        notes, totalled = _total_among(whole, notes, given=total[1] if total else None)
        level = _score(whole, entry["level"])
        full = _score(whole, entry["full"])
        all_told = _score(whole, totalled)
        if (level is None and all_told is None) or re.match(r"[\w/%]| *=", rest):
            raise _unreadable(whole + rest.partition(" ")[0], "its score must be a whole number")
        if full is not None and fold(name) not in _FORTUNE:
            raise _unreadable(whole, "only Fortune has two figures")
        # A list of attributes may run on into the skills, with no heading between them.
        if may_be_skill and (not self.of_attributes or notes or totalled or family(name)):
            self.of_attributes = False
            self._skill(whole, name, level, all_told, notes)
        elif notes or None not in (level, all_told):
            raise _unreadable(whole, "only a skill has a specialty or a total")
        else:
            self._figure(whole, name, (all_told or 0) if level is None else level, full)
        return rest

    def _attribute_after(self, rest: str) -> re.Match[str] | None:
        """In `Diplomacy 3 Charm`. A word that has a score of its own begins the next entry."""
        word = _WORD.match(rest)
        if word is None or fold(word[1]) in _FORTUNE:
            return None
        is_last = not re.match(r" *[^ ,;|]", rest[word.end() :])
        is_attribute = fold(word[1]) in {*_KNOWN, *map(fold, self.written.attributes)}
        return word if is_attribute or (is_last and fold(word[1]) in self._scored) else None

    def _figure(self, entry: str, name: str, score: int, full: int | None) -> None:
        if fold(name) in _TELEPATH:
            if score > 12:
                raise _unreadable(entry, "a telepath's rating is 12 at most")
            self._fact(entry, "telepath", score)
        elif fold(name) in _FORTUNE:
            self._fact(entry, "full_fortune", score if full is None else full)
            if full is not None:
                self._fact(entry, "fortune", score)
        elif self._is_new(entry, key(name), score):
            self.written.attributes[_KNOWN.get(fold(name), name)] = score

    def _skill(
        self, entry: str, name: str, level: int | None, total: int | None, notes: list[str]
    ) -> None:
        notes = [re.sub(r"(?i)^speciali?ty:? *", "", n.strip()) for n in ",".join(notes).split(",")]
        notes = [_cased(entry, note) for note in notes if fold(note)]
        named = [n for n in notes if fold(n) in {*_KNOWN, *self._scored} - {fold(name)}]
        specialties = tuple(note for note in notes if note not in named)
        if len(named) > 1 or len(specialties) > MOST_SPECIALTIES:
            raise _unreadable(
                entry, f"a skill has one attribute and {MOST_SPECIALTIES} specialties at most"
            )
        attribute = _KNOWN.get(fold(named[0]), named[0]) if named else None
        skill = Skill(
            name=name, level=level, specialties=specialties, attribute=attribute, total=total
        )
        if fold(name) in _ALWAYS_BRANCHED and specialties:
            branches = [_branch(entry, skill, specialty) for specialty in specialties]
        else:
            branches = self._beside_its_namesakes(entry, skill)
        for each in branches:
            if self._is_new(entry, key(each.name), each.model_dump(exclude={"name"})):
                self.written.skills.append(each)

    def _beside_its_namesakes(self, entry: str, skill: Skill) -> list[Skill]:
        """`Science (Physics) 3` and `Science (Biology) 1` are two skills, with no specialty."""
        skills, name = self.written.skills, key(skill.name)
        first = next((each for each in skills if key(each.name) == name), None)
        if len(skill.specialties) != 1:
            return [skill]
        if first and len(first.specialties) == 1 and first.specialties != skill.specialties:
            skills.remove(first)
            del self._seen[name]
            self._branched.add(name)
            return [_branch(entry, each, each.specialties[0]) for each in (first, skill)]
        return [_branch(entry, skill, skill.specialties[0]) if name in self._branched else skill]

    def _fact(self, entry: str, fact: str, value: object) -> None:
        if self._is_new(entry, f"the {fact}", value):
            self.written.facts[fact] = value

    def _is_new(self, entry: str, what: str, value: object) -> bool:
        is_new = what not in self._seen
        if self._seen.setdefault(what, value) != value:
            raise _unreadable(entry, "the sheet has given that already, and differently")
        return is_new

    def finished(self) -> WrittenSheet:
        """A plain score that a skill is rolled with is an attribute, whatever it is called."""
        written = self.written
        named = {fold(skill.attribute) for skill in written.skills if skill.attribute}
        for skill in [skill for skill in written.skills if fold(skill.name) in named]:
            if skill.level is not None and skill == Skill(name=skill.name, level=skill.level):
                written.skills.remove(skill)
                written.attributes[skill.name] = skill.level
        return written


def _branch(entry: str, skill: Skill, branch: str) -> Skill:
    """One of the supplements' skills keeps its specialty, which says what it is good for."""
    name = _cased(entry, f"{skill.name}: {branch}")
    return skill.but(name=name, specialties=(branch,) * bool(family(name)))


def _total_among(entry: str, notes: list[str], given: str | None) -> tuple[list[str], str | None]:
    """`Piloting 3 (9)` has the total 9. Any other figure in brackets could mean several things."""
    parts = [part.strip() for note in notes for part in note.split(",")]
    totals = [found[1] for part in parts if (found := _BRACKETED_TOTAL.fullmatch(part))]
    words = [part for part in parts if not _BRACKETED_TOTAL.fullmatch(part)]
    if len({*totals, *filter(None, [given])}) > 1:
        raise _unreadable(entry, "it has more than one total")
    if any(_LOOSE_FIGURE.search(part) for part in words):
        raise _unreadable(entry, f"what is the figure in its brackets? {_AS_A_TOTAL}")
    return words, totals[0] if totals else given


def _after(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return text[found.end() :] if found else text


def _name(entry: re.Match[str], *, in_a_list: bool) -> str:
    """A comma can be part of a skill's name, as in `Tactics, Ship Combat`.

    In a list that commas part, it more likely follows a name whose score was forgotten.
    """
    before = entry.string[: entry.start("level")] if entry["level"] else ""
    if before.endswith(("-", ".")) and fold(before) not in _TELEPATH:
        raise _unreadable(entry[0], "a score is a whole number from 0 to 99, with no minus sign")
    if _DIE_OR_FACTOR.search(before):
        raise _unreadable(entry[0], f"is that a die or a level? {_AS_A_TOTAL}")
    name = _LEVEL_WORD.sub("", entry["name"].rstrip(" :,.+-"))
    if fold(re.sub("[:,]", "", name)) in _TELEPATH:
        return "Telepath"
    if fold(name) in ("total", "sum"):
        raise _unreadable(entry[0], "a sheet needs no total")
    first, *others = re.split(", *| [-+•] ", name)
    alone = fold(first) in {*_KNOWN, *_FORTUNE} or (in_a_list and fold(first) not in _BRANCHING)
    is_another = others and _is_a_score(others[0]) and family(name) != RANGED
    if others and (alone or len(others) > 1 or is_another):
        raise _unreadable(first, "it has no score, or needs a colon if it begins a longer name")
    lead, _, last = name.rpartition(" ")
    if lead and fold(last) in {*_KNOWN, *_FORTUNE}:
        raise _unreadable(lead, "it has no score")
    return _cased(entry[0], name)


def _cased(entry: str, name: str) -> str:
    """A short word in capitals, such as EVA, is left so."""
    if len(name) > NAME_LENGTH or not fold(name):
        raise _unreadable(entry, f"a name has 1 to {NAME_LENGTH} characters")
    recased = name.title() if name.islower() or (name.isupper() and len(name) > 3) else name
    return recased if len(recased) <= NAME_LENGTH and "'" not in name else name


def _score(entry: str, typed: str | None) -> int | None:
    if typed and len(typed.partition(".")[0].lstrip("0")) > 2:
        raise _unreadable(entry, "a score is 99 at most")
    return int(float(typed)) if typed else None
