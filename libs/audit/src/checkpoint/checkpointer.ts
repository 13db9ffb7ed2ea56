import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Log, Tasks } from '#platform';
import { toBase64 } from '../tree/hashes.js';
import type { Checkpoint } from './checkpoint.js';
import { ExtendTree } from './extend-tree.js';
import { Notary } from './notary.js';

/** Keeps the checkpoint about a second behind the last event, and writes each one to the log. */
@Injectable()
export class Checkpointer implements OnApplicationBootstrap {
  private lastRefusal: string | null = null;

  constructor(
    private readonly commands: CommandBus,
    private readonly notary: Notary,
    private readonly log: Log,
    tasks: Tasks,
  ) {
    // The last step leaves no event of a stopped service unsigned.
    tasks.add({ name: 'checkpoints', every: 1000, runsAtStop: true, step: (stop) => this.catchUp(stop) });
  }

  onApplicationBootstrap(): void {
    const { key, origin } = this.notary;
    this.log.info(
      { public_key: toBase64(key.publicKey), verifier_key: key.verifierKey(origin) },
      'checkpoints are signed',
    );
  }

  private async catchUp(stop: AbortSignal): Promise<void> {
    let latest: Checkpoint | null = null;
    try {
      do {
        const extension = await this.commands.execute(new ExtendTree());
        if (extension.outcome === 'refused') return this.report(extension.reason);
        if (extension.outcome === 'idle') return;
        this.lastRefusal = null;
        latest = extension.checkpoint;
        if (!extension.behind) return;
      } while (!stop.aborted);
    } finally {
      if (latest) this.log.info({ checkpoint: latest }, 'checkpoint');
    }
  }

  private report(reason: string): void {
    if (reason !== this.lastRefusal) {
      this.log.error({ reason }, 'no more checkpoints are made; run `pdfrelay-webhooks audit verify` to find out more');
    }
    this.lastRefusal = reason;
  }
}
