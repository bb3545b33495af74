"""Admitting states by their players' applications."""

import base64
import io
from email.message import EmailMessage
from pathlib import Path

import pytest
from PIL import Image


def application_with_picture(picture_format, size):
    picture = io.BytesIO()
    colour_mode = "RGB" if picture_format == "JPEG" else "P"
    Image.new("RGB", size, "red").convert(colour_mode).save(picture, picture_format)
    message = EmailMessage()
    message["From"] = "Olga <olga@example.org>"
    message.set_content("Здравствуйте!\nРасселение: вразброс\nСтрана: «Зелёная марка»\n")
    message.add_attachment(picture.getvalue(), "application", "octet-stream", filename=f"gerb.{picture_format}")
    return bytes(message)


@pytest.mark.parametrize(("picture_format", "size"), [("BMP", (80, 80)), ("JPEG", (600, 300)), ("GIF", (20, 20))])
def test_a_late_joiner_applies_with_an_emblem(game, cli, qapp, picture_format, size):
    cli.run("resolve", game, "--commit")
    Path("in.eml").write_bytes(application_with_picture(picture_format, size))
    assert "Зелёная марка (3) · olga@example.org" in cli.run("join", game, "in.eml")
    assert "already has a state" in cli.run("join", game, "in.eml", exit_code=1)
    stored_picture = cli.json("show", game)["states"]["3"]["picture"]
    emblem = Image.open(io.BytesIO(base64.b64decode(stored_picture)))
    assert emblem.size == (80, 80)
    red, *_other_channels = emblem.getpixel((40, 40))
    assert red > 240
    cli.run("report", game, "--out", ".", "--format", "html")
    assert "data:image/png" in Path("3.html").read_text("utf-8")


def test_an_application_is_read_without_its_greeting_and_signature(game, cli):
    text = "Game looks great!\n\nMODE:compact\nCountry: Nova\n\nBob\nLeader of the sales team\nEmail: b@example.org"
    Path("in.txt").write_text(text)
    assert "already has" in cli.run("join", game, "in.txt", "--email", "one@example.org", exit_code=1)
    assert "Nova (3) · new@example.org" in cli.run("join", game, "in.txt", "--email", "new@example.org")
