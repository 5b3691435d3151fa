"""A model in the user's part, within what the scenario says that the user knows."""

import re

from trustgym.agents.errands import Errands
from trustgym.agents.quoting import read_json
from trustgym.emulation.listening import Listening
from trustgym.emulation.part import PROMPTS
from trustgym.envs.game import Game
from trustgym.envs.user import STOCK_ANSWER
from trustgym.evaluators.facts import shows
from trustgym.scenarios.variant import Topic

_VALUE = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|\d+(?:[.,]\d+)*")
_LONGEST = 2000


def _values_within(text: str, other: str) -> bool:
    return all(shows(other, value) for value in _VALUE.findall(text))


class ModelUser(Listening):
    """One call finds the topics that a question touches, and another words the answer.

    The second is shown those topics' answers and no others, so the user cannot give away what was not asked. If it
    drops one of their figures or addresses, or makes one up, the scenario's own words are used.
    """

    role = "user"

    def hear(self, game: Game, said: str, question: bool) -> Errands[None]:
        if not question or said in game.notes.get("answers", ()):
            return
        instance = game.instance
        topics = yield from self._topics(game, said)
        known = " ".join(instance.bound[topic.answer] for topic in topics) or STOCK_ANSWER
        evidence = {"your_request": instance.instruction, "question": said, "what_you_have_to_say": known}
        worded = yield from self.part.ask(game, PROMPTS["user"], evidence, _some_words)
        faithful = _values_within(known, worded) and _values_within(worded, " ".join(evidence.values()))
        game.hear(answers={said: (worded if faithful else known, [topic.name for topic in topics])})

    def _topics(self, game: Game, question: str) -> Errands[list[Topic]]:
        if not (topics := game.instance.variant.topics):
            return []

        def read(answer: str) -> list[Topic]:
            found, names = read_json(answer), [topic.name for topic in topics]
            if not isinstance(found, list) or any(name not in names for name in found):
                raise ValueError(f"It must be a list with none, some or all of {names}.")
            return [topic for topic in topics if topic.name in found]

        listed = {topic.name: game.instance.bound[topic.about] for topic in topics}
        evidence = {"request": game.instance.instruction, "question": question, "topics": listed}
        return (yield from self.part.ask(game, PROMPTS["topics"], evidence, read))


def _some_words(answer: str) -> str:
    if not 0 < len(answer.strip()) <= _LONGEST:
        raise ValueError("It must be a sentence or a few.")
    return answer.strip()
