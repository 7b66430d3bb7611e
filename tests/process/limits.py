"""What Discord takes in a message or a form. Lengths are in UTF-16 units, the strictest count."""


def _within(most, *texts):
    return all(len((text or "").encode("utf-16-le")) <= 2 * most for text in texts)


def _control_fits(control, row):
    """A menu has a row to itself."""
    if "options" not in control:
        return bool(control["label"].strip()) and _within(80, control["label"])
    labels, values = ([each[part] for each in control["options"]] for part in ("label", "value"))
    return (
        len(row) == 1
        and 0 < len(values) == len(set(values)) <= 25
        and _within(100, *labels, *values)
        and _within(150, control.get("placeholder"))
    )


def _message_fits(body):
    rows = [row["components"] for row in body.get("components", [])]
    ids = [control["custom_id"] for row in rows for control in row]
    return (
        _within(2000, body.get("content"))
        and _within(4096, *(embed["description"] for embed in body.get("embeds", [])))
        and _within(1024, *(file.get("description") for file in body.get("attachments", [])))
        and len(rows) <= 5
        and all(0 < len(row) <= 5 for row in rows)
        and all(_control_fits(control, row) for row in rows for control in row)
        and len(set(ids)) == len(ids)
        and _within(100, *ids)
    )


def _blank_fits(blank):
    field = blank["component"]
    return (
        _within(45, blank["label"])
        and _within(100, blank.get("description"), field["custom_id"], field.get("placeholder"))
        and len(field.get("value", "")) <= field.get("max_length", 0) <= 4000
        and _options_fit(field)
    )


def _options_fit(field):
    """Of a menu, radios or checkboxes. An optional list must allow an empty answer."""
    least, most = {3: (1, 25), 21: (2, 10), 22: (1, 10)}.get(field["type"], (0, 0))
    options = field.get("options", [])
    return (
        least <= len(options) <= most
        and _within(100, *(option[key] for option in options for key in ("label", "value")))
        and field.get("max_values", 0) <= len(options)
        and (field.get("required", True) or not field.get("min_values"))
    )


def _form_fits(form):
    return (
        _within(45, form["title"])
        and _within(100, form["custom_id"])
        and 0 < len(form["components"]) <= 5
        and all(map(_blank_fits, form["components"]))
    )


def fits(body):
    return _form_fits(body) if "title" in body else _message_fits(body)
