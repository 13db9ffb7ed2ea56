import { Module, type DynamicModule } from '@nestjs/common';
import { CqrsModule } from '@nestjs/cqrs';
import { ScheduleModule } from '@nestjs/schedule';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { DataSource } from 'typeorm';
import { Cipher } from './cipher.js';
import { Clock } from './clock.js';
import { Database } from './database/database.js';
import { EncryptionCheck } from './encryption-check.js';
import { HealthController } from './health.controller.js';
import { Log } from './log.js';
import { Readiness } from './readiness.js';
import { ReencryptHandler } from './reencrypt.js';
import { Settings } from './settings/settings.js';
import { Tasks } from './tasks/tasks.js';

/** Global: any provider may inject what it exports, and the command, query and event buses. */
@Module({})
export class PlatformModule {
  static forRoot(settings: Settings, log: Log, dataSource: DataSource): DynamicModule {
    return {
      module: PlatformModule,
      global: true,
      imports: [
        CqrsModule.forRoot(),
        ScheduleModule.forRoot(),
        TypeOrmModule.forRootAsync({
          useFactory: () => dataSource.options,
          dataSourceFactory: () => Promise.resolve(dataSource),
        }),
      ],
      controllers: [HealthController],
      providers: [
        { provide: Settings, useValue: settings },
        { provide: Log, useValue: log },
        { provide: Cipher, useValue: new Cipher(settings.encryptionKeys) },
        Database,
        Tasks,
        Clock,
        Readiness,
        EncryptionCheck,
        ReencryptHandler,
      ],
      exports: [Settings, Log, Cipher, Database, Tasks, Clock, Readiness],
    };
  }
}
