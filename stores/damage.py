"""Looking for damage in all that a workspace stores and cannot make again."""

from domain.errors import StorageError
from stores.workspace import Workspace


def find_damage(workspace: Workspace) -> list[str]:
    """A sentence or two for each fault, with its remedy."""
    return [*database_damage(workspace), *snapshot_damage(workspace)]


def database_damage(workspace: Workspace) -> list[str]:
    try:
        workspace.check_database()
    except StorageError as error:
        return [str(error)]
    return []


def snapshot_damage(workspace: Workspace) -> list[str]:
    """Earlier snapshots count too, since a rollback would need them."""
    live = workspace.snapshots.current_id()
    stored = list(workspace.snapshots.last_live())
    damage = []
    for snapshot_id in dict.fromkeys(stored if live is None else [live, *stored]):
        try:
            workspace.snapshots.open(snapshot_id)
        except StorageError as error:
            if snapshot_id == live:
                damage.append(str(error))
            else:
                damage.append(
                    f"The earlier snapshot {snapshot_id} is damaged. Delete the folder snapshots/{snapshot_id} in the "
                    "workspace, or copy it from a backup."
                )
    return damage
