"""Many files as one job."""

import json

from printing import prose, refusal, section, text, write
from profile_builder import Builder, three_phases


def rank_file(folder, rank, data):
    return write(folder, f"memmark.out.{100 + rank}.rank{rank}", data)


def four_ranks(folder, size=4):
    for rank in range(4):
        rank_file(folder, rank, three_phases(2 if rank == 2 else 1, rank=rank, ranks=size).finish())


def test_job_is_ranked_spread_and_ends_with_the_worst_rank(tmp_path):
    four_ranks(tmp_path)
    write(tmp_path, "job.log", b"not a profile")
    report = text("--bytes", tmp_path)
    assert [row[:2] for row in section(report, "Processes")[1:3]] == [
        ["rank 2", "18,200 B"],
        ["rank 0", "9,100 B"],
    ]
    row = ["load", "interval", "4", "4,600 B", "5,750 B", "9,200 B", "rank 2"]
    assert row in section(report, "Each phase's peak")
    assert "rank 2 of 4" in report
    assert "Warning" not in report


def test_missing_dead_empty_and_lacking_ranks_are_named_and_not_averaged(tmp_path):
    four_ranks(tmp_path, size=10)
    rank_file(tmp_path, 4, three_phases(100, rank=4).data())
    rank_file(tmp_path, 5, b"")
    lacking = Builder(rank=6)
    lacking.alloc(1)
    rank_file(tmp_path, 6, lacking.finish())
    report = prose(text(tmp_path))
    assert "Incomplete (killed, or still running), so in no mean: rank 4." in report
    assert "Rank 5 is left out" in report
    assert "no file from ranks 7-9." in report
    assert "Phase 'load' is not in rank 6" in report
    job = json.loads(text("--format=json", tmp_path))["job"]
    (load,) = [phase for phase in job["phases"] if phase["name"] == "load"]
    assert load["peak_B"] == {"min": 4600, "mean": 5750, "max": 9200, "worst": "rank 2"}


def test_wrapper_process_of_a_rank_is_not_in_the_mean(tmp_path):
    four_ranks(tmp_path)
    wrapper = Builder(cmd="sh wrap.sh", rank=0)
    wrapper.alloc(1)
    write(tmp_path, "memmark.out.7.rank0", wrapper.finish())
    assert json.loads(text("--format=json", tmp_path))["job"]["peak_B"]["min"] == 9100


def test_space_that_only_some_ranks_use(tmp_path):
    four_ranks(tmp_path)
    run = three_phases(rank=4)
    run.alloc(77, space="cuda:0")
    rank_file(tmp_path, 4, run.finish())
    assert "Nothing in cuda:0, so in no mean: ranks 0-3." in text("--space=cuda:0", tmp_path)
    processes = json.loads(text("--format=json", "--space=cuda:0", tmp_path))["processes"]
    assert [process["peak"]["bytes"] for process in processes] == [0, 0, 0, 0, 77]
    assert "these files have heap, cuda:0" in refusal("--space=cuda:1", tmp_path)


def test_job_with_no_readable_file_is_refused(tmp_path):
    assert "empty" in refusal(rank_file(tmp_path, 0, b""), rank_file(tmp_path, 1, b""))


def test_launcher_beside_the_ranks_is_in_no_mean(tmp_path):
    four_ranks(tmp_path)
    launcher = Builder(cmd="mpirun -n 4 ./app")
    launcher.alloc(1)
    write(tmp_path, "memmark.out.7", launcher.finish())
    job = json.loads(text("--format=json", tmp_path))["job"]
    assert job["peak_B"] == {"min": 9100, "mean": 5 * 9100 / 4, "max": 18200, "worst": "rank 2"}
    assert job["warnings"] == ["Not a rank, so in no mean: memmark.out.7."]


def test_processes_are_all_averaged_when_none_is_a_rank(tmp_path):
    for scale in (1, 3):
        write(tmp_path, f"memmark.out.{scale}", three_phases(scale).finish())
    job = json.loads(text("--format=json", tmp_path))["job"]
    assert (job["peak_B"]["mean"], job["warnings"]) == (2 * 9100, [])


def test_files_left_by_a_larger_job_are_named(tmp_path):
    four_ranks(tmp_path)
    for rank in range(2):
        rank_file(tmp_path, rank, three_phases(rank=rank, ranks=2).finish())
    warning = "different jobs, and the figures mix them: ranks 0-1 of 2; ranks 2-3 of 4."
    assert warning in prose(text(tmp_path))
