"""The edits that are shown in a form before they are made: a paste, and a cut into parts."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from voevoda.base.language import _
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.panels.cut_form import CutForm
from voevoda.map_editor.panels.paste_preview import PastePreview
from voevoda.map_editor.views import EditorViews
from voevoda.maps.edit.sector_table.paste_plan import PastePlan
from voevoda.ui.theme import Theme

ShowForm = Callable[[QWidget | None], None]


def offer_cut(document: MapDocument, views: EditorViews, show_form: ShowForm) -> None:
    """Show how the selected sectors would be cut up, and wait for the master's word."""

    def close() -> None:
        show_form(None)
        views.map.setFocus()

    if views.map.isHidden():
        views.arrange("both")
    views.map.frame(document.selection)
    form = CutForm(document, close=close)
    form.sketched.connect(views.map.sketch)
    document.notified.emit("", "")
    show_form(form)
    form.count.setFocus()
    form.count.selectAll()


def offer_paste(
    document: MapDocument, theme: Theme, show_form: ShowForm, focused_after: QWidget, plan: PastePlan
) -> None:
    """Show what a paste would do, and wait for the master's word. One cell is put in as if it were typed."""

    def close() -> None:
        show_form(None)
        focused_after.setFocus()

    def paste() -> None:
        close()
        document.edit(_("Paste"), lambda _map: (plan.new_map, plan.new_codes))

    if plan.is_like_typing:
        paste()
    elif plan.parts:
        document.notified.emit("", "")
        preview = PastePreview(plan, theme, paste=paste, cancel=close)
        show_form(preview)
        preview.setFocus()
    else:
        close()
        document.notified.emit("\n".join([_("The paste changes nothing."), *plan.remarks]), "")
