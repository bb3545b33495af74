"""Help and usage errors in the user's language, which click gives only in English."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from voevoda.base.errors import excerpt, with_nearest
from voevoda.base.language import LANGUAGES, _

# click's own checks of a path speak only English, and would make a missing file a usage error.
PATH = click.Path(path_type=Path, readable=False)
GAME = click.argument("game", type=PATH)

PAPERS = ("a4", "letter")
CITY_MODES = ("compact", "scattered")


def json_option() -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Return the `--json` flag, with its help in the language in use."""
    return click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for scripts."))


def chosen_language(arguments: Sequence[str]) -> str | None:
    """`--lang` is looked for before parsing, since the help is built in that language."""
    chosen = None
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if word == "--":
            break
        if word == "--lang" or word.startswith("--lang="):
            chosen = word.partition("=")[2] or following
    return chosen if chosen in LANGUAGES else None


class Command(click.Command):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        language = click.Choice(list(LANGUAGES))
        self.params.append(click.Option(["--lang"], type=language, expose_value=False, help=_("The language to use.")))

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.help = _("Show this help.")
        return option

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), prefix=_("Usage:") + " ")

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Options")):
            options = (one for one in self.get_params(ctx) if isinstance(one, click.Option))
            formatter.write_dl([(_spelling(option, ctx), option.help or "") for option in options])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.allow_extra_args = True
        try:
            extra = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            raise
        if extra and not isinstance(self, click.Group):
            raise click.UsageError(_("Too many words: {words}.", words=excerpt(" ".join(extra))), ctx)
        return extra


class Group(Command, click.Group):
    command_class = Command

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        self.format_help_text(ctx, formatter)
        self.format_options(ctx, formatter)
        with formatter.section(_("Commands")):
            formatter.write_dl([(name, command.help or "") for name, command in self.commands.items()])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A first word that is no command may be a campaign file to open."""
        word = args[0]
        if word in self.commands:
            return word, self.commands[word], args[1:]
        if "open" not in self.commands or not ("." in word or "/" in word or "\\" in word):
            cause = _("There is no command “{word}”.", word=excerpt(word))
            raise click.UsageError(with_nearest(cause, word, self.commands), ctx)
        return "open", self.commands["open"], args


Group.group_class = Group


class Percentage(click.ParamType[float]):
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            return float(str(value).removesuffix("%").replace(",", "."))
        except ValueError:
            self.fail("", param, ctx)


class Pair(click.ParamType[tuple[int, int]]):
    """Two whole numbers, such as a cell or a size."""

    name = "pair"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[int, int]:
        if not (found := re.fullmatch(r"([0-9]{1,6}) *[,xх×] *([0-9]{1,6})", str(value).lower())):
            self.fail("", param, ctx)
        return int(found[1]), int(found[2])


def _spelling(option: click.Option, ctx: click.Context) -> str:
    return ", ".join([*option.opts, *option.secondary_opts]) + (
        "" if option.is_flag else f" {option.make_metavar(ctx)}"
    )


def explain_usage_error(error: click.UsageError) -> str:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error.message
    if isinstance(error, click.BadParameter) and (parameter := error.param) and error.ctx:
        is_option = isinstance(parameter, click.Option)
        name = parameter.opts[0] if is_option else parameter.human_readable_name
        if isinstance(error, click.MissingParameter):
            cause = _("{name} is missing.", name=name)
        else:
            cause = _("The value of {name} is wrong. Expected: {form}.", name=name, form=_expected(parameter))
    elif isinstance(error, click.NoSuchOption):
        known = [name for one in error.ctx.command.params for name in one.opts if name[0] == "-"] if error.ctx else []
        cause = with_nearest(_("There is no option {name}.", name=error.option_name), error.option_name, known)
    elif isinstance(error, click.BadOptionUsage):
        cause = _("{name} is used wrongly: its value is missing, or it takes none.", name=error.option_name)
    else:
        cause = error.message
    command = error.ctx.command_path if error.ctx else "voevoda"
    return "\n".join([cause, _("See: {command} --help", command=command)])


def _expected(parameter: click.Parameter) -> str:
    if isinstance(parameter.type, click.Choice):
        return ", ".join(map(str, parameter.type.choices))
    if isinstance(parameter.type, Pair):
        return str(parameter.metavar)
    if isinstance(parameter.type, Percentage):
        return _("a number")
    return _("a whole number") if parameter.type is click.INT else _("a path")
