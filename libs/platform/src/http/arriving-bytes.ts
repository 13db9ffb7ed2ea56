import type { IncomingMessage } from 'node:http';
import { BadRequestException } from '@nestjs/common';

/** The bytes of a request's body, taken from the socket no further than has been asked for. */
export class ArrivingBytes {
  private chunks: Buffer[] = [];
  private size = 0;
  private most = 0;
  private state: 'arriving' | 'whole' | 'cut short' | 'discarded' = 'arriving';
  private asker?: { resolve: (bytes: Buffer | null) => void; reject: (error: Error) => void };

  constructor(private readonly request: IncomingMessage) {
    if (request.destroyed) this.state = 'cut short';
    request.on('data', (chunk: Buffer) => this.add(chunk));
    request.on('end', () => this.settle('whole'));
    request.on('error', () => this.settle('cut short'));
  }

  /** The whole body, or null as soon as it is known to be longer than `most`. It may then be asked for more. */
  upTo(most: number): Promise<Buffer | null> {
    this.most = most;
    return new Promise((resolve, reject) => {
      this.asker = { resolve, reject };
      this.answer();
    });
  }

  /** Reads and drops what is left: closing now would reset the connection before the caller sees why. */
  discard(): void {
    this.chunks = [];
    this.state = 'discarded';
    this.request.resume();
  }

  private answer(): void {
    if (!this.asker) return;
    if (this.size > this.most) this.asker.resolve(null);
    else if (this.state === 'whole') this.asker.resolve(this.take());
    else if (this.state === 'arriving') this.request.resume();
    else this.asker.reject(new BadRequestException('The connection closed before the body had arrived.'));
  }

  private add(chunk: Buffer): void {
    if (this.state === 'discarded') return;
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size <= this.most) return;
    this.request.pause();
    this.answer();
  }

  private settle(state: 'whole' | 'cut short'): void {
    if (this.state !== 'arriving') return;
    this.state = state;
    this.answer();
  }

  private take(): Buffer {
    const chunks = this.chunks;
    this.chunks = [];
    return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
  }
}
