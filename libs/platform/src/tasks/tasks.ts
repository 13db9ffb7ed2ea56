import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { SchedulerRegistry } from '@nestjs/schedule';
import { Database } from '../database/database.js';
import { Log } from '../log.js';
import { Lease } from './lease.js';
import { Task, type TaskDeclaration } from './task.js';

/** Starts and stops all background work of a process. A provider declares its task in its constructor. */
@Injectable()
export class Tasks implements OnApplicationBootstrap, OnModuleDestroy {
  readonly all: Task[] = [];
  private hasStarted = false;

  constructor(
    private readonly scheduler: SchedulerRegistry,
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  add(declaration: TaskDeclaration): Task {
    const lease = declaration.exclusive ? new Lease(this.database, declaration.name) : null;
    const task = new Task(declaration, this.log, lease);
    this.all.push(task);
    return task;
  }

  onApplicationBootstrap(): void {
    this.hasStarted = true;
    for (const task of this.all) {
      const { name, every, runsAtStart } = task.declaration;
      if (every)
        this.scheduler.addInterval(
          name,
          setInterval(() => task.wake(), every),
        );
      if (runsAtStart) task.wake();
    }
  }

  /** Those with a last run stop last, so that it sees what the others did. */
  async onModuleDestroy(): Promise<void> {
    if (!this.hasStarted) return;
    await Promise.all(this.all.filter(({ declaration }) => !declaration.runsAtStop).map((task) => task.stop()));
    await Promise.all(this.all.map((task) => task.stop()));
  }
}
