import { Injectable } from '@nestjs/common';
import type { Gauge } from 'prom-client';
import { Metrics, Settings } from '#platform';
import type { Lane } from '../lane.js';
import { SocketBudget } from '../socket-budget.js';
import { PARTS } from './destination.js';
import { STANDINGS } from './evidence.js';
import { Slots } from './slots.js';

/** This process's slots, on the real clock, with the gauges that show how they are used. */
@Injectable()
export class LaneSlots extends Slots<Lane> {
  constructor(settings: Settings, sockets: SocketBudget, metrics: Metrics) {
    const { destinationConcurrency: perDestination, requestTimeoutMs } = settings;
    super({ total: sockets.inFlight, perDestination, timeoutMs: requestTimeoutMs }, () => performance.now());
    const free = metrics.gauge('slots_free', 'Free slots in each part of DISPATCH_CONCURRENCY.', ['part']);
    const held = metrics.gauge('slots_held', 'Slots in use, by the standing of their destinations.', ['standing']);
    const waiting = metrics.gauge('destinations_waiting', 'Destinations with work that waits for a slot.', [
      'standing',
    ]);
    metrics.sample(() => {
      const usage = this.usage();
      const readings: [Gauge, number, Record<string, string>][] = [];
      for (const part of PARTS) readings.push([free, usage.parts[part].size - usage.parts[part].held, { part }]);
      for (const standing of STANDINGS) {
        readings.push([held, usage.requests[standing], { standing }], [waiting, usage.waiting[standing], { standing }]);
      }
      return Promise.resolve(readings);
    });
  }
}
