"""The panel for the selected sectors. With none selected, it shows what is still to be done to the whole map."""

from functools import partial

from PySide6.QtWidgets import QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _, ngettext
from voevoda.map_editor.commands import suggest_codes
from voevoda.map_editor.document import MapDocument
from voevoda.map_editor.panels.naming import NamingBox
from voevoda.map_editor.panels.sector_form import SectorForm
from voevoda.maps.edit import attributes
from voevoda.maps.edit.seas import MOST_SEAS, add_sea, needs_sea, suggested_sea_count
from voevoda.maps.model.board import border
from voevoda.maps.model.editable_map import EditableMap
from voevoda.ui.fields import number_box
from voevoda.ui.page import Link, Styled, TextPage
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, label, row, widget_of

_LONGEST_TITLE = 70
_MOST_CODES_LISTED = 200
_MOST_LINKS_LISTED = 100


class SectorPanel(QWidget):
    """Shows the selection's form and links. Its buttons act on the selection or, with none, on the whole map."""

    def __init__(self, document: MapDocument, theme: Theme) -> None:
        super().__init__()
        self._document = document
        self._shown_state: tuple[object, ...] = ()
        self._sector_count: int | None = None  # when a number of seas was last suggested

        self._title = label(role="heading")
        self.form = SectorForm(document)
        self.naming = NamingBox(document, self.form.name_field)
        self._page = TextPage(theme)
        self._sea_count = number_box(1, MOST_SEAS, 12)
        self._sea_count.setToolTip(_("Sea sectors"))
        self._sea_row = widget_of(row(button(_("Put a sea around the land"), self._add_sea), self._sea_count, None))
        self._codes_button = button(_("Suggest codes"), self._suggest_codes, "small")
        self._labels_button = button(_("Put labels back"), self._reset_labels, "small")
        buttons = row(self._codes_button, self._labels_button, None)
        self.setLayout(column(self._title, self.form, self._page, self.naming, self._sea_row, buttons))

    def _add_sea(self) -> None:
        def edit(map_: EditableMap) -> EditableMap:
            map_with_sea, _new_sectors = add_sea(map_, self._sea_count.value())
            return map_with_sea

        self._document.edit(_("Sea"), edit)

    def _suggest_codes(self) -> None:
        suggest_codes(self._document, self._document.selection or self._document.editable_map.sectors)

    def _reset_labels(self) -> None:
        selection = set(self._document.selection)
        kept_labels = {}
        if selection:
            kept_labels = {
                code: place for code, place in self._document.editable_map.labels.items() if code not in selection
            }
        self._document.edit(_("Put labels back"), partial(attributes.with_labels, labels=kept_labels))

    def refresh(self) -> None:
        """Show the document as it now is."""
        map_ = self._document.editable_map
        selection = self._document.selection
        # The guide goes through every sector, so it is not written again after an edit that only moves a border.
        state = (map_.sectors, map_.provinces, len(map_.labels), selection)
        is_unchanged = state == self._shown_state
        self._shown_state = state
        if is_unchanged and not selection:
            return

        self.form.setVisible(bool(selection))
        self.naming.refresh()
        self._refresh_buttons(map_)
        with self._page as page:
            if not selection:
                self._title.setText(_("From here to a game"))
                self._write_guide(page)
            elif len(selection) > 1:
                self._title.setText(ngettext("{n} sector chosen", "{n} sectors chosen", len(selection)))
                self._write_selection(page)
            else:
                code = selection[0]
                self._title.setText(f"{code} {map_.sectors[code].name}"[:_LONGEST_TITLE])
                self._write_links(page, code)
        if selection:
            self.form.refresh()

    def _refresh_buttons(self, map_: EditableMap) -> None:
        codes = self._document.selection or map_.sectors
        self._sea_row.setVisible(needs_sea(map_))
        self._codes_button.setVisible(not map_.fixed_codes.issuperset(codes))
        self._labels_button.setVisible(not map_.is_graph and not map_.labels.keys().isdisjoint(codes))
        if self._sector_count != len(map_.sectors):
            self._sector_count = len(map_.sectors)
            self._sea_count.setValue(suggested_sea_count(map_))

    def _write_guide(self, page: TextPage) -> None:
        """List the steps from an empty sheet to a game, and tick those that are done."""
        map_ = self._document.editable_map
        counties = [sector for sector in map_.sectors.values() if not sector.sea]
        has_land = len(counties) > 1
        has_sea = len(counties) < len(map_.sectors)
        has_provinces = any(county.province for county in counties)
        has_capitals = 0 < len(map_.capitals) == len(map_.provinces)
        has_names = bool(counties) and all(county.name for county in counties)
        steps = (
            (has_land, _("Draw the land with County. It is quickest to draw its coast, and then cut it into parts.")),
            (has_sea, _("Draw sea sectors, or put a sea around the land. Fleets need one.")),
            (has_provinces, _("Paint the counties into Provinces.")),
            (has_capitals, _("Give each province a capital.")),
            (has_names, _("Name the sectors, one by one or in the Table.")),
        )
        for is_done, text in steps:
            page.line(Styled("✓ " + text, "faint") if is_done else "→ " + text, gap=8)
        if self._document.in_campaign:
            page.line("→ " + _("Look through the Checks, and apply the map to the campaign."))
        else:
            page.line("→ " + _("Look through the Checks, and start a campaign."))

    def _write_selection(self, page: TextPage) -> None:
        selection = self._document.selection
        codes = ", ".join(selection[:_MOST_CODES_LISTED])
        if len(selection) > _MOST_CODES_LISTED:
            codes += "…"
        page.line(codes)
        page.line(Styled(_("A merged sector keeps the code and the facts of the first."), "faint"))

    def _write_links(self, page: TextPage, code: str) -> None:
        """List a sector's links, the blocked ones too."""
        map_ = self._document.editable_map
        fords = [ford for ford in map_.fords if code in ford]
        links = {*map_.mesh.links_of(code), *fords}
        page.heading(_("Links"))
        if not links:
            page.line(Styled(_("None. Make one with the Links tool."), "faint"))
        neighbours = in_code_order(second if first == code else first for first, second in links)
        for neighbour in neighbours[:_MOST_LINKS_LISTED]:
            self._write_link(page, code, neighbour)

    def _write_link(self, page: TextPage, code: str, neighbour: str) -> None:
        document = self._document
        map_ = document.editable_map
        link = border(code, neighbour)
        if link in map_.barriers:
            note = _("blocked")
            action = _("open")
        elif link in map_.mesh.borders:
            note = ""
            action = _("block")
        else:
            note = "" if map_.is_graph else _("ford")
            action = _("remove")
        toggle_link = partial(attributes.toggle_link, ones=[code], others=[neighbour])
        page.line(
            Link(neighbour, partial(document.select, [neighbour])),
            f" {map_.sectors[neighbour].name}",
            Styled(f" ({note})" if note else "", "warning"),
            " · ",
            Link(action, partial(document.edit, _("Link"), toggle_link)),
        )
