"""The second pass: the author's macros are expanded, and what is declared takes effect."""

import posixpath
import re
from functools import partial

from notes2cards.model.errors import MAX_INCLUDE_DEPTH, UserError
from notes2cards.model.findings import Diagnostic
from notes2cards.model.mapped import MappedText
from notes2cards.model.resolver import ReadOptions, Resolver
from notes2cards.model.source import Source
from notes2cards.readers.conflicts import resolve_conflicts
from notes2cards.readers.latex import diagrams
from notes2cards.readers.latex.commands import COMMANDS
from notes2cards.readers.latex.declarations import DECLARATIONS, choose_language
from notes2cards.readers.latex.documents import INCLUSION, included_file, text_of
from notes2cards.readers.latex.environments import is_standard
from notes2cards.readers.latex.inherited import definitions_in
from notes2cards.readers.latex.malformed_formulas import remove_malformed_formulas
from notes2cards.readers.latex.options import split_list
from notes2cards.readers.latex.package_options import OPTION_COMMANDS, PackageOptions
from notes2cards.readers.latex.setting import Setting, StatementType
from notes2cards.readers.latex.wrappers import as_statement
from notes2cards.tex.annotations import PACKAGE_ANNOTATIONS
from notes2cards.tex.definitions import NAME
from notes2cards.tex.expansion import expand
from notes2cards.tex.internals import is_opaque
from notes2cards.tex.macros import Call, Macro, TexMacro, arguments_at, names
from notes2cards.tex.scan import Argument

INCLUDERS = names(
    """
        input include subfile subfileinclude includestandalone InputIfFileExists import
        subimport inputfrom subinputfrom includefrom subincludefrom
        """
)
_LOADERS = {
    "usepackage": ".sty", "RequirePackage": ".sty", "usetheme": ".sty", "documentclass": ".cls",
    "LoadClass": ".cls", "LoadClassWithOptions": ".cls",
}  # fmt: skip
_BUILT_IN = names(
    """
    amsmath amssymb amsthm mathtools thmtools ntheorem physics siunitx braket bm bbm dsfont mhchem
    stmaryrd cancel tikz tikz-cd xy tcolorbox mdframed enumitem enumerate hyperref cleveref xcolor
    graphicx etoolbox xparse ifthen environ comment algorithm algorithmic algorithm2e algpseudocode
    listings booktabs multirow ulem soul cloze csquotes nicefrac bussproofs import subfiles beamer
    todonotes pdfcomment fixme changes trackchanges easyReview censor
    """
)
"""We know what these mean, so a copy in the project is not read."""
_LINK = re.compile(r"[\w./-]{1,200}\.(?:tex|sty|cls)\s*")
_SWITCHES_FONT = re.compile(r"\\(?:bf|it|em|sl|sc|tt)(?:series|shape|family)?\b")


