"""The rank, from the environment that each launcher gives its tasks."""

import pytest

STEP = {"SLURM_STEP_ID": "0", "SLURM_STEP_NUM_TASKS": "8"}


@pytest.mark.parametrize(
    "environment",
    [
        {"OMPI_COMM_WORLD_RANK": "5", "OMPI_COMM_WORLD_SIZE": "8", "SLURM_PROCID": "1", **STEP},
        {"PMIX_RANK": "5", **STEP},
        {"SLURM_PROCID": "5", **STEP},
    ],
    ids=["Open MPI inside Slurm", "PMIx", "srun"],
)
def test_rank_is_in_the_file_and_its_name(engine, environment):
    run = engine.run("true", env=environment)
    process = run.profile_named(f"memmark.out.{run.pid}.rank5").file.process
    assert (process["rank"], process["ranks"]) == ("5", "8")


def test_batch_script_is_not_rank_zero(engine):
    run = engine.run("true", env={"SLURM_PROCID": "0", "SLURM_JOB_ID": "7", "SLURM_NTASKS": "8"})
    assert "rank" not in run.profile.file.process
