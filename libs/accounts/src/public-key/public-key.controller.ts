import { Controller, Get } from '@nestjs/common';
import { QueryBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, READERS, type AccountCall } from '#access';
import { Operation } from '#platform';
import { ACCOUNT_CLOSED } from '../accounts/account-rows.js';
import { GetPublicKey, PublicKey } from './get-public-key.js';

@ApiTags('Accounts')
@Controller('v1/accounts/:account_id/public-key')
export class PublicKeyController {
  constructor(private readonly queries: QueryBus) {}

  @Get()
  @Allow(...READERS)
  @Operation('Read the public key', {
    returns: PublicKey,
    description: 'It is 404 while `public_key_signatures` is off.',
    conflict: ACCOUNT_CLOSED,
  })
  getPublicKey(@Call() call: AccountCall): Promise<PublicKey> {
    return this.queries.execute(new GetPublicKey(call));
  }
}
