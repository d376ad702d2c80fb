"""Plans or repairs one row. A job carries no label."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

import triflow_graph
from triflow_graph.bench.batch import Options
from triflow_graph.bench.travelplanner.database import open_database
from triflow_graph.bench.travelplanner.naming import Nameable
from triflow_graph.bench.travelplanner.queries import Query
from triflow_graph.bench.travelplanner.records import json_records
from triflow_graph.bench.travelplanner.reference import Reference, read_reference, reference_pack
from triflow_graph.bench.travelplanner.submission import Plan
from triflow_graph.domain.result import Result
from triflow_graph.errors import InputError

PLANNED_AFRESH = "There was no plan that could be repaired, so the trip was planned afresh."


@dataclass(frozen=True)
class Job:
    """`sole` limits the data to `reference`. `start` is a plan to repair."""

    text: str
    sole: bool = False
    reference: Reference | None = None
    start: Plan | None = None


def jobs_for(
    queries: Sequence[Query], sole: bool = False, reference_file: Path | None = None, starts: list[Plan] | None = None
) -> list[Job]:
    if reference_file and not sole:
        raise InputError("--reference is for --mode sole-planning.")
    given = json_records(reference_file) if reference_file else [query.reference for query in queries]
    if len(given) != len(queries):
        raise InputError(f"{reference_file} has {len(given)} lines for {len(queries)} queries.")
    references = [read_reference(information) if sole else None for information in given]
    if sole and not any(references):
        raise InputError(
            "Sole-planning needs reference information: a `reference_information` column, or --reference with "
            "one of the database's *_ref_info.jsonl files."
        )
    return [Job(query.text, sole, references[i], starts[i] if starts else None) for i, query in enumerate(queries)]


def plan_job(job: Job, options: Options) -> Result:
    database = open_database(options["data"])
    with reference_pack(job.reference, database) if job.sole else nullcontext(options["data"]) as data:
        options = {**options, "data": data, "constraints": [Nameable(database)]}
        if job.start:
            with suppress(InputError):  # a plan too garbled to read is no worse than none
                repaired = triflow_graph.check(job.start, request=job.text, fix=True, **options)
                if repaired.ok:
                    return repaired
        result = triflow_graph.plan(job.text, **options)
    if job.start is None:
        return result
    return result.model_copy(update={"assumptions": (*result.assumptions, PLANNED_AFRESH)})
