#!/usr/bin/env bash
# with-slurm.sh COMMAND...: runs the command beside a throw-away Slurm cluster of two nodes. Needs root.
#
# The cluster lives in new network, mount and host-name namespaces whose only interface is loopback. Debian's
# packages are unpacked into $SLURM_ROOT on first use, not installed. There are no control groups, so cores
# and memory are scheduled but not enforced, and there is no accounting, so sacct doesn't work.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export SLURM_ROOT=${SLURM_ROOT:-${TMPDIR:-/tmp}/slurm-root}

unpack() {
  mkdir -p "$SLURM_ROOT/debs"
  apt-get -qq update
  (
    cd "$SLURM_ROOT/debs"
    apt-get -qq download libhwloc15 liblua5.1-0 libmunge2 munge slurm-wlm-basic-plugins slurm-client slurmctld slurmd
    for package in *.deb; do dpkg -x "$package" ..; done
  )
  for daemon in slurmctld slurmd slurmstepd; do ln -sf "$daemon-wlm" "$SLURM_ROOT/usr/sbin/$daemon"; done
  touch "$SLURM_ROOT/statelab-ready"
}

if [ -z "${IN_SLURM_NAMESPACE:-}" ]; then
  [ -e "$SLURM_ROOT/statelab-ready" ] || unpack
  exec env IN_SLURM_NAMESPACE=1 unshare --net --mount --uts "$here/with-slurm.sh" "$@"
fi

run=$(mktemp -d)
chmod 755 "$run"
mkdir "$run"/{state,spool-n1,spool-n2}

ip link set lo up
ip addr add 127.0.0.2/8 dev lo # getaddrinfo wants an address other than 127.0.0.1
hostname localhost
{ echo 'hosts: files'; grep -v '^hosts:' /etc/nsswitch.conf; } >"$run/nsswitch.conf"
mount --bind "$run/nsswitch.conf" /etc/nsswitch.conf
mount -t overlay overlay -o "ro,lowerdir=$SLURM_ROOT/usr:/usr" /usr # slurmstepd's place is compiled in
export SLURM_CONF=$run/slurm.conf
sed "s|@RUN@|$run|g" "$here/slurm.conf.in" >"$SLURM_CONF"

daemons=()
start() {
  "$@" >"$run/daemon-${#daemons[@]}.out" 2>&1 &
  daemons=("$!" "${daemons[@]}")
}
stop() {
  timeout 5 scancel --me 2>/dev/null || true
  sleep 1
  for daemon in "${daemons[@]}"; do
    kill "$daemon" 2>/dev/null && wait "$daemon" || true
  done
  umount /etc/nsswitch.conf
  rm -rf "$run"
}
trap stop EXIT

# await TEST...: gives the cluster half a minute to pass it.
await() {
  local end=$((SECONDS + 30))
  until "$@"; do
    ((SECONDS < end)) || { echo 'the cluster did not start' >&2; tail -n 8 "$run"/*.out >&2; exit 1; }
    sleep 0.2
  done
}
both_idle() { [ "$(timeout 2 sinfo -h -t idle -o %D 2>/dev/null)" = 2 ]; }

mungekey -c -k "$run/munge.key"
start munged -F -S "$run/munge.sock" --key-file="$run/munge.key" --pid-file="$run/munged.pid" \
  --seed-file="$run/munged.seed" --origin=127.0.0.1
await test -S "$run/munge.sock"
start slurmctld -D -c
start slurmd -D -N n1
start slurmd -D -N n2
await both_idle
"$@"
