"""A lab page as its reader meets it: sentences, links and a form."""

from html.parser import HTMLParser

_VOID = {"input", "meta", "link", "img", "br"}
_TICKED = {"checkbox", "radio"}
_SENTENCE_TAGS = {"p", "h2", "figcaption", "caption", "dt", "dd", "small"}


class LabPage(HTMLParser):
    def __init__(self, reply):
        super().__init__()
        self.status = reply.status_code
        self.html = reply.text
        self.path = reply.url.path
        self.sentences = []
        self.links = {}
        self.fields = {}
        self.ids = []
        self._open = []
        self._select = None
        self.feed(reply.text)
        self.sentences = [" ".join(text.split()) for text in self.sentences if text.strip()]
        self.text = "\n".join(self.sentences)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "id" in attrs:
            self.ids.append(attrs["id"])
        if tag == "a" and self._inside("live"):
            self.links[attrs.get("id")] = attrs["href"]
        self._note_field(tag, attrs)
        if tag in _SENTENCE_TAGS:
            self.sentences.append("")
        if tag not in _VOID:
            self._open.append((tag, attrs.get("id")))

    def _note_field(self, tag, attrs):
        if tag == "select":
            self._select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self._select] = attrs["value"]
        elif tag == "input" and "name" in attrs and (attrs["type"] not in _TICKED or "checked" in attrs):
            assert attrs["name"] not in self.fields, f"{attrs['name']} would be sent twice"
            self.fields[attrs["name"]] = attrs["value"]

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._open.pop()

    def handle_data(self, data):
        tags = {tag for tag, _ in self._open}
        in_answer = self._inside("view") or self._inside("unplayable")
        if in_answer and tags & _SENTENCE_TAGS and not tags & {"td", "ol"}:
            self.sentences[-1] += data

    def _inside(self, name):
        return any(each == name for _, each in self._open)


class Analyst:
    """Uses the lab as a browser without scripts does."""

    def __init__(self, visitor):
        self.visitor = visitor

    def open(self, address, **values):
        self.page = LabPage(self.visitor.get(address, params=values or None))
        return self.page

    def follow(self, link):
        return self.open(self.page.links[link])

    def submit(self, **changes):
        return self.open(self.page.path, **self.page.fields | changes)
