"""The one note type.

Its id, its fields and its template's name must never change: Anki would stop updating every note
that it already has. The templates and the style sheet may.
"""

from pathlib import Path
from typing import Any

from notes2cards.model.entry import Entry

Model = dict[str, Any]
"""A note type in Anki's JSON form."""

NOTE_TYPE_ID = 1_726_354_809_117
NOTE_TYPE_NAME = "notes2cards"
REQUIRED_FIELD_NAMES = ("Key", "Front", "Back", "Context", "Source", "Warning")
FIELD_NAMES = (*REQUIRED_FIELD_NAMES, "Spare1", "Spare2", "Spare3")
TEMPLATE_NAME = "Card"

STYLE_STAMP = 1_799_400_000
"""When the templates or the style sheet last changed.

Anki takes them from a package only if they are newer than its own. With the time of the build
here, every import would undo the user's own styling.
"""

_CONTEXT = '{{#Context}}<div class="context">{{Context}}</div>{{/Context}}'
FRONT_TEMPLATE = f"""<div class="n2c front">
{_CONTEXT}
{{{{Front}}}}
</div>"""
BACK_TEMPLATE = f"""<div class="n2c">
{_CONTEXT}
{{{{#Warning}}}}<div class="banner">{{{{Warning}}}}</div>{{{{/Warning}}}}
{{{{Back}}}}
{{{{#Source}}}}<div class="source">{{{{Source}}}}</div>{{{{/Source}}}}
</div>"""


def style_sheet() -> str:
    return Path(__file__).with_name("card.css").read_text(encoding="utf-8")


def get_field_values(entry: Entry) -> tuple[str, ...]:
    """Return the values of `REQUIRED_FIELD_NAMES`, in order. The other fields are the user's."""
    own = entry.fields
    return entry.id, own.front, own.back, own.context, own.source, own.warning


def get_template_index(model: Model) -> int:
    """Return the index of our template in `model`, or 0 if the user has renamed it."""
    names = [template["name"] for template in model["tmpls"]]
    return names.index(TEMPLATE_NAME) if TEMPLATE_NAME in names else 0
