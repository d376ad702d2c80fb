"""The user's own places, hotels and legs, from a table or a folder or zip of tables."""

import hashlib
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from triflow_graph.domain.places import Dataset, Leg, Place
from triflow_graph.errors import InputError
from triflow_graph.tools.importers.bad_rows import BadRows
from triflow_graph.tools.importers.csv.cities import Cities
from triflow_graph.tools.importers.csv.rows import build, distinct, sort_rows
from triflow_graph.tools.importers.csv.sheet import TableImport
from triflow_graph.tools.importers.csv.table import read_table
from triflow_graph.tools.pack.writer import ImportReport, PackWriter, Progress, edit_pack, no_progress

_SUFFIXES = (".csv", ".tsv")
_LARGEST_BYTES = 256 * 1024**2


def import_csv(
    source: str | Path,
    pack: str | Path,
    progress: Progress = no_progress,
    city: str | None = None,
    *,
    skip_bad_rows: bool = False,
) -> ImportReport:
    """`city` is for rows that name none. If any row is bad, nothing is added, and the error lists the lines.

    With `skip_bad_rows`, the other rows are added and the report lists those left out.
    Importing a file again replaces what it added before.
    """
    tables = {path: read_table(path.name, raw) for path, raw in _files(Path(source).expanduser())}
    with edit_pack(pack) as writer:
        datasets = {_dataset_id(path, city): table for path, table in tables.items()}
        held = writer.connection.execute("SELECT DISTINCT city, dataset FROM places WHERE lat IS NOT NULL")
        cities = Cities(writer.cities(), {name for name, dataset in held if dataset not in datasets})
        sheets = [TableImport(table, dataset, cities) for dataset, table in datasets.items()]
        kinds = [list(sort_rows(sheet, city)) for sheet in sheets]
        cities.settle(writer.report.notes)
        built = [build(sheet, rows, city, progress) for sheet, rows in zip(sheets, kinds, strict=True)]
        bad, used = _bad_rows(sheets), _cities_in(built)
        if bad and not (skip_bad_rows and used):
            raise bad.refusal(others_are_usable=bool(used))
        if not used:
            raise InputError(f"{source} has a header, but no sight, restaurant, hotel or leg under it.")
        for name, settled in cities.settled.items():
            if name in used:
                writer.add_city(settled)
        bad.tell(writer.report)
        _store(writer, sheets, built)
    return writer.report


def _files(source: Path) -> list[tuple[Path, bytes]]:
    def wanted(name: str) -> bool:
        return name.lower().endswith(_SUFFIXES) and not PurePosixPath(name).name.startswith((".", "~"))

    def limit(size: int) -> None:
        if size > _LARGEST_BYTES:
            raise InputError(f"{source} holds more than the limit of {_LARGEST_BYTES // 1024**2} MiB.")

    try:
        if source.suffix.lower() == ".zip":
            with zipfile.ZipFile(source) as archive:
                entries = [entry for entry in archive.infolist() if wanted(entry.filename)]
                limit(sum(entry.file_size for entry in entries))
                files = [(source / entry.filename.lstrip("/"), archive.read(entry)) for entry in entries]
        else:
            paths = [path for path in sorted(source.iterdir()) if wanted(path.name)] if source.is_dir() else [source]
            limit(sum(path.stat().st_size for path in paths))
            files = [(path, path.read_bytes()) for path in paths]
    except OSError as error:
        raise InputError(f"Cannot read {error.filename or source}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"Cannot read {source}: {error}.") from error
    if not files:
        raise InputError(f"{source} has no .csv or .tsv file.")
    return files


def _dataset_id(path: Path, city: str | None) -> str:
    """Two folders may each have a places.csv, and one must not replace the other."""
    where = f"{path.resolve()}\n{(city or '').casefold()}".encode(errors="replace")
    return f"csv:{path.name}#{hashlib.sha256(where).hexdigest()[:6]}"


def _bad_rows(sheets: list[TableImport]) -> BadRows:
    bad = BadRows()
    for sheet in sheets:
        for line, cause in sorted(sheet.table.faults):
            bad.add(sheet.table.name, line, cause)
    return bad


def _cities_in(built: list[tuple[list[Place], list[Leg]]]) -> set[str]:
    names: set[str] = set()
    for places, legs in built:
        names.update(place.city for place in places)
        names.update(end for leg in legs for end in (leg.origin, leg.destination))
    return names


def _store(writer: PackWriter, sheets: list[TableImport], built: list[tuple[list[Place], list[Leg]]]) -> None:
    report, sql = writer.report, writer.connection.execute
    count = "SELECT (SELECT count(*) FROM places) + (SELECT count(*) FROM legs)"
    before = sql(count).fetchone()[0]
    place_ids: dict[str, list[Place]] = {}
    leg_ids: dict[str, list[Leg]] = {}
    places = list(distinct((place for some, _ in built for place in some), place_ids, report.skipped))
    legs = list(distinct((one for _, some in built for one in some), leg_ids, report.skipped))
    for sheet in sheets:
        writer.begin_dataset(Dataset(id=sheet.dataset, attribution=f"Your file {sheet.table.name}"))
        report.skipped += sheet.skipped
        report.notes += sheet.notes()
    # A file that was moved or renamed still replaces its own rows.
    sql("CREATE TEMP TABLE fresh (id TEXT)")
    writer.connection.executemany(
        "INSERT INTO fresh VALUES (?)", [(row.id,) for rows in (places, legs) for row in rows]
    )
    for table in ("places", "legs"):
        sql(f"DELETE FROM {table} WHERE id IN (SELECT id FROM fresh)")
    if replaced := before - sql(count).fetchone()[0]:
        report.notes.append(f"Replaced {replaced:,} rows of an earlier import.")
    writer.add_places(places)
    writer.add_legs(legs)
    sql(
        "DELETE FROM datasets WHERE id LIKE 'csv:%' "
        "AND id NOT IN (SELECT dataset FROM places UNION SELECT dataset FROM legs)"
    )
