"""The facts of the chosen sectors. With none chosen, what can be done to the whole map."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from voevoda.base.codes import in_code_order
from voevoda.base.language import _, ngettext
from voevoda.map_editor.document import Document
from voevoda.map_editor.tools.tool import delete_chosen, merge_chosen
from voevoda.maps.edit import attributes, reshape
from voevoda.maps.edit.seas import MOST_SEAS, add_sea, usual_seas, wants_sea
from voevoda.maps.edit.sector_codes import recode, suggested_codes
from voevoda.maps.edit.sector_table import Cell, Column, heading, text_of
from voevoda.maps.model.board import border
from voevoda.maps.model.editable_map import Plan
from voevoda.maps.model.shapes import polygons_of
from voevoda.ui.fields import Choice, Line, form, number
from voevoda.ui.page import Link, Page, Toned
from voevoda.ui.theme import Theme
from voevoda.ui.widgets import button, column, holding, label, row

_TYPED: tuple[Column, ...] = ("code", "name", "translation", "fort", "ruler")


class SectorPanel(QWidget):
    def __init__(self, document: Document, theme: Theme) -> None:
        super().__init__()
        self._document = document
        self.title = label(role="heading")
        self.lines = {one: Line(partial(self._store, one)) for one in _TYPED}
        self.kind = Choice(lambda key: document.mark(_("Terrain"), document.chosen, sea=key == "sea"))
        self.province = Choice(lambda key: document.mark(_("Province"), document.chosen, province=key or None))
        self.capital = QCheckBox(_("Capital of its province"))
        self.capital.clicked.connect(lambda ticked: self._store("capital", "yes" * ticked))
        fields: dict[Column, QWidget] = {**self.lines, "kind": self.kind, "province": self.province}
        order: tuple[Column, ...] = ("code", "name", "translation", "kind", "province", "fort", "ruler")
        self._form = form(*((heading(one), fields[one]) for one in order), ("", self.capital))
        self._merge = button(_("Merge"), partial(merge_chosen, document), "small")
        self._separate = button(_("Part its islands"), self._part_islands, "small")
        self._labels = button(_("Put labels back"), self._reset_labels, "small")
        delete = button(_("Delete"), partial(delete_chosen, document), "small")
        self._facts = holding(column(self._form, row(self._merge, delete, self._separate, None)))
        self.page = Page(theme)
        self.seas = number(1, MOST_SEAS, 12)
        self._sea = holding(row(button(_("Put a sea around the land"), self._add_sea), self.seas, None))
        self.seas.setToolTip(_("Sea sectors"))
        self._codes = button(_("Suggest codes"), self._suggest_codes, "small")
        self.setLayout(column(self.title, self._facts, self.page, self._sea, row(self._codes, self._labels, None)))
        self._counted = -1
        self._shown: tuple[object, ...] = ()

    def _store(self, which: Column, text: str) -> None:
        sectors, chosen = self._document.plan.sectors, self._document.chosen
        codes = [code for code in chosen if which not in ("fort", "ruler") or not sectors[code].sea]
        self._document.fill(heading(which), [Cell(code, which, text) for code in codes])

    def _add_sea(self) -> None:
        self._document.edit(_("Sea"), lambda plan: add_sea(plan, self.seas.value())[0])

    def _part_islands(self) -> None:
        self._document.edit(_("Split"), partial(reshape.separate, code=self._document.chosen[0]))

    def _suggest_codes(self) -> None:
        def change(plan: Plan) -> tuple[Plan, dict[str, str]]:
            codes = suggested_codes(plan, self._document.chosen or plan.sectors)
            return recode(plan, codes), codes

        self._document.edit(_("Suggest codes"), change)

    def _reset_labels(self) -> None:
        chosen = set(self._document.chosen)
        kept = {code: place for code, place in self._document.plan.labels.items() if chosen and code not in chosen}
        self._document.edit(_("Put labels back"), partial(attributes.with_labels, labels=kept))

    def refresh(self) -> None:
        plan, chosen = self._document.plan, self._document.chosen
        shown, self._shown = self._shown, (plan.sectors, plan.provinces, len(plan.labels), chosen)
        if shown == self._shown and not chosen:
            return
        self._facts.setVisible(bool(chosen))
        self._sea.setVisible(wants_sea(plan))
        self._codes.setVisible(not plan.fixed_codes.issuperset(chosen or plan.sectors))
        self._labels.setVisible(not plan.is_graph and not plan.labels.keys().isdisjoint(chosen or plan.sectors))
        if self._counted != len(plan.sectors):
            self._counted = len(plan.sectors)
            self.seas.setValue(usual_seas(plan))
        with self.page as page:
            if not chosen:
                self.title.setText(_("From here to a game"))
                self._guide(page)
            elif chosen[1:]:
                self.title.setText(ngettext("{n} sector chosen", "{n} sectors chosen", len(chosen)))
                page.line(", ".join(chosen[:200]) + "…" * (len(chosen) > 200))
                page.line(Toned(_("A merged sector keeps the code and the facts of the first."), "faint"))
            else:
                self.title.setText(f"{chosen[0]} {plan.sectors[chosen[0]].name}"[:70])
                self._write_links(page, chosen[0])
        if chosen:
            self._fill(plan, chosen)

    def _fill(self, plan: Plan, chosen: tuple[str, ...]) -> None:
        sectors, single = [plan.sectors[code] for code in chosen], len(chosen) == 1
        counties = [one for one in sectors if not one.sea]
        usual = self._document.rules.capital_fort * (chosen[0] in plan.capitals and single)
        for which, line in self.lines.items():
            among = counties if which in ("fort", "ruler") else sectors
            texts = {text_of(plan, one.code, which) for one in among}
            placeholder = _("various") if len(texts) > 1 else str(usual) if which == "fort" else ""
            line.show_text(texts.pop() if len(texts) == 1 else "", placeholder)
            self._form.setRowVisible(line, bool(among) and (single or which != "code"))
        self.lines["code"].setReadOnly(chosen[0] in plan.fixed_codes)
        kinds = {"sea" if one.sea else "land" for one in sectors}
        self.kind.offer({"land": _("land"), "sea": _("sea")}, kinds.pop() if len(kinds) == 1 else None)
        keys = {one.province or "" for one in counties}
        provinces = {key: f"{key} · {one.name}" for key, one in plan.provinces.items()}
        self.province.offer({"": "—", **provinces}, keys.pop() if len(keys) == 1 else None)
        self.capital.setCheckState(Qt.CheckState.Checked if chosen[0] in plan.capitals else Qt.CheckState.Unchecked)
        self._form.setRowVisible(self.province, bool(counties))
        self._form.setRowVisible(self.capital, single and bool(counties))
        self._merge.setVisible(not single)
        self._separate.setVisible(single and not plan.is_graph and len(polygons_of(plan.mesh.shapes[chosen[0]])) > 1)

    def _guide(self, page: Page) -> None:
        plan = self._document.plan
        counties = [one for one in plan.sectors.values() if not one.sea]
        steps = (
            (len(counties) > 1, _("Draw the land with County. It is quickest to draw its coast, and then Split it.")),
            (len(counties) < len(plan.sectors), _("Draw sea sectors, or put a sea around the land. Fleets need one.")),
            (any(one.province for one in counties), _("Paint the counties into Provinces.")),
            (0 < len(plan.capitals) == len(plan.provinces), _("Give each province a capital.")),
            (counties and all(one.name for one in counties), _("Name the sectors, one by one or in the Table.")),
        )
        for done, text in steps:
            page.line(Toned("✓ " + text, "faint") if done else "→ " + text, gap=8)
        if self._document.in_campaign:
            page.line("→ " + _("Look through the Checks, and apply the map to the campaign."))
        else:
            page.line("→ " + _("Look through the Checks, and start a campaign."))

    def _write_links(self, page: Page, code: str) -> None:
        document, plan = self._document, self._document.plan
        links = {*plan.mesh.links_of(code), *(link for link in plan.fords if code in link)}
        page.heading(_("Links"))
        if not links:
            page.line(Toned(_("None. Make one with the Links tool."), "faint"))
        for other in in_code_order(link[link[0] == code] for link in links)[:100]:
            link = border(code, other)
            if link in plan.barriers:
                note, action = _("blocked"), _("open")
            elif link in plan.mesh.borders:
                note, action = "", _("block")
            else:
                note, action = "" if plan.is_graph else _("ford"), _("remove")
            toggle = partial(document.edit, _("Link"), partial(attributes.toggle_link, ones=[code], others=[other]))
            page.line(
                Link(other, partial(document.choose, [other])),
                f" {plan.sectors[other].name}",
                Toned(f" ({note})" if note else "", "warning"),
                " · ",
                Link(action, toggle),
            )
