"""`companion talk`"""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli import options


def talk(
    feed: Annotated[Path | None, typer.Option(metavar="FILE", help="Play this feed in real time as the game.")] = None,
    listen: Annotated[bool, typer.Option("--microphone/--no-microphone", help="Without it, you type.")] = True,
    game: options.GameOption = options.DEFAULT_GAME,
    persona: options.PersonaOption = options.DEFAULT_PERSONA,
    model: options.ModelOption = "llm",
    stt: options.SttOption = "stt",
    memory: options.MemoryOption = None,
) -> None:
    """Talk over the microphone, or type. Ctrl-C ends it."""
    import asyncio
    import random
    from contextlib import ExitStack

    from companion.cli.terminal import Terminal
    from companion.cli.wiring import load
    from companion.conversation import Conversation
    from companion.games.feed import read_feed
    from companion.games.pack import load_pack
    from companion.hearing.echo import EchoFilter
    from companion.hearing.microphone import Microphone
    from companion.home import home
    from companion.persona.schema import load_persona
    from companion.rehearsal import Rehearsal
    from companion.speech.loudspeaker import Loudspeaker

    pack, character = load_pack(game), load_persona(persona)
    script = feed and read_feed(feed, pack).game_only()
    choices = options.Choices(model, stt if listen else None, True, memory or home() / "memory", random.getrandbits(31))

    async def hear(
        microphone: Microphone, speaker: Loudspeaker, conversation: Conversation, terminal: Terminal
    ) -> None:
        echo = EchoFilter(speaker.played, speaker.rate)
        async for audio in microphone.listen():
            terminal.meter(audio)
            conversation.hear(echo.clean(audio))

    async def run(microphone: Microphone | None, speaker: Loudspeaker) -> None:
        async with load(pack, character, choices) as companion:
            terminal = Terminal(character.name, listen)
            async with companion.converse(speaker, terminal.show) as conversation, asyncio.TaskGroup() as group:
                sources = []
                if script:
                    sources.append(group.create_task(Rehearsal(script, {}, speaker, terminal.show).play(conversation)))
                if microphone:
                    sources.append(group.create_task(hear(microphone, speaker, conversation, terminal)))
                await terminal.take_lines(conversation)
                for source in sources:
                    source.cancel()

    # Devices come first, so that a missing one is named before any model loads.
    with ExitStack() as stack:
        microphone = stack.enter_context(Microphone()) if listen else None
        asyncio.run(run(microphone, stack.enter_context(Loudspeaker())))
