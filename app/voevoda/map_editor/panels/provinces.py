"""The list of provinces, and the facts of the one to paint with."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QListWidget, QListWidgetItem, QWidget

from voevoda.base.language import _, ngettext
from voevoda.map_editor.document import Document
from voevoda.map_editor.tools.marking import found_province
from voevoda.maps.edit import attributes
from voevoda.maps.edit.sector_table import heading, plain, spelt, translation_of
from voevoda.maps.model.editable_map import Plan
from voevoda.ui.fields import Choice, Line, form, swatch
from voevoda.ui.widgets import button, column, holding, row


class ProvincePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._listed: Plan | None = None
        self.list = QListWidget()
        self.list.currentRowChanged.connect(self._pick)
        self.name, self.translation = Line(self._rename), Line(self._rename)
        self.capital = Choice(lambda code: self._mark(_("Capital"), capital=code or None))
        colours = row(spacing=2)
        for colour in attributes.PROVINCE_COLOURS:
            colours.addWidget(one := button("", partial(self._mark, _("Colour"), colour=colour), "swatch"))
            one.setIcon(swatch(colour))
            one.setAccessibleName(colour)
        colours.addWidget(button(_("Other…"), self._ask_colour, "small"))
        fields = form(
            (heading("name"), self.name), (heading("translation"), self.translation), (_("Capital"), self.capital)
        )
        choose = button(_("Choose its counties"), self._choose_counties, "small")
        self._facts = holding(column(fields, colours, row(choose, button(_("Delete"), self._delete, "small"), None)))
        self._new = button(_("New province"), self._add)
        recolour = button(_("Colour them all"), lambda: document.edit(_("Colour"), attributes.recolour))
        self.setLayout(column(row(self._new, recolour), self.list, self._facts))

    @property
    def _key(self) -> str:
        return self._document.province or ""

    def _add(self) -> None:
        """Of the chosen counties, if there are any."""
        found_province(self._document, list(self._document.chosen))
        self._document.choose(())
        self.name.setFocus()
        self.name.selectAll()

    def _pick(self, number: int) -> None:
        self._document.province = list(self._document.plan.provinces)[number] if number >= 0 else None
        self._document.changed.emit()

    def _mark(self, text: str, **facts: object) -> None:
        if self._key:
            self._document.edit(text, lambda plan: attributes.mark_province(plan, self._key, **facts))

    def _rename(self, _text: str) -> None:
        old = self._document.plan.provinces[self._key].name
        own, translation = plain(self.name.text()), plain(self.translation.text())
        # A new province's name in the other language is only a stand-in.
        translation = "" if own != str(old) and old == attributes.stand_in_name(self._key) else translation
        self._mark(_("Name"), name=spelt(own, translation) or attributes.stand_in_name(self._key))
        self.refresh()

    def _ask_colour(self) -> None:
        colour = QColorDialog.getColor(QColor(self._document.plan.provinces[self._key].colour), self)
        if colour.isValid():
            self._mark(_("Colour"), colour=colour.name())

    def _choose_counties(self) -> None:
        self._document.choose(self._document.plan.counties_of[self._key])

    def _delete(self) -> None:
        self._document.edit(_("Delete"), partial(attributes.delete_province, key=self._key))

    def refresh(self) -> None:
        plan, key = self._document.plan, self._key
        with QSignalBlocker(self.list):
            if plan is not self._listed:
                self._listed, scrolled = plan, self.list.verticalScrollBar().value()
                self.list.clear()
                for one in plan.provinces.values():
                    size = ngettext("{n} county", "{n} counties", len(plan.counties_of[one.id]))
                    self.list.addItem(QListWidgetItem(swatch(one.colour), f"{one.id} · {one.name} · {size}"))
                self.list.verticalScrollBar().setValue(scrolled)
            self.list.setCurrentRow(list(plan.provinces).index(key) if key else -1)
        self._new.setText(_("Province of the chosen") if self._document.chosen else _("New province"))
        self._facts.setVisible(bool(key))
        if province := plan.provinces.get(key):
            self.name.show_text(str(province.name))
            self.translation.show_text(translation_of(province.name))
            counties = {code: f"{code} {plan.sectors[code].name}" for code in plan.counties_of[key]}
            self.capital.offer({"": "—", **counties}, province.capital or "")
