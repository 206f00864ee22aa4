"""Every page router, those of a busy class first."""

from app.pages import assets, hosting, lab, learn, mystery, play, stats
from app.pages.classes import console, editor, join, projector, seat, teach

PAGE_ROUTERS = [
    module.router
    for module in (seat, play, assets, join, stats, lab, learn, mystery, hosting, teach, editor, console, projector)
]
