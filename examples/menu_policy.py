"""A policy for `Menu` under sb3-contrib's MaskablePPO.

The menu's order is random, so a network with weights of its own for each slot has nothing to learn from them. This one
scores every entry with the same weights, against a summary of what has been read.
"""

import torch
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

WIDTH = 64


class Scorer(BaseFeaturesExtractor):
    """Gives each slot's logit and then the state's value."""

    def __init__(self, space):
        size, entry_width = space["entries"].shape
        super().__init__(space, size + 1)
        self.entry = nn.Sequential(nn.Linear(entry_width, WIDTH), nn.ReLU())
        self.context = nn.Linear(space["context"].shape[0], 2 * WIDTH)
        self.offered = nn.Linear(WIDTH, 2 * WIDTH)
        self.state = nn.Sequential(nn.LayerNorm(2 * WIDTH), nn.ReLU())
        self.query = nn.Linear(2 * WIDTH, WIDTH)
        self.value = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        nn.init.normal_(self.entry[0].weight, std=0.2)
        for parameter in self.query.parameters():  # so that it starts by choosing uniformly
            nn.init.zeros_(parameter)

    def forward(self, observation):
        mask = observation["action_mask"]
        row, slot = mask.nonzero(as_tuple=True)  # most slots are masked, and need no work
        entries = self.entry(observation["entries"][row, slot])
        offered = entries.new_zeros(len(mask), WIDTH).index_add(0, row, entries) / mask.sum(1, keepdim=True)
        state = self.state(self.context(observation["context"]) + self.offered(offered))
        scores = (entries * self.query(state).index_select(0, row)).sum(1) / WIDTH**0.5
        return torch.cat([torch.zeros_like(mask).index_put((row, slot), scores), self.value(state)], 1)


class Columns(nn.Module):
    def __init__(self, columns):
        super().__init__()
        self.columns = columns

    def forward(self, features):
        return features[:, self.columns]


class MenuPolicy(MaskableMultiInputActorCriticPolicy):
    def __init__(self, observation_space, action_space, lr_schedule, **options):
        own = {"features_extractor_class": Scorer, "net_arch": [], "ortho_init": False}
        super().__init__(observation_space, action_space, lr_schedule, **options | own)

    def _build(self, lr_schedule):
        self._build_mlp_extractor()
        self.action_net, self.value_net = Columns(slice(-1)), Columns(slice(-1, None))
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)
