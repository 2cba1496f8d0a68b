"""What the page shows. The work writes to it, and the server reads from it."""

import threading
import time
from typing import Any

from ..playtest.report import LevelReport
from ..report.wording import answers
from .changes import changes
from .work import Result

_NEXT = {"preview": "quick", "quick": "full", "full": "edits", "edits": "done"}


class Board:
    """`state` is plain data, and is replaced and never changed."""

    def __init__(self, level: str) -> None:
        self.last_report: LevelReport | None = None  # the newest full one
        self.files: dict[str, bytes] = {}  # "preview" and "report"
        self.state: dict[str, Any] = {
            "level": level,
            "version": 0,
            "save": 0,
            "saved_at": "",
            "stage": "preview",  # that is under way; or "done", or "broken"
            "error": "",
            "answers": [],
            "is_quick": False,
            "advice": [],
            "changes": [],
            "since": 0,  # the save that the changes are from
            "answered": 0,  # the save that the answers are of
            # Of each file, the save that it shows and the version in which it came.
            "preview": None,
            "report": None,
        }
        self._changed = threading.Condition()
        self._reported = 0

    def wait(self, version: int, seconds: float) -> dict[str, Any]:
        """Until the state is another than that version."""
        with self._changed:
            self._changed.wait_for(lambda: self.state["version"] != version, seconds)
            return self.state

    def begin(self, error: str = "") -> None:
        stage, save = "broken" if error else "preview", self.state["save"] + 1
        self._set(save=save, saved_at=time.strftime("%H:%M:%S"), stage=stage, error=error)

    def note(self, result: Result) -> None:
        if result.stage == "failed":
            self._set(stage="broken", error=result.content.decode())
            return
        save, news = self.state["save"], dict[str, Any](stage=_NEXT[result.stage])
        if result.content:
            name = "preview" if result.stage == "preview" else "report"
            self.files[name] = result.content
            news[name] = {"save": save, "version": self.state["version"] + 1}
        if report := result.report:
            level = report.levels[0]
            news |= {"answers": [answer._asdict() for answer in answers(level)], "answered": save}
            news |= {"is_quick": result.stage == "quick", "advice": [*report.errors, *level.advice]}
            if result.stage != "edits":
                old, comparison = report.baseline, report.comparison
                found = changes(old, level, comparison) if old and comparison else []
                news |= {"changes": [change._asdict() for change in found], "since": self._reported}
            if result.stage == "full":
                self.last_report, self._reported = level, save
        self._set(**news)

    def _set(self, **news: Any) -> None:
        with self._changed:
            self.state = self.state | news | {"version": self.state["version"] + 1}
            self._changed.notify_all()