class Expander:
    """Expands texts one after another, and keeps what they declare in a `Setting`."""

    def __init__(self, setting: Setting, resolver: Resolver, options: ReadOptions) -> None:
        self.setting = setting
        self.resolver = resolver
        self.options = options
        self.diagnostics: list[Diagnostic] = []
        self.missing: list[str] = []
        """Files that the preamble names, and that are not in the project."""
        self._open: list[str] = []
        self._in_preamble = False
        self._package_options = PackageOptions()

    def learn(self, source: Source) -> None:
        """Read a preamble, whose text is of no further use."""
        if len(self._open) > MAX_INCLUDE_DEPTH:
            self._report_depth(source)
            return
        source = resolve_conflicts(source, [])
        outer, self._in_preamble = self._in_preamble, True
        reported = len(self.diagnostics)
        self.expand(MappedText.of(source))
        del self.diagnostics[reported:]
        self._in_preamble = outer

    def expand(self, tex: MappedText) -> MappedText:
        self._open.append(tex.path)
        tex = self.setting.screen(tex)
        if not self._in_preamble:
            tex = remove_malformed_formulas(tex, self.diagnostics)
        result = expand(tex, self.setting.macros, self.diagnostics, self._find)
        self._open.pop()
        return result

    def _report_depth(self, source: Source) -> None:
        message = f"{source.path} includes itself, or passes the limit of {MAX_INCLUDE_DEPTH} files"
        self.setting.troubles += (("include-limit", message),)

    def _find(self, name: str) -> Macro | None:
        macro = self.setting.macros.own.get(name)
        if macro is not None and name[-1] == "}":
            return self._environment(name, macro)
        if macro is not None and not self._is_typesetting(name, macro):
            return macro
        if name not in _SPECIAL:
            return self.setting.annotations.get(name)
        if name in OPTION_COMMANDS:
            return partial(self._package_options.carry_out, name)
        if name in diagrams.OPENERS:
            return partial(_left_alone, self.setting, name)
        if name in INCLUDERS:
            return partial(self._include, name)
        return partial(self._declare, name)

    def _is_typesetting(self, name: str, macro: Macro) -> bool:
        """Whether this is how a class or a package implements a command that we know."""
        if name in _SPECIAL:
            return "@" in getattr(macro, "body", "@") or name in diagrams.OPENERS
        if name not in COMMANDS and name not in self.setting.annotations and name.isalpha():
            return False
        return "@" in getattr(macro, "body", "") or is_opaque(macro, self.setting.macros)

    def _environment(self, name: str, macro: Macro) -> Macro | None:
        environment = name[name.find("{") + 1 : -1]
        opening = self.setting.macros.own.get(f"begin{{{environment}}}")
        if not isinstance(opening, TexMacro):
            return macro
        if "@" in opening.body and is_standard(environment):
            return None
        statement = as_statement(self.setting, environment, opening)
        if statement is None and environment.lower() in self.options.kinds:
            statement = StatementType(environment.capitalize())
        if statement or environment in self.setting.screen.code:
            if statement:
                self.setting.statements[environment] = statement
            for end in ("begin", "end"):
                self.setting.macros.own.pop(f"{end}{{{environment}}}", None)
            return None
        return partial(_grouped, macro, name[0]) if _SWITCHES_FONT.search(opening.body) else macro

    def _declare(self, name: str, text: str, position: int) -> Call | None:
        specification = "O{} m o" if name in _LOADERS else _SPECIFICATIONS[name]
        taken = arguments_at(specification, text, position)
        if taken is None:
            return None
        arguments, end = taken
        if name in _LOADERS:
            self._load(_LOADERS[name], *arguments[:2])
        elif name in DECLARATIONS:
            DECLARATIONS[name][1](self.setting, *arguments)
        else:
            self.setting.add_for_drawing("\\" + name + text[position:end])
        return Call("", (), end)

    def _load(self, suffix: str, options: str, packages: str) -> None:
        for name in split_list(packages):
            if suffix == ".cls":
                self.setting.document_class = name
            if suffix == ".cls" or name == "babel":
                choose_language(self.setting, options)
            elif name in ("ngerman", "german", "polski"):
                choose_language(self.setting, name)
            self.setting.add_annotations(PACKAGE_ANNOTATIONS.get(name, {}))
            path = self._package(name + suffix)
            if suffix == ".sty":
                self.setting.add_for_drawing(rf"\usepackage[{options}]{{{name}}}")
            if path and path not in self._open and posixpath.basename(name) not in _BUILT_IN:
                outer, self._package_options = self._package_options, PackageOptions(options)
                self._learn_file(path)
                self._package_options = outer

    def _package(self, name: str) -> str | None:
        """A package beside the document, else one that TEXINPUTS would find in the project."""
        paths = (posixpath.join(folder, name) for folder in self._folders())
        found = next(filter(None, map(self.resolver.find, paths)), None)
        return found or next(iter(self.resolver.named(posixpath.basename(name))), None)

    def _folders(self) -> tuple[str, ...]:
        return (*self.setting.folders, *map(posixpath.dirname, reversed(self._open)))

    def _include(self, name: str, text: str, position: int) -> Call | None:
        use = INCLUSION.match(text, position - len(name) - 1)
        if use is None:
            return None
        written = NAME.sub(self._spelled, use[0][len(name) + 1 :])
        if written != use[0][len(name) + 1 :]:
            return Call(f"\\{name}#1", (written,), use.end())
        path = included_file(self.resolver, use, *self._folders())
        if path is None:
            if (
                self._in_preamble
                and name != "InputIfFileExists"
                and self._open[-1].endswith(".tex")
            ):
                self.missing.append(use["braced"] or use["bare"] or "")
        elif self._in_preamble:
            self._learn_file(path)
        elif definitions := self.resolver.fact(definitions_in, path):
            self._learn_once(Source(path, definitions))
        return Call("#1", (Argument(use.start(), use.end(), use.end()),), use.end(), final=True)

    def _spelled(self, command: re.Match[str]) -> str:
        r"""The folder that a macro holds, as in `\input{\common/header}`."""
        macro = self.setting.macros.own.get(command[1])
        return macro.body if isinstance(macro, TexMacro) and not macro.parameters else command[0]

    def _learn_file(self, path: str) -> None:
        try:
            source = self.resolver.read(path)
        except UserError as error:
            self.setting.troubles += (("unreadable-file", str(error)),)
            return
        if source is None:
            return
        # Where Git cannot make a symlink, it leaves a file that holds the target's path.
        linked = _LINK.fullmatch(source.text) and self.resolver.find(
            posixpath.join(posixpath.dirname(path), source.text.strip())
        )
        self._learn_once(Source(linked, text_of(self.resolver, linked)) if linked else source)

    def _learn_once(self, source: Source) -> None:
        # Files that each include the next twice would otherwise cost 2^16 readings.
        if source.path in self._open:
            self._report_depth(source)
        elif source.path not in self.setting.loaded:
            self.setting.loaded.add(source.path)
            self.learn(source)


def _grouped(macro: Macro, side: str, text: str, position: int) -> Call | None:
    """A font that an environment switches on ends with it."""
    call = macro(text, position)
    template = r"\begingroup {}" if side == "b" else r"{}\endgroup "
    return call and call._replace(body=template.format(call.body))


def _left_alone(setting: Setting, name: str, text: str, position: int) -> Call | None:
    """TeX itself will expand the macros of a diagram."""
    end = diagrams.end_of(name, text, position)
    if end is None:
        return None
    diagrams.remember(name, f"\\{name}{text[position:end]}", setting)
    return Call(f"\\{name}#1", (Argument(position, end, end),), end, final=True)


_SPECIFICATIONS = {
    **{name: specification for name, (specification, _) in DECLARATIONS.items()},
    **diagrams.SETTINGS,
}
_SPECIAL = frozenset().union(
    _SPECIFICATIONS, _LOADERS, INCLUDERS, OPTION_COMMANDS, diagrams.OPENERS
)
