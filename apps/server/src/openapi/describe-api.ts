import { NestFactory } from '@nestjs/core';
import type { OpenAPIObject } from '@nestjs/swagger';
import { DataSource } from 'typeorm';
import { createHttpAdapter, loadSettings, Log } from '#platform';
import { AppModule } from '../app.module.js';
import { buildDocument } from './document.js';

/** The document that a server would give. In Nest's preview mode no provider is made, so nothing connects. */
export async function describeApi(): Promise<OpenAPIObject> {
  const settings = loadSettings({ DATABASE_URL: 'postgres://' }, { databaseOnly: true });
  const module = AppModule.of(['api'], settings, new Log('silent'), new DataSource({ type: 'postgres' }));
  const options = { preview: true, logger: false, abortOnError: false } as const;
  return buildDocument(await NestFactory.create(module, createHttpAdapter(), options));
}
