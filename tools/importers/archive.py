"""A folder or a zip of data files, read alike."""

import csv
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import IO

from triflow_graph.errors import InputError
from triflow_graph.limits import MAX_UNPACKED_BYTES
from triflow_graph.tools.pack.writer import Progress, no_progress

_ROWS_BETWEEN_REPORTS = 20_000
_ENCRYPTED = 0x1


class Archive:
    """Files are found by their last name, or by that and their folder's, at any depth and in any letter case."""

    def __init__(self, source: str | Path) -> None:
        self.source = Path(source).expanduser()
        self._zipped = self.source.is_file()
        if self.source.is_dir():
            sizes = {str(path): path.stat().st_size for path in sorted(self.source.rglob("*")) if path.is_file()}
        elif not self.source.exists():
            raise InputError(f"{source} does not exist.")
        else:
            try:
                with zipfile.ZipFile(self.source) as archive:
                    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            except zipfile.BadZipFile as error:
                raise InputError(f"{source} is not a folder or a whole zip file; it may be cut off.") from error
            except OSError as error:
                raise InputError(f"Cannot read {source}: {error.strerror}.") from error
            if any(entry.flag_bits & _ENCRYPTED for entry in entries):
                raise InputError(f"{source} needs a password. Unpack it, and give the folder.")
            sizes = {entry.filename: entry.file_size for entry in entries}
            if sum(sizes.values()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{source} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1024**3} GiB.")
        self._files: dict[str, tuple[str, int]] = {}
        for path in sorted(sizes, key=len):
            parts = PurePosixPath(path.replace("\\", "/").lower()).parts
            for name in (parts[-1], "/".join(parts[-2:])):
                self._files.setdefault(name, (path, sizes[path]))

    def has(self, name: str) -> bool:
        return name.lower() in self._files

    def names_in(self, folder: str, suffix: str) -> list[str]:
        """Of the files in folders of that name, without the hidden ones."""
        inside = (name for name in self._files if name.startswith(f"{folder}/") and "/." not in name)
        return sorted(name for name in inside if name.endswith(suffix))

    def is_empty(self, name: str) -> bool:
        """Whether a file that is there has no bytes."""
        return not self._files[name.lower()][1]

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if not self.has(name):
            raise InputError(f"{self.source} has no {name}.")
        path = self._files[name.lower()][0]
        try:
            if self._zipped:
                with zipfile.ZipFile(self.source) as archive, archive.open(path) as stream:
                    yield stream
            else:
                with Path(path).open("rb") as stream:
                    yield stream
        except UnicodeError as error:
            raise InputError(f"Cannot read {name} in {self.source}: it is not UTF-8 text. Save it as UTF-8.") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, csv.Error, NotImplementedError) as error:
            raise InputError(f"Cannot read {name} in {self.source}: {error}.") from error

    def rows(
        self,
        name: str,
        columns: Sequence[str],
        optional: Sequence[str] = (),
        progress: Progress = no_progress,
        too_wide: Callable[[int, str], None] | None = None,
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each row's line and its cells in the order asked for. Absent `optional` columns are blank.

        A row of the wrong width is refused, unless `too_wide` is given. Then a row may omit its trailing cells, and
        `too_wide` hears the line and the fault of one that has too many, which is passed over.
        """
        with self.open(name) as stream:
            size = self._files[name.lower()][1]
            encoding = json.detect_encoding(stream.read(4))  # these files can be too large to decode whole
            stream.seek(0)
            lines = io.TextIOWrapper(stream, encoding=encoding, newline="")
            if not (first := lines.readline()):
                raise InputError(f"{name} is empty.")
            # A spreadsheet may have saved the file again with another separator.
            separator = max(",;\t", key=first.count)
            padded = f"{separator} " in first
            reader = csv.reader(chain([first], lines), delimiter=separator, skipinitialspace=padded, strict=True)
            header = [cell.strip().lower() for cell in next(reader, [])]
            if missing := [column for column in columns if column.lower() not in header]:
                raise InputError(f"{name} lacks the column {', '.join(map(repr, missing))} in its first line.")
            width = len(header)
            wanted = [header.index(c.lower()) if c.lower() in header else width for c in (*columns, *optional)]
            pick = itemgetter(*wanted) if len(wanted) > 1 else lambda row: (row[wanted[0]],)
            for count, row in enumerate(reader):
                if len(row) != width:
                    if not "".join(row).strip():
                        continue
                    fault = f"{len(row)} cells, not {width}"
                    if too_wide is None:
                        raise InputError(f"{name}, line {reader.line_num}: {fault}. Is the file cut off?")
                    if "".join(row[width:]).strip():
                        too_wide(reader.line_num, f"{fault}. Quote any cell that holds {separator!r}")
                        continue
                    row[:] = (row + [""] * width)[:width]
                if count % _ROWS_BETWEEN_REPORTS == 0:
                    progress(name, stream.tell(), size)
                row.append("")
                yield reader.line_num, pick(row)
            progress(name, size, size)
