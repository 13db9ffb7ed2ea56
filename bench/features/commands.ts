import { Service } from '../stage/service.js';
import { memoryMb } from '../stage/usage.js';
import { accountsNamed, batches, secretOf } from '../stage/workload.js';
import { command, type Feature } from './feature.js';

const asLines = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** One for each way in which a command starts: with nothing, with the client, and with the server's own rules. */
const STARTS: [string[], string?][] = [
  [['--version']],
  [['status']],
  [['publish', '--check'], asLines([...batches(['a'], 'a', 1)].flat())],
];

export const COMMANDS: Feature[] = [
  {
    name: 'start to ready',
    size: null,
    prepare:
      ({ databaseUrl }) =>
      async () => {
        const service = await Service.start({ DATABASE_URL: databaseUrl });
        await service.request('GET', '/health/ready');
        const peakMb = memoryMb(service.pid, 'VmHWM');
        await service.stop('SIGKILL');
        return peakMb;
      },
  },
  ...STARTS.map(([args, input]): Feature => ({
    name: `\`${args.join(' ')}\``,
    size: null,
    prepare: (scene) => () => command(scene, args, input),
  })),
  {
    name: '`accounts import`',
    size: [100, 'accounts'],
    prepare(scene, size, prefix) {
      const accounts = accountsNamed(prefix, size).map((account_id) => ({
        account_id,
        secret: secretOf(account_id),
        endpoints: [{ url: `${scene.stage.origin}/ok/${account_id}` }],
      }));
      return () => command(scene, ['accounts', 'import', '-'], asLines(accounts));
    },
  },
  {
    name: '`publish`',
    size: [1000, 'messages'],
    prepare(scene, size, account) {
      const input = asLines([...batches([account], account, size)].flat());
      return () => command(scene, ['publish'], input);
    },
  },
];
