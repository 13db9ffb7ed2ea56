import { Module } from '@nestjs/common';
import { GetOverviewHandler } from './get-overview.js';
import { OverviewController } from './overview.controller.js';

@Module({ controllers: [OverviewController], providers: [GetOverviewHandler] })
export class OverviewApiModule {}
