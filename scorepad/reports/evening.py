"""The end of an evening: who pays whom, and the result as plain text to pass on."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from scorepad import language
from scorepad.language import _
from scorepad.pad.records import Pad, Rubber
from scorepad.reports import words
from scorepad.reports.history import headline, worth
from scorepad.reports.payments import fewest_payments
from scorepad.reports.standings import Standings, signed


@dataclass(frozen=True, slots=True)
class Ending:
    payments: list[str]
    """A sentence for each payment. There are none without a stake."""
    text: str


def money(amount: Decimal) -> str:
    """Format an amount as "3.00", or "12" if the stake has no decimals. No currency is shown."""
    from babel.numbers import format_decimal

    pattern = "0.00" if "." in str(amount) else "0"
    return format_decimal(amount, pattern, locale=language.current.get())


def ending(pad: Pad, rubbers: Sequence[Rubber], table: Standings) -> Ending:
    """Sum up an evening from its rubbers, at least one, and their standings."""
    stake = pad.stake_on(rubbers[0].evening)
    payments = _payments(table, stake) if stake else []
    paragraphs = (
        [pad.name or _("Whist"), words.long_date(rubbers[0].evening)],
        [f"{headline(r)}, {words.game_scores(r.score)} ({worth(r)})" for r in rubbers],
        [f"{record.rank}. {record.name} {signed(record.net)}" for record in table.players],
        payments,
    )
    return Ending(payments, "\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def _payments(table: Standings, stake: Decimal) -> list[str]:
    return [
        _(
            "%(payer)s pays %(payee)s %(amount)s",
            payer=payment.payer,
            payee=payment.payee,
            amount=money(payment.points * stake),
        )
        for payment in fewest_payments({record.name: record.net for record in table.players})
    ]
