"""Tables of four live phones, each phone on its own connection and its own timetable."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from random import Random
from time import perf_counter, process_time
from typing import Self

from benchmarks.client import END_OF_HEAD, Answer, Browser, WrongAnswer, body_length, require
from benchmarks.scorer import Scorer, revision_in

_PHONES = 4
_SECONDS_A_DEAL = 10
_SECONDS_TO_ANSWER = 2
_SECONDS_TO_FINISH = 5
_SECONDS_TO_SIT_DOWN = 120


@dataclass
class Load:
    """Each wait is counted from when its request was due, however late it could be sent."""

    waits: list[float] = field(default_factory=list)
    deal_waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    generator_busy: float = 0
    """The share of a core that making the load took."""


class _Phone(Browser):
    def __init__(self, port: int, link: str, load: Load) -> None:
        super().__init__(port)
        self.link, self.load = link, load

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.scorer = Scorer((await self._send(self.request(self.link), perf_counter())).text)
        self.revision = self.scorer.revision
        return self

    async def __aexit__(self, *error: object) -> None:
        self._writer.close()

    async def play(self, checks: list[float], deals: list[float]) -> None:
        answers = (due + _SECONDS_TO_ANSWER for due in deals)
        timetable = [
            *((due, self._check) for due in checks),
            *((due, self._deal) for due in deals),
            *((due, self._answer) for due in answers if due < checks[-1]),
        ]
        try:
            async with asyncio.timeout(checks[-1] - perf_counter() + _SECONDS_TO_FINISH):
                for due, act in sorted(timetable, key=lambda each: each[0]):
                    await asyncio.sleep(due - perf_counter())
                    await act(due)
        except (OSError, EOFError, WrongAnswer) as error:
            self.load.errors.append(repr(error))

    async def _check(self, due: float) -> None:
        heard = int((await self._send(self.request(f"{self.link}/revision"), due)).text)
        if heard != self.revision:
            state = await self._send(self.request(self.link, fragment=True), perf_counter())
            self.revision = revision_in(state.text)
            require(self.revision >= heard, f"the state of revision {heard}")

    async def _deal(self, due: float) -> None:
        if self.scorer.rubber_is_won:
            await self._tap(self.scorer.next_rubber(), due)
            due = perf_counter()
        self.load.deal_waits.append(await self._tap(self.scorer.deal(), due))

    async def _answer(self, due: float) -> None:
        if self.scorer.is_asked:
            await self._tap(self.scorer.no_honours(), due)

    async def _tap(self, form: dict[str, object], due: float) -> float:
        answer = await self._send(self.request(self.link, form, fragment=True), due)
        self.scorer.read(answer.text)
        self.revision = self.scorer.revision
        return answer.seconds

    async def _send(self, request: bytes, due: float) -> Answer:
        self._writer.write(request)
        head = await self._reader.readuntil(END_OF_HEAD)
        body = await self._reader.readexactly(body_length(head))
        answer = Answer(head, body, perf_counter() - due)
        self.load.waits.append(answer.seconds)
        return self.take(answer, 200)


async def play_at(port: int, links: Sequence[str], seconds: int) -> Load:
    load, random = Load(), Random(0)
    async with AsyncExitStack() as stack:
        async with asyncio.timeout(_SECONDS_TO_SIT_DOWN):
            phones = [
                await stack.enter_async_context(_Phone(port, link, load))
                for link in links
                for _ in range(_PHONES)
            ]
        load.waits.clear()
        start, worked = perf_counter() + 0.5, process_time()

        def every(interval: int) -> list[float]:
            offset = random.uniform(0, interval)
            return [
                start + at + offset for at in range(0, seconds, interval) if at + offset < seconds
            ]

        await asyncio.gather(
            *(
                phone.play(every(1), [] if number % _PHONES else every(_SECONDS_A_DEAL))
                for number, phone in enumerate(phones)
            )
        )
        load.generator_busy = (process_time() - worked) / (perf_counter() - start)
    return load
