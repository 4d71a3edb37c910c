"""Our note type as the user's collection has it."""

from notes2cards.model.errors import UserError
from notes2cards.sync.client import Client
from notes2cards.writers.note_type import NOTE_TYPE_ID, REQUIRED_FIELD_NAMES, Model


def read_note_types(client: Client) -> list[Model]:
    """Return our note type, then the copies that imports made after the user changed its fields.

    New notes must be imported into the last of them, exactly as it is. AnkiConnect's import
    otherwise merges fields or copies, a schema change that forces a full AnkiWeb sync.
    """
    model_ids = list(client.ask("modelNamesAndIds").values())
    models = [
        model
        for model in client.ask("findModelsById", modelIds=model_ids)
        if NOTE_TYPE_ID in (model["id"], model.get("originalId"))
    ]
    for model in models:
        field_names = {field["name"] for field in model["flds"]}
        if missing := [name for name in REQUIRED_FIELD_NAMES if name not in field_names]:
            raise UserError(
                f"the note type {model['name']} has no field named {' or '.join(missing)}, so "
                "nothing was changed. Restore the name in Anki under Tools > Manage Note Types > "
                "Fields, and sync again"
            )
    return sorted(models, key=lambda model: (model["id"] != NOTE_TYPE_ID, model["id"]))
