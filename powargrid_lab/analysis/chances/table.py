"""A match's win chances as a table."""

import numpy as np
import pandas as pd

from powargrid_lab.analysis.chances.features import ROUNDS_LEFT
from powargrid_lab.analysis.chances.model import ChanceModel
from powargrid_lab.play.record import Record


def chances_table(model: ChanceModel, record: Record, turns: int) -> pd.DataFrame:
    """A row for each team after each of the first so many turns."""
    course = model.course(record.start, [turn.codes for turn in record.turns[:turns]])
    teams = sorted(set(record.start.each_player("team")))
    rounds = record.start.games["round_limit"].item() - course.features[:-1, :, ROUNDS_LEFT].max(axis=1)
    columns = {
        "turn": np.arange(turns, dtype=np.int64).repeat(len(teams)),
        "round": rounds.astype(np.int64).repeat(len(teams)),
        "team": np.tile(np.array(teams, np.int64), turns),
        "chance": model.of_course(course)[1:].ravel(),
    }
    return pd.DataFrame(columns, copy=False)
