"""Addresses as people type them: with a slash at the end, a capital letter, or the full stop of a sentence."""

_EXACT = ("api", "static")
_ALL_WORDS = ("lab", "learn", "stats")
# Their cookies are scoped to a path that holds the class code.
_CODE_SECOND = ("class", "projector")
_WORD_THIRD = ("teach", "projector", "lessons")


def right_spelling(path: str) -> str:
    """Ids keep their case. The result starts with exactly one slash, so it never names another site."""
    parts = [part for part in path.rstrip("/ .,;)").split("/") if part]
    if not parts:
        return "/"

    section = parts[0].lower()
    if section in _EXACT:
        return path
    if section in _ALL_WORDS:
        return "/" + "/".join(parts).lower()

    parts[0] = section
    if section in _CODE_SECOND and len(parts) > 1:
        parts[1] = parts[1].upper()
    if section in _WORD_THIRD and len(parts) > 2:
        parts[2] = parts[2].lower()
    return "/" + "/".join(parts)
