"""Help and usage errors in the user's language, which click gives only in English."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from voevoda.base.errors import excerpt, with_suggestions
from voevoda.base.language import LANGUAGES, _

# click's own checks of a path speak only English, and would make a missing file a usage error.
PATH = click.Path(path_type=Path, readable=False)
GAME = click.argument("game", type=PATH)

PAPERS = ("a4", "letter")
ROLLS = ("roll58", "roll80")
CITY_MODES = ("compact", "scattered")


def json_option() -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Return the `--json` flag, with its help in the language in use."""
    return click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for scripts."))


class Command(click.Command):
    """A command that takes `--lang`, and gives its help in that language."""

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
            options = [parameter for parameter in self.get_params(ctx) if isinstance(parameter, click.Option)]
            formatter.write_dl([(_spelling(option, ctx), option.help or "") for option in options])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.allow_extra_args = True  # so that they are refused below, in the user's language
        try:
            extra = super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx
            raise
        if extra and not isinstance(self, click.Group):
            raise click.UsageError(_("Too many words: {words}.", words=excerpt(" ".join(extra))), ctx)
        return extra


class Group(Command, click.Group):
    """A group of such commands, which lists them in the order in which they were added."""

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
        """Find the command that the first word names. A word that looks like a path stands for `open`."""
        word = args[0]
        if word in self.commands:
            return word, self.commands[word], args[1:]
        looks_like_path = any(character in word for character in "./\\")
        if "open" not in self.commands or not looks_like_path:
            cause = _("There is no command “{word}”.", word=excerpt(word))
            raise click.UsageError(with_suggestions(cause, word, self.commands), ctx)
        return "open", self.commands["open"], args


Group.group_class = Group


class Percentage(click.ParamType[float]):
    """A number, which may have a decimal comma and a per cent sign."""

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
        pair = re.fullmatch(r"([0-9]{1,6}) *[,xх×] *([0-9]{1,6})", str(value).lower())
        if not pair:
            self.fail("", param, ctx)
        return int(pair[1]), int(pair[2])


def _spelling(option: click.Option, ctx: click.Context) -> str:
    names = ", ".join([*option.opts, *option.secondary_opts])
    return names if option.is_flag else f"{names} {option.make_metavar(ctx)}"


def explain_usage_error(error: click.UsageError) -> str:
    """Return what is wrong with the command line, and where to find help."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error.message
    command = error.ctx.command_path if error.ctx else "voevoda"
    return "\n".join([_cause_of(error), _("See: {command} --help", command=command)])


def _cause_of(error: click.UsageError) -> str:
    if isinstance(error, click.BadParameter) and error.param and error.ctx:
        parameter = error.param
        name = parameter.opts[0] if isinstance(parameter, click.Option) else parameter.human_readable_name
        if isinstance(error, click.MissingParameter):
            return _("{name} is missing.", name=name)
        return _("The value of {name} is wrong. Expected: {form}.", name=name, form=_expected(parameter))
    if isinstance(error, click.NoSuchOption):
        parameters = error.ctx.command.params if error.ctx else []
        known = [name for parameter in parameters for name in parameter.opts if name.startswith("-")]
        return with_suggestions(_("There is no option {name}.", name=error.option_name), error.option_name, known)
    if isinstance(error, click.BadOptionUsage):
        return _("{name} is used wrongly: its value is missing, or it takes none.", name=error.option_name)
    return error.message


def _expected(parameter: click.Parameter) -> str:
    if isinstance(parameter.type, click.Choice):
        return ", ".join(map(str, parameter.type.choices))
    if isinstance(parameter.type, Pair):
        return str(parameter.metavar)
    if isinstance(parameter.type, Percentage):
        return _("a number")
    return _("a whole number") if parameter.type is click.INT else _("a path")
