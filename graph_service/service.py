"""What every route and command starts from."""

from graph_service.settings import Settings
from stores.workspace import Workspace


class Service:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.load()
        self.workspace = Workspace(self.settings.home)
