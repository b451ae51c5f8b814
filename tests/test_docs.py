"""Every command and Python example in the manual runs, page by page."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from support import commands, needs

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A block may follow a line that names the file that it stands for.
BLOCK = re.compile(r"(?:^`([\w.]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [
    pytest.param(page, id=page.name, marks=[needs.qt] if page.stem in ("words", "classroom", "languages") else [])
    for page in PAGES
    if re.search("```(sh|python)", page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_the_examples_run(page, shapes, tmp_path, monkeypatch):
    shutil.copytree(shapes, tmp_path / "photos")
    monkeypatch.chdir(tmp_path)
    for name, language, body in BLOCK.findall(page.read_text("utf-8")):
        if name:
            Path(name).write_text(body, "utf-8")
        elif language == "python":
            exec(body, {})
        elif language == "sh":
            for program, *arguments in map(shlex.split, body.splitlines()):
                assert program == "rondelle"
                commands.run(*arguments)
                assert all(Path(arguments[n + 1]).exists() for n, word in enumerate(arguments) if word == "-o")


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_every_python_file_that_a_page_or_a_comment_names_exists():
    sources = [path for folder in ("app", "tests", "build", "docs") for path in (ROOT / folder).rglob("*.py")]
    paths = [path.as_posix() for path in (*sources, ROOT / "run.py")]
    for file in (*ROOT.glob("docs/*.md"), ROOT / "README.md", *(ROOT / "app").rglob("*.py")):
        text = re.sub(r"https://\S+", "", file.read_text("utf-8"))  # those are other projects' files
        for name in re.findall(r"\b[a-z_][\w/]*\.py\b", text):
            assert any(path.endswith(f"/{name}") for path in paths), f"{file.name} names {name}"
