import { fork } from 'node:child_process';
import { once } from 'node:events';
import { onCleanUp } from '../../test/harness/index.js';

type Methods = Record<string, (...args: never[]) => unknown>;

export interface Remote<M extends Methods> {
  pid: number;
  /** One call at a time. */
  call<Name extends keyof M>(name: Name, ...args: Parameters<M[Name]>): Promise<Awaited<ReturnType<M[Name]>>>;
  stop(): void;
}

/** Runs a module in a process of its own. The module must call `expose`. */
export async function startRemote<M extends Methods>(module: URL): Promise<Remote<M>> {
  const child = fork(module, { serialization: 'advanced' });
  const stop = (): void => void child.kill('SIGKILL');
  onCleanUp(stop);
  await once(child, 'message');
  return {
    pid: child.pid ?? 0,
    stop,
    async call(name, ...args) {
      child.send({ name, args });
      const [answer] = await once(child, 'message');
      return answer.result;
    },
  };
}
