"""A loopback server that answers AnkiConnect's actions from a real collection.

It has the behaviour of either design of the add-on: the original (up to 25.11) or the rewrite
(26.12), each as it runs on Anki 26.9 or later.
"""

import json
import threading
from base64 import b64decode
from contextlib import contextmanager
from hashlib import md5
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from anki.collection import ImportAnkiPackageRequest
from anki.errors import NotFoundError

EDITOR_CONFLICT = "Close the affected editor before this API write, even if its content is saved."


class OriginalAnkiConnect:
    """`before` is called with each action's name, and may raise to make it fail.

    `open_in_editor` holds the guids of notes that an editor shows. `dialog_action` is what the
    user does in the import dialog: "import" or "cancel". `actions` logs each action's name.
    """

    max_upload_bytes = float("inf")

    def __init__(self, anki):
        self.anki, self.col = anki, anki.col
        self.key = None
        self.sees_files = True
        self.is_browser_open = False
        self.open_in_editor = set()
        self.dialog_action = "import"
        self.before = lambda action: None
        self.address = None
        self.actions = []
        self._dialog_path = None

    def answer(self, request):
        try:
            if request.get("key") != self.key:
                raise ValueError("valid api key must be provided")
            action = request["action"]
            self.before(action)
            self.actions.append(action)
            if (handler := self._get_handlers().get(action)) is None:
                raise ValueError("unsupported action")
            result = handler(**request["params"])
        except ConnectionError:
            raise
        except Exception as error:
            return {"result": None, "error": str(error)}
        return {"result": result, "error": None} if request.get("version", 4) > 4 else result

    def _get_handlers(self):
        col = self.col
        return {
            "multi": lambda actions: [self.answer(action) for action in actions],
            "findNotes": self._find_notes,
            "findCards": lambda query: list(col.find_cards(query)),
            "notesInfo": lambda notes: list(map(self._describe_note, notes)),
            "cardsInfo": lambda cards: [{"cardId": i, "due": col.get_card(i).due} for i in cards],
            "setSpecificValueOfCard": self._set_card_values,
            "getDecks": self._group_by_deck,
            "areSuspended": lambda cards: [col.get_card(card).queue == -1 for card in cards],
            "suspend": lambda cards: bool(col.sched.suspend_cards(cards)),
            "unsuspend": lambda cards: _discard(col.sched.unsuspend_cards(cards)),
            "addTags": lambda notes, tags: _discard(col.tags.bulk_add(notes, tags)),
            "removeTags": self._remove_tags,
            "changeDeck": lambda cards, deck: _discard(col.set_deck(cards, col.decks.id(deck))),
            "updateNoteFields": self._update_fields,
            "importPackage": self._import_package,
            "guiImportFile": self._open_import_dialog,
            "storeMediaFile": self._store_media,
            "deleteMediaFile": lambda filename: col.media.trash_files([filename]),
            "getMediaDirPath": col.media.dir,
            "getMediaFilesNames": lambda pattern: [f.name for f in self.anki.media.glob(pattern)],
            "modelNames": lambda: [model.name for model in col.models.all_names_and_ids()],
            "modelNamesAndIds": lambda: {m.name: m.id for m in col.models.all_names_and_ids()},
            "findModelsById": lambda **ids: list(map(self._read_model, ids["modelIds"])),
            "updateModelStyling": self.restyle,
            "updateModelTemplates": self.restyle,
        }

    def restyle(self, model):
        stored = self.col.models.by_name(model["name"])
        stored["css"] = model.get("css", stored["css"])
        for template in stored["tmpls"]:
            if sides := model.get("templates", {}).get(template["name"]):
                template.update(qfmt=sides["Front"], afmt=sides["Back"])
        self.col.models.update_dict(stored)

    def _read_model(self, model_id):
        # Anki's main window clears this cache after each operation that changes a note type.
        self.col.models._clear_cache()
        return self.col.models.get(model_id)

    def _find_notes(self, query):
        found = list(self.col.find_notes(query))
        # The user acts in the dialog only after the client has polled once.
        if self._dialog_path and self.dialog_action == "import":
            self._import_with_saved_options(self._dialog_path)
        self._dialog_path = None
        return found

    def _describe_note(self, note_id):
        try:
            note = self.col.get_note(note_id)
        except NotFoundError:
            return {}
        fields = {name: {"value": note[name], "order": i} for i, name in enumerate(note.keys())}
        return {
            "noteId": note.id,
            "tags": note.tags,
            "fields": fields,
            "modelName": note.note_type()["name"],
            "mod": note.mod,
            "cards": list(note.card_ids()),
        }

    def _set_card_values(self, card, keys, **values):
        stored = self.col.get_card(card)
        for key, value in zip(keys, values["newValues"], strict=True):
            setattr(stored, key, value)
        self.col.update_card(stored)
        return [True]

    def _group_by_deck(self, cards):
        decks = {}
        for card in cards:
            decks.setdefault(self.col.decks.name(self.col.get_card(card).did), []).append(card)
        return decks

    def _remove_tags(self, notes, tags):
        """Remove the children of `tags` too."""
        self.col.tags.bulk_remove(notes, tags)

    def _update_fields(self, note):
        stored = self.col.get_note(note["id"])
        for name in set(note["fields"]) & set(stored.keys()):
            stored[name] = note["fields"][name]
        # An open editor writes its own copy of the note back.
        if stored.guid not in self.open_in_editor:
            self.col.update_note(stored)

    def _store_media(self, filename, data=None, path=None, **options):
        content = b64decode(data) if data else self._resolve_path(path).read_bytes()
        if len(content) > self.max_upload_bytes:
            raise ValueError("Media exceeds the size limit.")
        if options.get("skipHash") == md5(content).hexdigest():
            return None
        self.col.media.trash_files([filename])
        return self.col.media.write_data(filename, content)

    def _import_package(self, path):
        options = {"merge_notetypes": True, "with_scheduling": True, "with_deck_configs": True}
        self.anki.import_package(self._resolve_path(path), **options)
        return True

    def _open_import_dialog(self, path):
        """Reply at once, also for a `path` that Anki cannot read."""
        self._dialog_path = path

    def _import_with_saved_options(self, path):
        options = self.anki.get_import_options()
        request = ImportAnkiPackageRequest(
            package_path=str(self._resolve_path(path)), options=options
        )
        self.col.import_anki_package(request)

    def _resolve_path(self, path):
        if not (self.sees_files or Path(path).is_relative_to(self.anki.media)):
            raise FileNotFoundError(2, "No such file or directory", path)
        return Path(path)


