import { Controller, Delete } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Call, type AccountCall } from '#access';
import { Operation } from '#platform';
import { CloseAccount } from './close-account.js';

@ApiTags('Accounts')
@Controller('v1/accounts/:account_id')
export class ClosingController {
  constructor(private readonly commands: CommandBus) {}

  @Delete()
  @Allow('admin')
  @Operation('Close an account', {
    status: 204,
    description:
      'For good: what is due is cancelled, its open batches and rejected records are ended, its keys stop working, and its payloads, URLs, headers, secrets and names ' +
      "are erased, but see its `names_in_history`. Erasure goes on in the background until the account's `erased_at` is set. It is safe to repeat.",
  })
  closeAccount(@Call() call: AccountCall): Promise<void> {
    return this.commands.execute(new CloseAccount(call));
  }
}
