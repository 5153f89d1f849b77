"""What every template can use."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask, g
from jinja2 import FileSystemBytecodeCache, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from scorepad import __version__
from scorepad.pad.logic import limits
from scorepad.pad.logic.writes import new_id
from scorepad.web import language
from scorepad.web.address import why_phones_cannot_connect
from scorepad.web.keypad import KEYS
from scorepad.web.language_choice import in_language
from scorepad.web.rules_choice import offered_rules
from scorepad.web.security import form_token
from scorepad.web.sender import saw_fields
from scorepad.web.tabs import current_tab
from scorepad.web.words import events, figures, rules_words, words
from scorepad.web.words.figures import money
from scorepad.web.words.ledger import ledger_of
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, parts
from scorepad.whist.rules import SHORT, Rules
from scorepad.whist.seats import Seat, Side


class _CompiledTemplates(FileSystemBytecodeCache):
    """Spares a small computer the compiling at every start. A full disk only makes it slower."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _gettext(message: str, **values: object) -> Markup:
    return _filled(language.sentence(message), values)


def _ngettext(singular: str, plural: str, num: int, **values: object) -> Markup:
    return _filled(language.sentence(singular, plural, num), {"num": num, **values})


def _pgettext(context: str, message: str, **values: object) -> Markup:
    return _filled(language.sentence(message, context=context), values)


def _filled(sentence: str, values: dict[str, object]) -> Markup:
    """The catalogue is trusted. What is put into a sentence is not."""
    return Markup(sentence % {name: escape(value) for name, value in values.items()})


def _speaking_of(rules: Rules, caller: Callable[[], str]) -> str:
    """`{% call speaking_of(rules) %}` words a part of a page for another game than the page's."""
    with language.speaking_of(rules):
        return caller()


def _unbroken(text: str) -> Markup:
    """Keep each score on one line: a browser would break it after the dash."""
    return Markup(re.sub(r"\d+–\d+[,.]?", r'<span class="score">\g<0></span>', str(escape(text))))


def init_app(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    with suppress(OSError, RuntimeError):
        jinja.bytecode_cache = _CompiledTemplates(pattern=f"scorepad-{__version__}-%s.cache")
    jinja.filters.update(
        unbroken=_unbroken,
        money=money,
        average_text=figures.average_text,
        listed=figures.listed,
        share_text=figures.share_text,
        signed=figures.signed,
    )
    jinja.globals.update(
        _=_gettext,
        ngettext=_ngettext,
        pgettext=_pgettext,
        words=words,
        rules_words=rules_words,
        limits=limits,
        Seat=Seat,
        Side=Side,
        Suit=Suit,
        Honours=Honours,
        SHORT=SHORT,
        deal_parts=parts,
        events=events,
        when=figures.when,
        offered_rules=offered_rules,
        KEYS=KEYS,
        speaking_of=_speaking_of,
        LANGUAGES=language.LANGUAGES,
        current_language=language.current.get,
        in_language=in_language,
        current_tab=current_tab,
        ledger_of=ledger_of,
        form_token=form_token,
        new_id=new_id,
        saw_fields=saw_fields,
        why_phones_cannot_connect=why_phones_cannot_connect,
    )

    @app.context_processor
    def link_in_use() -> dict[str, Any]:
        link = g.get("link")
        return {"pad": link and link.pad, "can_score": bool(link and link.can_score)}
