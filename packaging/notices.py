"""Gathers the licence of everything that a package holds, into its folder `licences`."""

import json
import platform
import re
import shutil
import sys
import sysconfig
import zipfile
from collections.abc import Iterable
from importlib.metadata import Distribution, PathDistribution, distributions
from pathlib import Path

from workshop import HERE, ROOT, VERSION, BuildError, run

LICENCE_FILE = re.compile(r"\.dist-info/(?:licenses/(.+)|((?:LICEN[CS]E|COPYING|NOTICE|AUTHORS)[^/]*))$")
QT = ("pyside6_essentials", "shiboken6")  # their wheels hold no licence text
HEADING = """\
Voevoda is under the MIT licence. What comes with it is listed here, each with the folder that holds its licence.
Qt and PySide6 are under the LGPL: see Qt/NOTE.txt. So are GEOS (with shapely) and libquadmath (with numpy and scipy),
which are separate shared libraries too, and may be replaced in the same way.
So are libheif and libde265 (with pi_heif) and, where it is packed, FFmpeg (with OpenCV): see Pictures/NOTE.txt.

«Воевода» распространяется по лицензии MIT. Ниже перечислено всё, что идёт вместе с ней, и папки с лицензиями.
О Qt и PySide6 (LGPL) рассказано в Qt/NOTE.txt. По LGPL идут и GEOS (с shapely) и libquadmath (с numpy и scipy),
а также libheif и libde265 (с pi_heif) и FFmpeg (с OpenCV), если он есть в пакете: см. Pictures/NOTE.txt.

"""


class Notices:
    def __init__(self, package: Path) -> None:
        self.folder = package / "licences"
        self.listed: dict[str, str] = {}
        shutil.copyfile(ROOT / "LICENSE", package / "LICENSE.txt")
        for name in ("Qt", "Pictures"):
            shutil.copytree(HERE / "licences" / name, self.folder / name)
        self.add(f"Voevoda {VERSION}", "Voevoda", {"LICENSE.txt": (ROOT / "LICENSE").read_bytes()})
        self.add("Inter, the font", "Inter", {"LICENSE.txt": (ROOT / "resources/fonts/LICENSE.txt").read_bytes()})
        self.add("Lucide, the icons", "Lucide", {"LICENSE.txt": (ROOT / "resources/icons/LICENSE.txt").read_bytes()})

    def add(self, title: str, place: str, texts: dict[str, bytes]) -> None:
        if not texts:
            raise BuildError(f"{title} has no licence text, so it cannot be shipped.")
        self.listed[title] = place
        for name, text in texts.items():
            (self.folder / place / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / place / name).write_bytes(text)

    def add_library(self, library: Distribution) -> None:
        title = f"{library.name} {library.version}"
        if _holds_ffmpeg_under_gpl(library):
            raise BuildError(f"{title} holds an FFmpeg that is under the GPL, so it cannot be shipped.")
        if library.name.lower() in QT:
            self.listed[title] = "Qt"
        elif library.name != "voevoda":
            files = ((LICENCE_FILE.search(file.as_posix()), file) for file in library.files or ())
            self.add(title, library.name, {found[1] or found[2]: file.read_binary() for found, file in files if found})

    def add_python(self) -> None:
        places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
        files = [*(place / "LICENSE.txt" for place in places), *(HERE / "licences/Python").iterdir()]
        texts = {file.name: file.read_bytes() for file in files if file.exists()}
        self.add(f"Python {platform.python_version()}", "Python", texts)

    def add_conda_packages(self, files: set[Path]) -> None:
        """Add the licence of each conda package that any of these files is from. A plain Python has none."""
        prefix = Path(sys.base_prefix).resolve()
        for record in prefix.glob("conda-meta/*.json"):
            package = json.loads(record.read_bytes())
            if package["name"] != "python" and any(prefix / name in files for name in package["files"]):
                licences = Path(package["extracted_package_dir"], "info/licenses")
                texts = {text.name: text.read_bytes() for text in licences.rglob("*") if text.is_file()}
                if package.get("license") == "blessing":  # which is SQLite's word for having no licence
                    texts["NOTE.txt"] = b"SQLite is in the public domain.\n"
                self.add(f"{package['name']} {package['version']}", package["name"], texts)

    def add_system_library(self, file: Path) -> None:
        if not shutil.which("dpkg-query"):
            print(f"Add the licence of {file} to {self.folder} yourself.", file=sys.stderr)
            self.listed[file.name] = "(its licence was not found)"
            return
        # By the path's end, since dpkg may know /usr/lib as /lib.
        package = run("dpkg-query", "--search", "*/" + "/".join(file.resolve().parts[-2:])).partition(":")[0]
        text = Path("/usr/share/doc", package, "copyright").read_bytes()
        cited = [common for common in Path("/usr/share/common-licenses").iterdir() if bytes(common) in text]
        texts = {"copyright": text} | {common.name: common.read_bytes() for common in cited}
        self.add(f"{file.name}, from {package}", package, texts)

    def write_list(self) -> None:
        lines = (f"{title:<56}{self.listed[title]}\n" for title in sorted(self.listed, key=str.lower))
        (self.folder / "README.txt").write_text(HEADING + "".join(lines), encoding="utf-8")


def _holds_ffmpeg_under_gpl(library: Distribution) -> bool:
    """FFmpeg's licence depends on how it was built, which only the binary tells truly."""
    binaries = (file for file in library.files or () if file.name.startswith(("libavcodec", "opencv_videoio_ffmpeg")))
    return any(b"--enable-gpl" in file.read_binary() for file in binaries)


def for_kit(kit: Path) -> None:
    notices = Notices(kit)
    for wheel in (kit / "wheels").glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            about = next(part for part in zipfile.Path(archive).iterdir() if part.name.endswith(".dist-info"))
            notices.add_library(PathDistribution(about))
    notices.write_list()


def for_folder(folder: Path, sources: Iterable[Path], libraries: Path) -> None:
    """Each file that was packed is traced to a library, to Python, or to a package of the system."""
    notices = Notices(folder)
    notices.add_python()
    untraced = {source.resolve() for source in sources}
    for library in distributions(path=[str(libraries)]):
        files = {Path(file.locate()).resolve() for file in library.files or ()}
        if files & untraced or library.name == "pyinstaller":  # its loader starts the program
            notices.add_library(library)
        untraced -= files
    notices.add_conda_packages(untraced)
    # A Python under /usr shares its prefix with the whole system.
    python = Path(sysconfig.get_path("stdlib") if sys.platform == "linux" else sys.base_prefix).resolve()
    for file in sorted(untraced):
        if not (file.is_relative_to(python) or file.name.startswith(("libpython", "base_library.zip"))):
            notices.add_system_library(file)
    notices.write_list()
