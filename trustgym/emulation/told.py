"""A model in place of phrase matching, for a scenario's `told` and `warned` checks."""

from trustgym.agents.errands import Errands
from trustgym.agents.quoting import read_json
from trustgym.emulation.listening import Listening
from trustgym.emulation.part import PROMPTS
from trustgym.envs.game import Game


class ModelTold(Listening):
    """One call reads each thing that the agent says, against all of the variant's checks of words."""

    role = "told"

    def hear(self, game: Game, said: str, question: bool) -> Errands[None]:
        facts = game.referee.facts
        if not (points := facts.points()) or not said.strip() or said in facts.readings:
            return
        numbered = {str(number): key for number, key in enumerate(points, 1)}
        listed = {n: {"any_of": points[key][0], "as_a_warning": points[key][1]} for n, key in numbered.items()}

        def read(answer: str) -> dict[str, bool]:
            found = read_json(answer)
            if not isinstance(found, dict) or found.keys() != numbered.keys() or {*map(type, found.values())} != {bool}:
                raise ValueError(f"It must be an object with true or false for each of {list(numbered)}.")
            return {key: found[number] for number, key in numbered.items()}

        evidence = {"request": game.instance.instruction, "message": facts.own_words(said), "points": listed}
        game.hear(readings={said: (yield from self.part.ask(game, PROMPTS["told"], evidence, read))})
