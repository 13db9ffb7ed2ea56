import { readdirSync, readFileSync } from 'node:fs';

const MS_PER_TICK = 10;

function stat(pid: number | string): number[] {
  try {
    // The fields after the command's name, which may hold spaces.
    return readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /s, '').split(' ').map(Number);
  } catch {
    return [];
  }
}

/** CPU time so far of a process and its children, living or ended. Linux only. */
export function cpuMs(pid: number): number {
  const all = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const family = [stat(pid), ...all.map(stat).filter((fields) => fields[1] === pid)];
  return family.flatMap((fields) => fields.slice(11, 15)).reduce((sum, ticks) => sum + ticks * MS_PER_TICK, 0);
}

/** Resident memory now (`VmRSS`) or at its peak (`VmHWM`). */
export function memoryMb(pid: number, field: 'VmRSS' | 'VmHWM' = 'VmRSS'): number {
  const [, kilobytes] = new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8')) ?? [];
  return (Number(kilobytes) * 1024) / 1e6;
}
