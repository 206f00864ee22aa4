"""Every page router, those of a busy class first."""

from app.pages import assets, autoplay, hosting, lab, learn, mystery, play, reference, stats
from app.pages.classes import console, editor, join, projector, seat, teach

_BUSY = (seat, play, assets, join)
_OTHERS = (stats, lab, learn, mystery, hosting, autoplay, teach, editor, console, projector, reference)
PAGE_ROUTERS = [module.router for module in (*_BUSY, *_OTHERS)]
