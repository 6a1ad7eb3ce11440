#!/bin/sh
# Run a sweep on a real one-node Slurm, started here on loopback, and check it against a plain sweep.
# Needs root, Debian's slurm-wlm and munge, and sidlab with the slurm extra on the PATH.
set -eu
work=$(mktemp -d)
chmod 755 "$work"
cd "$work"
export SLURM_CONF="$work/slurm.conf"
trap 'kill $(cat "$work"/*.pid) 2>/dev/null; sleep 2; rm -rf "$work"' EXIT

mkdir state spool
cat > slurm.conf <<CONF
ClusterName=sidlab
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
NodeName=one NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=one Default=YES State=UP
CONF
echo CgroupPlugin=cgroup/v1 > cgroup.conf

mungekey --create --keyfile munge.key
munged --force --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munged.pid" \
    --log-file "$work/munged.log" --seed-file "$work/munged.seed"
slurmctld
slurmd -N one
timeout 60 sh -c 'until sinfo --noheader --format %t | grep -qx idle; do sleep 1; done' ||
    { tail ./*.log; exit 1; }

sweep="run -m corpus.speakers=12 systems=[FULL,FRS+RSS] ubm.mixtures=8,16 noise.snr=5,10"
set -f
SIDLAB_CACHE=$work/shared sidlab $sweep hydra/launcher=submitit_slurm output=slurm
SIDLAB_CACHE=$work/alone sidlab $sweep output=plain > /dev/null 2>&1
set +f
cmp slurm/accuracy.csv plain/accuracy.csv
# Two front ends at two mixture counts: four UBMs, however many jobs want them.
test "$(cat slurm/.submitit/*/*.err | grep -c '^ubm: computed')" -eq 4
echo "Slurm gave the same table as a plain sweep, and trained no model twice."
