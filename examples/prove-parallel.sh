#!/bin/sh
# Finishes a proof with GNU parallel: prove-parallel.sh DIR [PARALLEL OPTIONS]
set -eu
dir=${1:?usage: prove-parallel.sh DIR [PARALLEL OPTIONS]}
shift

# The job slots of all hosts together.
# shellcheck disable=SC2016
workers=$(parallel "$@" --dry-run 'slots={= $_ = $Global::max_jobs_running =}' ::: 1 |
    sed -n 's/.*slots=\([0-9][0-9]*\).*/\1/p' | head -n 1)

# A task that fails or is killed is offered again.
outflank prove tasks "$dir" --follow --workers "$workers" |
    parallel "$@" --quote outflank prove run "$dir" {} --threads 1 >/dev/null || true
outflank prove status "$dir"
[ -z "$(outflank prove tasks "$dir")" ]
