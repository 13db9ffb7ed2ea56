import { Module } from '@nestjs/common';
import { EndpointHealthModule } from '#health';
import { GatherNotices } from './gather-notices.js';
import { Mailer } from './mailer.js';

/** Part of the `dispatch` role, when SMTP_URL is set. */
@Module({ imports: [EndpointHealthModule], providers: [GatherNotices, Mailer] })
export class MailModule {}
