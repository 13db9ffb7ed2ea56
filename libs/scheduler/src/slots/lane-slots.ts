import { Injectable } from '@nestjs/common';
import { Settings } from '#platform';
import type { Lane } from '../lane.js';
import { Slots } from './slots.js';

/** This process's slots, on the real clock. */
@Injectable()
export class LaneSlots extends Slots<Lane> {
  constructor(settings: Settings) {
    const { dispatchConcurrency: total, destinationConcurrency: perDestination, requestTimeoutMs } = settings;
    super({ total, perDestination, timeoutMs: requestTimeoutMs }, () => performance.now());
  }
}
