import ast
import gettext
import pickle
import re
import string
from pathlib import Path

import pytest
from messages import TEMPLATES_TAKEN

import rondelle
from rondelle import RondelleError
from rondelle.base.messages import Counted, Hint, Listed, Message, Option, Wording, in_english

SOURCES = sorted(Path(rondelle.__file__).parent.rglob("*.py"))


def faults_in(source):
    """Of the calls that make messages."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        if not (count := TEMPLATES_TAKEN.get(name := getattr(call.func, "id", ""))):
            continue
        if any(isinstance(argument, ast.JoinedStr | ast.BinOp) for argument in call.args[:count]):
            yield call.lineno, "glued"
        templates = [argument.value for argument in call.args[:count] if isinstance(argument, ast.Constant)]
        if any(re.search(r"--\w", template) for template in templates):
            yield call.lineno, "names a flag"
        used = {field for text in templates for _, field, _, _ in string.Formatter().parse(text) if field is not None}
        given = {keyword.arg for keyword in call.keywords}
        if name == "Counted":  # its count may only choose between "this one" and "these"
            used.add("count")
            given.add("count")
        if templates and used != given:
            yield call.lineno, "placeholders"


def test_every_message_is_a_whole_template_with_its_own_values():
    assert [(path.name, *fault) for path in SOURCES for fault in faults_in(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("Message(f'{a} is gone.')", "glued"),
        ("tr('Done.' + more)", "glued"),
        ("RondelleError('Too few.', 'Use --fill.')", "names a flag"),
        ("Counted('One {thing}.', '{count} {things}.', 2, thing=a)", "placeholders"),
    ],
)
def test_that_check_finds_faults(source, fault):
    assert list(faults_in(source)) == [(1, fault)]


def test_a_front_words_options_plurals_and_lists_its_own_way():
    class Shouting(gettext.NullTranslations):
        def ngettext(self, singular, plural, count):
            return "{names}: {count}! {option}{how}"

    class Other(Wording):
        catalogue = Shouting()

        def option(self, option):
            return option.name.upper()

        def hint(self, hint):
            return ""

    values = {"names": Listed("abc", most=2), "option": Option("size_ratio"), "how": Hint("order", 7)}
    one, many = (Counted("{count} cat: {names}", "{count} cats: {option}{how}", count, **values) for count in (1, 3))
    assert (in_english(one), in_english(many)) == ("1 cat: a, b and 1 more", "3 cats: --size-ratio (--order 7)")
    assert Other().say(many) == "a, b and 1 more: 3! SIZE_RATIO"
    assert many.option == "size_ratio"


def test_users_text_is_never_taken_for_a_template_or_a_flag():
    name = "{cards} (--fill) {0.__class__}"
    assert in_english(Message("“{name}” sits out.", name=name)) == f"“{name}” sits out."


def test_an_error_keeps_its_data_across_processes_and_its_released_attributes():
    error = pickle.loads(
        pickle.dumps(RondelleError("{file} is {{odd}}.", "Set {option}.", file="{a}", option=Option("gap")))
    )
    assert (error.cause, error.remedy, str(error)) == ("{a} is {odd}.", "Set --gap.", "{a} is {odd}. Set --gap.")
    assert error.message.option == "gap"
    assert str(RondelleError("A program's {own} words")) == "A program's {own} words"
