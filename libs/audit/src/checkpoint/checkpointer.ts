import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { Interval } from '@nestjs/schedule';
import { errorMessage, Log, Routine } from '#platform';
import { toBase64 } from '../tree/hashes.js';
import type { Checkpoint } from './checkpoint.js';
import { ExtendTree } from './extend-tree.js';
import { Notary } from './notary.js';

/** Keeps the checkpoint about a second behind the last event, and writes each one to the log. */
@Injectable()
export class Checkpointer implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly routine: Routine;
  private started = false;
  private lastRefusal: string | null = null;

  constructor(
    private readonly commands: CommandBus,
    private readonly notary: Notary,
    private readonly log: Log,
  ) {
    this.routine = new Routine('checkpoints', log, () => this.catchUp());
  }

  onApplicationBootstrap(): void {
    const { key, origin } = this.notary;
    this.started = true;
    this.log.info(
      { public_key: toBase64(key.publicKey), verifier_key: key.verifierKey(origin) },
      'checkpoints are signed',
    );
  }

  @Interval(1000)
  tick(): void {
    this.routine.tick();
  }

  /** One last step, so that a stopped service leaves no event unsigned. */
  async beforeApplicationShutdown(): Promise<void> {
    await this.routine.stop();
    if (!this.started) return;
    await this.catchUp().catch((error: unknown) => this.log.warn({ cause: errorMessage(error) }, 'no last checkpoint'));
  }

  private async catchUp(): Promise<void> {
    let latest: Checkpoint | null = null;
    try {
      do {
        const extension = await this.commands.execute(new ExtendTree());
        if (extension.outcome === 'refused') return this.report(extension.reason);
        if (extension.outcome === 'idle') return;
        this.lastRefusal = null;
        latest = extension.checkpoint;
        if (!extension.behind) return;
      } while (!this.routine.stopped);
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
