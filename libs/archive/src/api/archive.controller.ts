import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { AllowAboutCaller, READERS } from '#access';
import { Database, Operation, TimeField } from '#platform';
import { readArchiveStatus } from '../archive-status.js';

export class ArchiveInfo {
  @TimeField('Lists may lack what is older; `null` while nothing is archived.', { nullable: true })
  archived_before!: Date | null;
}

@ApiTags('Audit')
@Controller('v1/archive')
export class ArchiveController {
  constructor(private readonly database: Database) {}

  @Get()
  @AllowAboutCaller('producer', ...READERS)
  @Operation('Read how far back lists go', { returns: ArchiveInfo })
  async getArchive(): Promise<ArchiveInfo> {
    return { archived_before: (await this.database.read(readArchiveStatus)).archivedBefore };
  }
}