class RewrittenAnkiConnect(OriginalAnkiConnect):
    max_upload_bytes = 64 * 2**20

    def _set_card_values(self, card, keys, **values):
        stored = self.col.get_card(card)
        if "due" in keys and (stored.type != 0 or stored.odid):
            raise ValueError("Raw due writes only set new card positions outside filtered decks")
        return super()._set_card_values(card, keys, **values)

    def _remove_tags(self, notes, tags):
        """Leave the children of `tags`."""
        for note in map(self.col.get_note, notes):
            for tag in tags.split():
                note.remove_tag(tag)
            self.col.update_note(note)

    def _update_fields(self, note):
        if self.col.get_note(note["id"]).guid in self.open_in_editor:
            raise ValueError(EDITOR_CONFLICT)
        super()._update_fields(note)

    def _import_package(self, path):
        if self.is_browser_open or self.open_in_editor:
            raise ValueError(EDITOR_CONFLICT)
        return super()._import_package(path)

    def _open_import_dialog(self, path):
        """Reply when the dialog is done, as the add-on does within `multi`."""
        if self.is_browser_open or self.open_in_editor:
            raise ValueError(EDITOR_CONFLICT)
        if self.dialog_action == "cancel":
            raise ValueError("Import cancelled.")
        self._import_with_saved_options(path)


DESIGNS = {"original": OriginalAnkiConnect, "rewritten": RewrittenAnkiConnect}


def _discard(changes):
    return None


@contextmanager
def serving(anki, design="rewritten"):
    connect = DESIGNS[design](anki)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            try:
                reply = json.dumps(connect.answer(request)).encode()
            except ConnectionError:
                return
            self.send_response(200)
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        connect.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield connect
        finally:
            server.shutdown()
