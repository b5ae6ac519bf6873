#!/bin/sh
# Finishes a proof under Slurm: prove-slurm.sh DIR WORKERS [SBATCH OPTIONS]
#
# A job keeps WORKERS tasks under way, as steps of its allocation. It first submits its successor,
# which goes on after a time limit or a failure, so nothing has to stay logged in. All that a job
# needs is in its arguments, since `--export=NONE` drops variables. The output is in DIR/slurm.log.
set -eu
if [ "${1:-}" = --job ]; then
    script=$2 outflank=$3 is_job=true
    shift 3
else
    script=$(realpath "$0") outflank=$(realpath "$(command -v outflank)") is_job=false
fi
dir=$(realpath "${1:?usage: prove-slurm.sh DIR WORKERS [SBATCH OPTIONS]}")
workers=${2:?usage: prove-slurm.sh DIR WORKERS [SBATCH OPTIONS]}
shift 2

tasks=$("$outflank" prove tasks "$dir")
if [ -z "$tasks" ]; then
    rm -f "$dir/slurm.starts"
    exec "$outflank" prove status "$dir"
fi

submit() {
    after=$1
    shift
    sbatch --parsable --ntasks="$workers" --output="$dir/slurm.log" --open-mode=append "$@" \
        ${after:+"--dependency=afterany:$after"} "$script" --job "$script" "$outflank" "$dir" "$workers" "$@"
}

if ! $is_job; then
    rm -f "$dir/slurm.starts"
    job=$(submit '' "$@")
    echo "job ${job%;*}"
    exit
fi

# Each job notes how many results it found at its start.
results=$(find "$dir/results" -type f ! -name '.*' | wc -l)
echo "$results" >>"$dir/slurm.starts"
if [ "$(grep -cx "$results" "$dir/slurm.starts")" -gt 5 ]; then
    echo "error: five jobs have finished no task" >&2
    exit 1
fi
successor=$(submit "$SLURM_JOB_ID" "$@")

# Without --cpus-per-task, as under --exclusive, the workers on a node share its processors.
crowd=$(echo "$SLURM_TASKS_PER_NODE" | tr , '\n' | sed 's/(.*//' | sort -n | tail -n 1)
threads=${SLURM_CPUS_PER_TASK:-$((SLURM_CPUS_ON_NODE > crowd ? SLURM_CPUS_ON_NODE / crowd : 1))}

"$outflank" prove tasks "$dir" --follow --workers "$workers" |
    xargs -P "$workers" -n 1 sh -c '"$@" >/dev/null || true' - \
        srun --quiet --exact --nodes=1 --ntasks=1 --cpus-per-task="$threads" \
        "$outflank" prove run "$dir" --threads "$threads"
if [ -z "$("$outflank" prove tasks "$dir")" ]; then
    scancel "${successor%;*}"
    rm -f "$dir/slurm.starts"
fi
"$outflank" prove status "$dir"
