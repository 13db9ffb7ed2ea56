import type { IncomingHttpHeaders } from 'node:http';
import { Body, Controller, Headers, HttpCode, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { ApiAcceptedResponse, ApiBody, ApiExtraModels, ApiOperation, ApiTags, getSchemaPath } from '@nestjs/swagger';
import { Allow, Caller, WithoutTurns, type CallerKey } from '#access';
import { EVENT_TYPES } from '#accounts';
import { Clock, InvalidInputError, RequestBody } from '#platform';
import { RecordMessages } from '../commands/record-messages.js';
import { MESSAGE_LIMITS } from '../domain/message.js';
import type { Provenance } from '../domain/provenance.js';
import { attributesOfRequest } from '../envelopes/cloud-event-headers.js';
import { readMessage } from '../envelopes/read-message.js';
import { Outcome, Outcomes, Rejection } from './outcome.dto.js';
import { PublishFailures } from './publish-failures.js';
import { isOneSmallValue, readMany, readOne } from './read-request.js';

const { requestBytes, requestMessages } = MESSAGE_LIMITS;
const NEW_MESSAGE = { $ref: getSchemaPath('NewMessage') };

@ApiTags('Messages')
@ApiExtraModels(Outcome, Outcomes, Rejection)
@Controller('v1/messages')
export class PublishController {
  constructor(
    private readonly commands: CommandBus,
    private readonly clock: Clock,
    private readonly failures: PublishFailures,
  ) {}

  /** The body has no class: the validation that Kafka records get applies, and `data` passes through untouched. */
  @Post()
  @Allow('producer')
  @WithoutTurns()
  @HttpCode(202)
  @ApiOperation({
    summary: 'Publish one message, or an array of them',
    description:
      'Answers after the commit, and is safe to repeat. An invalid message in an array holds up no other. ' +
      'A message may also be a `CloudEvent`: structured, in a batch, or binary with `ce-` headers.',
  })
  @ApiBody({
    schema: { oneOf: [NEW_MESSAGE, { type: 'array', items: NEW_MESSAGE, maxItems: requestMessages }] },
    examples: Object.fromEntries(EVENT_TYPES.map((event) => [event, { $ref: `#/components/examples/${event}` }])),
  })
  @ApiAcceptedResponse({
    description: 'Recorded: an outcome for one message, `data` for an array.',
    schema: { oneOf: [{ $ref: getSchemaPath(Outcome) }, { $ref: getSchemaPath(Outcomes) }] },
  })
  async publish(
    @Body() body: RequestBody,
    @Caller() caller: CallerKey,
    @Headers() headers: IncomingHttpHeaders,
  ): Promise<Outcome | Outcomes> {
    const from = { actor: caller.id, traceparent: headers.traceparent?.toString() };
    try {
      return await body.read<Outcome | Outcomes>(requestBytes, (bytes) =>
        isOneSmallValue(bytes) ? this.publishOne(bytes, headers, from) : this.publishMany(bytes, from),
      );
    } catch (error) {
      this.failures.note(error);
      throw error;
    }
  }

  private async publishOne(bytes: Buffer, headers: IncomingHttpHeaders, from: Provenance): Promise<Outcome> {
    const context = { receivedAt: this.clock.now(), attributes: () => attributesOfRequest(headers) };
    const { validation } = readMessage(readOne(bytes), context);
    const [outcome] = await this.commands.execute(new RecordMessages([{ validation, ...from }]));
    if (!outcome) throw new Error('a message was given no outcome');
    if (outcome.status === 'rejected') throw new InvalidInputError(outcome.errors);
    return outcome;
  }

  private async publishMany(bytes: Buffer, from: Provenance): Promise<Outcomes> {
    const data: Outcomes['data'] = [];
    for await (const part of readMany(bytes, { receivedAt: this.clock.now() })) {
      data.push(
        ...(await this.commands.execute(new RecordMessages(part.map((validation) => ({ validation, ...from }))))),
      );
    }
    return { data };
  }
}
