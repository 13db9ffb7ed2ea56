import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields after the command's name, which may hold spaces. */
function stat(pid: number | string): number[] {
  return procFile(pid, 'stat').replace(/.*\) /s, '').split(' ').map(Number);
}

/** CPU time so far of a process and its children, living or ended. Linux only. */
export function cpuMs(pid: number): number {
  const all = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const family = [stat(pid), ...all.map(stat).filter((fields) => fields[1] === pid)];
  return family.flatMap((fields) => fields.slice(11, 15)).reduce((sum, ticks) => sum + ticks * MS_PER_TICK, 0);
}

/** CPU time of the processes that this one started and that have ended. */
export function endedChildrenCpuMs(): number {
  const [user = 0, system = 0] = stat('self').slice(13, 15);
  return (user + system) * MS_PER_TICK;
}

/** Resident memory now (`VmRSS`) or at its peak (`VmHWM`). NaN for a process that has ended. */
export function memoryMb(pid: number, field: 'VmRSS' | 'VmHWM' = 'VmRSS'): number {
  const [, kilobytes] = new RegExp(`${field}:\\s+(\\d+)`).exec(procFile(pid, 'status')) ?? [];
  return (Number(kilobytes) * 1024) / 1e6;
}
