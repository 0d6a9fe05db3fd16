"""Every game as a PettingZoo environment. It needs the extra `khagan[pettingzoo]`."""

import random
from typing import Any, SupportsIndex

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "khagan.env needs PettingZoo: pip install pettingzoo"
    ) from error

from ._game import Game
from ._native import Error, MoveError
from ._values import SIDES, Options, Side, seed_of, whole
from ._variant import VariantLike, resolve
from .learn import Encoding

__all__ = ["Env"]

AGENTS = ("player_0", "player_1")
RENDER_MODES = ("ansi", "human")
Observation = dict[str, Any]


class Env(AECEnv[str, Observation, SupportsIndex | None]):
    """A game between `player_0`, who has White, and `player_1`.

    An observation has the agent's planes and an `action_mask`, and an action is a move's number:
    see `encoding`. A win brings 1 and a loss -1. An action that is not legal raises `MoveError`.

    Each episode begins from `fen`, or from the one in `reset(options={"fen": ...})`. Without
    either, a shuffled game draws its start, and with `drafted` Zen drafts varied armies.
    An episode is truncated after `max_plies`.
    """

    game: Game
    """The referee, which sees all. To have Zen play an agent, give it this."""
    encoding: Encoding

    def __init__(
        self,
        variant: VariantLike,
        fen: str | None = None,
        options: Options | None = None,
        *,
        drafted: bool = False,
        max_plies: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise Error(
                f'there is no render mode {render_mode!r}: expected "ansi" or "human"'
            )
        variant = resolve(variant)
        self.game, self.encoding = (
            Game(variant, fen, options),
            Encoding(variant, options),
        )
        if drafted and not variant.info(options)["draft"]:
            raise Error(f"{variant.title} has no draft.")
        if max_plies is not None:
            max_plies = whole("max_plies", max_plies, 1, 10**9)
        self._fen, self._drafted, self._max_plies = fen, drafted, max_plies
        self._chance = random.Random()
        self.render_mode = render_mode
        self.metadata = {
            "name": f"khagan_{variant.id}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = list(AGENTS)
        count = self.encoding.move_count
        self.state_space = self._planes_space()
        self.action_spaces = {agent: spaces.Discrete(count) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._planes_space(),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in AGENTS
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        if seed is not None:
            self._chance.seed(seed_of(seed))
        fen = (options or {}).get("fen") or self._fen or self._drawn_start()
        game = Game(self.game.variant, fen, self.game.options)
        if game.result:
            raise Error(f"the game is over before it begins. {game.verdict}")
        self.game, self.agents = game, list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}
        self.agent_selection = _agent(game.turn)

    def observe(self, agent: str) -> Observation:
        if agent not in AGENTS:
            raise Error(f"there is no agent {agent!r}: expected {' or '.join(AGENTS)}")
        side, mask = SIDES[AGENTS.index(agent)], self.encoding.mask(self.game)
        if side != self.game.turn:
            mask[:] = 0
        return {
            "observation": self.encoding.observe(self.game, side),
            "action_mask": mask,
        }

    def state(self) -> NDArray[np.uint8]:
        """The planes with nothing hidden."""
        return self.encoding.observe(self.game, see_all=True)

    def step(self, action: SupportsIndex | None) -> None:
        agent, game = self.agent_selection, self.game
        if not self.agents:
            raise Error("the episode is over: call reset()")
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise Error(f"{agent} is to move: expected a move's number, not None")
        move = self.encoding.move(action)
        # `play` also takes castling as the king onto its rook, which the mask does not have.
        if game.uci(move) != move:
            raise MoveError(
                f"`{move}` is not in the mask: expected the number of `{game.uci(move)}`"
            )
        game.play(move)
        if game.result:
            self.terminations = dict.fromkeys(AGENTS, True)
            self.infos = {agent: {"ending": game.ending} for agent in AGENTS}
        elif game.ply == self._max_plies:
            self.truncations = dict.fromkeys(AGENTS, True)
        if winner := game.winner:
            self.rewards = {it: 1.0 if it == _agent(winner) else -1.0 for it in AGENTS}
            self._accumulate_rewards()
        self.agent_selection = _agent(game.turn)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board in letters: returned in the mode `ansi`, and printed in `human`."""
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _planes_space(self) -> spaces.Box:
        highs = np.array(self.encoding.highs, np.uint8)[:, None, None]
        return spaces.Box(
            0, np.broadcast_to(highs, self.encoding.shape), dtype=np.uint8
        )

    def _drawn_start(self) -> str | None:
        rules, seed = self.game._rules, self._chance.getrandbits(64)
        return rules.draft_start(seed) if self._drafted else rules.draw_start(seed)


def _agent(side: Side) -> str:
    return AGENTS[SIDES.index(side)]
