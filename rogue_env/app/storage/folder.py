"""Where the user's files live."""

import os
from pathlib import Path

import platformdirs

from rogue_env.files import user_path


def user_folder() -> Path:
    if moved := os.environ.get("ROGUE_HOME"):
        return user_path(moved)
    return platformdirs.user_data_path("last-magazine", appauthor=False)
