"""The master's announcement on the command line."""


def test_an_announcement_is_in_every_report_until_it_is_cleared(cli, game, tmp_path, qapp):
    cli.run("announce", game, "Orders by Friday!")
    cli.run("resolve", game, "--commit")
    cli.run("report", game, "--out", "out", "--format", "txt")
    assert "The master announces: Orders by Friday!" in (tmp_path / "out/1.txt").read_text("utf-8")
    assert "Объявление мастера: Orders by Friday!" in (tmp_path / "out/2.txt").read_text("utf-8")
    assert "Orders by Friday!" in cli.run("announce", game)
    cli.run("announce", game, "--clear")
    assert cli.json("show", game)["announcement"] == ""
