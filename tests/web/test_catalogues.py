import re
import shutil
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from scorepad.web import language
from scorepad.web.language import _, ngettext, pgettext
from scorepad.web.translations.update import messages_in_source, needs_work, update
from scorepad.web.words import words
from scorepad.web.words.figures import money
from tests.support.files import read
from tests.support.play import deals

CHECKOUT = Path(__file__).parents[2]
NORWEGIAN = language.CATALOGUES / "nb.po"
TRANSLATED = sorted(language.LANGUAGES.keys() - {language.SOURCE_LANGUAGE})


@pytest.fixture(scope="module")
def source():
    return messages_in_source(CHECKOUT)


@pytest.fixture
def in_norwegian():
    token = language.current.set("nb")
    yield
    language.current.reset(token)


def places(text):
    """Each %(name)s, and any stray per cent sign, which would break the sentence."""
    return set(re.findall(r"%(?:\(\w+\)s)?", text.replace("%%", "")))


def faults(path, source):
    catalogue = read_po(path.read_text(encoding="utf-8").splitlines())
    wanted = {(message.id, message.context) for message in source if message.id}
    held = {(message.id, message.context): message for message in catalogue if message.id}
    found = [("missing", english) for english, _context in wanted - held.keys()]
    found += [("obsolete", english) for english, _context in held.keys() - wanted]
    found += [("obsolete", message.id) for message in catalogue.obsolete.values()]
    for message in held.values():
        forms = (message.id, message.string)
        pairs = zip(*forms, strict=True) if message.pluralizable else [forms]
        if needs_work(message):
            found.append(("fuzzy" if message.fuzzy else "empty", message.id))
        elif any(places(english) != places(translated) for english, translated in pairs):
            found.append(("places differ", message.id))
    return found


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_in_the_source_is_translated(source, code):
    found = faults(language.CATALOGUES / f"{code}.po", source)
    advice = f"Run `python -m scorepad.web.translations.update`, then finish {code}.po:"
    assert not found, "\n".join([advice, *(f"{fault}: {english}" for fault, english in found)])


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgid "Undo"\nmsgstr "Angre"', "", "missing"),
        ('msgstr "Angre"', 'msgstr ""', "empty"),
        ('msgstr[1] "%(num)s robbere"', 'msgstr[1] ""', "empty"),
        ('msgid "Undo"', '#, fuzzy\nmsgid "Undo"', "fuzzy"),
        ('msgid "Undo"', 'msgid "Trumpet"\nmsgstr "Trompet"\n\nmsgid "Undo"', "obsolete"),
        ('msgid "Undo"', '#~ msgid "Trumpet"\n#~ msgstr "Trompet"\n\nmsgid "Undo"', "obsolete"),
        ('"%(name)s gir"', '"%(navn)s gir"', "places differ"),
        ('"%(num)s robbere"', '"robbere"', "places differ"),
        ('"Angre"', '"Angre 100 %"', "places differ"),
    ],
)
def test_a_spoilt_catalogue_is_noticed(source, tmp_path, old, new, fault):
    spoilt = tmp_path / "nb.po"
    spoilt.write_text(NORWEGIAN.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    added = set(faults(spoilt, source)) - set(faults(NORWEGIAN, source))
    assert [kind for kind, _english in added] == [fault]


def test_updating_follows_the_source_and_stamps_no_date_or_line(tmp_path):
    for folder, name, text in (
        ("scorepad", "view.py", '_("Undo"), _("Start that rubber")'),
        ("templates", "page.html", '{{ _("Coffee, buns and waffles by 9?") }}'),
    ):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(text)
    path, source = Path(shutil.copy(NORWEGIAN, tmp_path)), messages_in_source(tmp_path)
    update(path, source)
    once = path.read_text(encoding="utf-8")
    assert faults(path, source) == [
        ("fuzzy", "Start that rubber"),
        ("empty", "Coffee, buns and waffles by 9?"),
    ]
    assert '#: scorepad/view.py\nmsgid "Undo"\nmsgstr "Angre"' in once
    assert "model-made" in once
    assert "Date:" not in once
    update(path, source)
    assert path.read_text(encoding="utf-8") == once


def test_plurals_dates_and_amounts_are_norwegian(in_norwegian):
    rubbers = [ngettext("%(num)s rubber", "%(num)s rubbers", count) for count in (0, 1, 2)]
    assert rubbers == ["0 robbere", "1 robber", "2 robbere"]
    assert pgettext("on a queen", "Q") == "D"
    assert words.long_date(date(2025, 4, 3)) == "torsdag 3. april 2025"
    assert words.short_date(date(2025, 5, 17)) == "17. mai 2025"
    assert money(Decimal("3.50")) == "3,50"


def test_no_norwegian_word_for_deals_can_be_read_as_the_dealer():
    for message in read_po(NORWEGIAN.read_text(encoding="utf-8").splitlines()):
        if message.id and re.search(r"\bgiver\b", str(message.string), re.IGNORECASE):
            assert re.search("dealer|dealt|deal passes", str(message.id), re.IGNORECASE)


def test_the_norwegian_example_of_a_spreadsheet_can_be_imported(in_norwegian):
    headings = _("rubber,date,north,east,south,west,ns_tricks,ns_honour_cards")
    contents = read(f"{headings}\n1,2025-04-17,Anna,Bo,Calle,David,9,3")
    assert "stikk" in headings
    assert not contents.left_out
    assert [entry.deal for entry in contents.rubbers[0].entries] == deals("9+ns3")
