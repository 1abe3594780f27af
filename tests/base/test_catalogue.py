"""`python resources/locale/update.py` mends a stale catalogue, and lists what it lacks."""

import gettext
import re
from io import BytesIO
from string import Formatter

import pytest

from resources.locale.update import (
    CATALOGUES,
    compiled,
    forms,
    read,
    source_messages,
    untranslated,
)
from trackforge.base.languages import Language


@pytest.fixture(scope="module", params=CATALOGUES, ids=lambda path: path.parts[-3])
def path(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(path):
    return read(path)


def keys(messages):
    return {(m.context, *forms(m.id)) for m in messages if m.id}


def pairs(catalogue):
    return [(forms(m.id)[-1], form) for m in catalogue if m.id for form in forms(m.string) if form]


def test_every_language_but_english_has_a_catalogue():
    assert {path.parts[-3] for path in CATALOGUES} == set(Language) - {Language.ENGLISH}


@pytest.mark.slow
def test_it_holds_the_sources_messages_and_no_others(catalogue):
    assert keys(catalogue) == keys(source_messages())
    assert not catalogue.obsolete


def test_nothing_is_untranslated_or_fuzzy(catalogue):
    assert [message.id for message in untranslated(catalogue)] == []


def test_every_plural_has_all_its_forms(catalogue):
    plurals = [message for message in catalogue if message.pluralizable]
    assert {len(message.string) for message in plurals} == {catalogue.num_plurals}


def test_placeholders_keep_their_names_and_formats(catalogue):
    def placeholders(text):
        fields = {(name, spec) for _text, name, spec, _kind in Formatter().parse(text) if name}
        return fields, sorted(re.findall(r"%[vmp]\b", text))  # a progress bar's

    assert [
        pair for pair in pairs(catalogue) if placeholders(pair[0]) != placeholders(pair[1])
    ] == []


@pytest.mark.parametrize("mark", [r"&", r"…$", r"\n", r"--[a-z-]+", r"`"])
def test_mnemonics_ellipses_and_options_survive(catalogue, mark):
    def marks(text):
        return sorted(re.findall(mark, text))

    assert [pair for pair in pairs(catalogue) if marks(pair[0]) != marks(pair[1])] == []


def test_the_compiled_catalogue_is_current(path, catalogue):
    def messages(content):
        # The header names the Babel that compiled it.
        return gettext.GNUTranslations(BytesIO(content))._catalog | {"": ""}

    assert messages(path.with_suffix(".mo").read_bytes()) == messages(compiled(catalogue))
