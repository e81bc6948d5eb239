"""Comments and pages cite only files and sections that exist."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

# One or more quoted headings, then "in docs/PAGE.md".
CITATION = re.compile(r'((?:"[^"\n]+"(?:, | and )?)+) in (docs/[\w-]+\.md)')
FILE = re.compile(r"(?<![\w/.-])(\w+)/[\w/-]+\.(?:c|cpp|h|cmake|md|py)\b")
LINK = re.compile(r"\]\((?!\w+://)([^)#\s]*)(?:#([^)\s]+))?\)")


def headings(page: str) -> list[str]:
    prose = re.sub(r"^```.*?^```", "", page, flags=re.MULTILINE | re.DOTALL)
    return re.findall(r"^#+ (.*)", prose, re.MULTILINE)


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def bad_citations(sources: Mapping[str, str], pages: Mapping[str, str]) -> Iterator[str]:
    for path, text in sources.items():
        for quoted, page in CITATION.findall(re.sub(r"\n *// ", " ", text)):
            for heading in re.findall(r'"([^"]+)"', quoted):
                if heading not in headings(pages.get(page, "")):
                    yield f'{path} cites "{heading}", which {page} does not have'


def bad_paths(texts: Mapping[str, str], files: Collection[str]) -> Iterator[str]:
    trees = {file.partition("/")[0] for file in files}
    for path, text in texts.items():
        for found in FILE.finditer(text):
            if found[1] in trees and found[0] not in files:
                yield f"{path} names {found[0]}, which does not exist"


def bad_links(pages: Mapping[str, str], files: Collection[str]) -> Iterator[str]:
    known = {*files, *map(posixpath.dirname, files)}
    for path, text in pages.items():
        for link, section in LINK.findall(text):
            target = posixpath.normpath(posixpath.join(path, "..", link)) if link else path
            if target not in known:
                yield f"{path} links to {target}, which does not exist"
            elif section and section not in map(anchor, headings(pages.get(target, ""))):
                yield f"{path} links to #{section}, which {target} does not have"
