"""Turns the site on in the real window, and keeps the window running while phones use it."""

from concurrent.futures import ThreadPoolExecutor

import zxingcpp
from PIL import ImageQt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest

from tests.war.site.phones import Phone
from voevoda.war.campaign.entries import Guest
from voevoda.war.ui.site.dialog import SiteDialog


def menu_item(master, *texts):
    """Return the menus' item that has one of these texts."""
    return next(action for action in master.window.findChildren(QAction) if action.text() in texts)


def open_dialog(master):
    menu_item(master, "Phones…", "Телефоны…").trigger()
    master.settle()
    dialog = next(dialog for dialog in master.window.findChildren(SiteDialog) if dialog.isVisible())
    dialog.activateWindow()
    assert QTest.qWaitForWindowActive(dialog)
    return dialog


def turn_on(master, helper="Ira"):
    """Serve on loopback, with a helper and with players' orders, and return the dialog."""
    dialog = open_dialog(master)
    dialog.network.setCurrentIndex(dialog.network.findData("127.0.0.1"))
    dialog.port.setValue(0)
    master.click(dialog.switch_button)
    dialog.takes_orders.setFocus()
    master.press("Space")
    dialog.helper_name.setFocus()
    master.type(f"{helper}\n")
    return dialog


def close_dialog(master, dialog):
    dialog.reject()
    master.window.activateWindow()
    assert QTest.qWaitForWindowActive(master.window)
    master.settle()


def scan_code(master, dialog, name):
    """Find a name in the dialog, and return what a camera reads in its QR code."""
    dialog.filter.setFocus()
    dialog.filter.clear()
    master.type(name)
    (code,) = zxingcpp.read_barcodes(ImageQt.fromqpixmap(dialog.grab()).convert("L"))
    return code.text


def phone_of(master, role, key=""):
    return Phone(master.window.session.site.record.link_of(Guest(role, key)))


def meanwhile(master, work, *arguments, thread=None):
    """Do what a phone does in another thread, and return its result once the window has shown what came in."""
    with ThreadPoolExecutor(1) as own_thread:
        future = (thread or own_thread).submit(work, *arguments)
        master.wait_until(future.done)
    master.wait_until(lambda: not master.window.session.site._arrivals.isActive())
    return future.result()
